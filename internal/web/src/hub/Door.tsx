import type { ComponentChildren, TargetedSubmitEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CopyField } from "../shell/CopyField";
import { Header } from "../shell/Header";
import { siteUrl } from "../shell/site";
import { useWords } from "../shell/words";
import { asRefusal, type Entry, enter, type Game, type Refusal } from "./api";
import { USAGE } from "./Front";
import { codeIn, commandFor } from "./invite";
import { useHubName } from "./name";
import { Banner, NameField, Players, termsText } from "./parts";
import { CodeForm } from "./Start";
import { explain, useVisitor } from "./visitor";

/** A page that is one card: an invitation, or the reason why there is no way in. */
export function Doorway({ game = "xiangqi", children }: { game?: Game; children: ComponentChildren }) {
  const { t } = useWords();
  return (
    <div class="front doorway">
      <Header title={useHubName()} usage={USAGE} silent />
      <main>
        <section class="start card">
          <Banner game={game} />
          {children}
        </section>
        <a href={siteUrl()}>{t("page.to_lobby")}</a>
      </main>
    </div>
  );
}

export function Problem({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p class="alert" role="alert">
      {text}
    </p>
  );
}

/** The page of an invite link. It only looks at the room until a click, so a link's preview takes no seat. */
export function Door() {
  const words = useWords();
  const code = codeIn(location.hash);
  const [{ entry, refusal }, setAnswer] = useState<{ entry?: Entry; refusal?: Refusal }>({});

  useEffect(() => {
    addEventListener("hashchange", () => location.reload());
    if (!code) return;
    enter({ code, look: true }).then(
      (entry) => setAnswer({ entry }),
      (error) => setAnswer({ refusal: asRefusal(error) }),
    );
  }, []);

  if (code && !entry && !refusal) return null;
  return (
    <Doorway game={entry?.room.game}>
      {entry ? (
        <Invited entry={entry} code={code} />
      ) : (
        <>
          <Problem text={refusal && explain(words, refusal)} />
          <CodeForm code={code} />
        </>
      )}
    </Doorway>
  );
}

function Invited({ entry: { room, seat }, code }: { entry: Entry; code: string }) {
  const words = useWords();
  const { t } = words;
  const visitor = useVisitor();
  const watch = seat === "spectator";
  const here = watch || room.game === "xiangqi";

  function onSubmit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (watch) void visitor.watch(() => enter({ code, watch }), code);
    else void visitor.sit(() => enter({ code }));
  }

  return (
    <form class="invited" onSubmit={onSubmit}>
      <h2>{t(watch ? "front.invited_to_watch" : "front.invited", { game: t(`link.game.${room.game}`) })}</h2>
      <div class="summary">
        <Players room={room} />
        <p class="quiet">{termsText(words, room)}</p>
      </div>
      {here && !watch && <NameField visitor={visitor} />}
      <Problem text={visitor.problem?.text} />
      {here && (
        <button type="submit" name="join" class="primary">
          {t(watch ? "page.watch" : room.guest ? "page.join" : "page.take_seat")}
        </button>
      )}
      <CopyField
        label={t(here ? "page.invite_command" : "front.tetris_command")}
        text={commandFor(watch ? "watch" : "join", room, code)}
      />
    </form>
  );
}
