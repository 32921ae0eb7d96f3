import type { ComponentChildren, TargetedSubmitEvent } from "preact";
import { CopyField } from "../shell/CopyField";
import { Alert } from "../shell/notices";
import { siteUrl } from "../shell/site";
import { useWords } from "../shell/words";
import { type Entry, enter, type Game } from "./api";
import { HubHeader } from "./HubHeader";
import { commandFor } from "./invite";
import { Banner, RoomText, VisitorName } from "./parts";
import { useVisitor } from "./visitor";

/** A page that is one card: an invitation, or the reason why there is no way in. */
export function Doorway({ game = "xiangqi", children }: { game?: Game; children: ComponentChildren }) {
  const { t } = useWords();
  return (
    <div class="front doorway">
      <HubHeader />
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

/** Offers the place that a look at a room has found. A public room needs no code. */
export function Invited({ entry: { room, seat }, code }: { entry: Entry; code?: string }) {
  const { t } = useWords();
  const visitor = useVisitor();
  const watch = seat === "spectator";
  const here = watch || room.game === "xiangqi";

  function onSubmit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const go = watch ? visitor.watch : visitor.sit;
    void go(() => enter(code ? { code, watch } : { room: room.id, watch }), code);
  }

  return (
    <Doorway game={room.game}>
      <form class="invited" onSubmit={onSubmit}>
        <h2>{t(watch ? "front.invited_to_watch" : "front.invited", { game: t(`link.game.${room.game}`) })}</h2>
        <div class="summary">
          <RoomText room={room} />
        </div>
        {here && !watch && <VisitorName visitor={visitor} />}
        <Alert text={visitor.problem?.text} />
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
    </Doorway>
  );
}
