// What covers the wells whenever nothing falls.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Invitation, InvitationNotes, InviteButton } from "../play/Invitation";
import { Button } from "../shell/buttons";
import { download } from "../shell/download";
import { HomeLink, useHome } from "../shell/home";
import { Alert } from "../shell/notices";
import { TextEntry } from "../shell/TextEntry";
import { joinDetails } from "../shell/util";
import { useWords } from "../shell/words";
import { Graph } from "./Graph";
import type { CarrierStatus, Intent } from "./game";
import type { Bytes } from "./module";
import { type Player, type Scene, say } from "./scene";

const MAX_CHAT = 300;
const CHAT_LINES = 5;

interface Props {
  scene: Scene;
  status: CarrierStatus;
  replay?: Bytes;
  ask(intent: Intent): void;
}

export function Card({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="cover">
      <section class="card sheet">
        <h2 aria-live="polite">{title}</h2>
        {children}
      </section>
    </div>
  );
}

/** The card's main button. It takes the focus, so that Enter presses it. */
function Primary({ name, label, onClick }: { name: string; label: string; onClick(): void }) {
  const { t } = useWords();
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("input, dialog *")) button.current?.focus({ preventScroll: true });
  }, []);
  return (
    <button ref={button} type="button" name={name} class="primary" onClick={onClick}>
      {t(label)}
    </button>
  );
}

/** What the phase has to say, if anything. */
export function PhaseCard(props: Props) {
  const { t } = useWords();
  const { scene, status, ask } = props;
  switch (scene.phase) {
    case "playing":
      return null;
    case "countdown":
      return (
        <p key={scene.countdown} class="countdown" role="status">
          {scene.countdown}
        </p>
      );
    case "connecting":
      return (
        <Card title={status.invitation?.heading ?? t("well.connecting")}>
          <Inviting status={status} />
          <Alert text={status.problem} />
        </Card>
      );
    case "paused":
      return (
        <Card title={t("well.paused")}>
          <Primary name="resume" label="well.hint.resume" onClick={() => ask({ do: "pause", on: false })} />
          <Button name="restart" label="well.control.restart" onClick={() => ask({ do: "restart" })} />
          <Alert text={status.problem} />
        </Card>
      );
    case "stalled":
      return <Stalled scene={scene} />;
    default:
      return scene.replay && scene.phase !== "match_over" ? null : <Interval {...props} />;
  }
}

function Inviting({ status: { invitation } }: { status: CarrierStatus }) {
  if (!invitation?.command) return null;
  return (
    <>
      <Invitation link={invitation.link} command={invitation.command} />
      {invitation.hint && <p class="hint">{invitation.hint}</p>}
      <InvitationNotes notes={invitation.notes} />
    </>
  );
}

function Stalled({ scene: { link, watching, players } }: { scene: Scene }) {
  const { t } = useWords();
  let who = t("well.link.stalled", { name: players[1]?.name ?? "" });
  if (players.length > 2) who = t("groups.stalled");
  else if (watching) who = t("well.link.stalled_watching");
  else if (link?.hub && link.lost && !link.absent) who = t("well.link.stalled_hub");
  const warning = link?.absent ? "well.link.forfeit" : "well.link.may_return";
  return (
    <Card title={who}>
      {link?.lost && players.length <= 2 && <p class="quiet">{t(warning, { seconds: link.seconds })}</p>}
    </Card>
  );
}

/** The ready step, the end of a round, and the result. */
function Interval({ scene, status, replay, ask }: Props) {
  const { t } = useWords();
  const home = useHome();
  const waiting = scene.phase === "waiting";
  const again = scene.solo ? "well.hint.again" : "well.hint.rematch";
  const rounds = scene.rounds > 1 && t("well.first_to", { count: scene.rounds });
  const rules = (waiting && scene.rules?.map((rule) => say(t, rule))) || [];
  const { invitation } = status;
  return (
    <Card title={say(t, waiting ? scene.title : scene.headline)}>
      <p class="quiet">{say(t, waiting ? scene.goal : scene.cause)}</p>
      <p class="quiet">{joinDetails([rounds, ...rules])}</p>
      {waiting && scene.players.some((player) => player.vacant) && <Inviting status={status} />}
      {scene.solo ? <Figures scene={scene} status={status} /> : <Standings scene={scene} />}
      {scene.round > 0 && <Graph scene={scene} />}
      {scene.relaying && !waiting && !scene.closed && <p class="quiet">{t("groups.relaying")}</p>}
      <Alert text={status.problem} />
      <Chat scene={scene} ask={ask} />
      {scene.can.ready && (
        <Primary
          name="ready"
          label={scene.phase === "match_over" ? again : "well.hint.ready"}
          onClick={() => ask({ do: "ready" })}
        />
      )}
      {scene.can.fill && <Button name="fill" class="primary" label="groups.fill" onClick={() => ask({ do: "fill" })} />}
      {invitation?.watch_command && !scene.closed && (
        <InviteButton
          name="spectators"
          icon="eye"
          title={t("arcade.spectators")}
          text={t("arcade.spectators_text")}
          link={invitation.watch_link}
          command={invitation.watch_command}
        />
      )}
      {replay && scene.phase === "match_over" && (
        <Button
          name="download"
          icon="download"
          label="arcade.download"
          onClick={() => download("tetris.replay", "application/octet-stream", replay)}
        />
      )}
      {status.file && scene.phase === "match_over" && (
        <p class="quiet file">{t("well.end.saved", { file: status.file })}</p>
      )}
      {scene.closed && (home ? <HomeLink /> : <p class="quiet">{t("arcade.closed")}</p>)}
    </Card>
  );
}

function Figures({ scene, status }: Omit<Props, "ask">) {
  const { t } = useWords();
  const [{ score, lines, landing, results }] = scene.players;
  const figures = { time: scene.time, score, lines, pieces: landing.number, best: status.history?.[0]?.result };
  return (
    <>
      <dl class="figures">
        {Object.entries(figures)
          .filter(([, value]) => value !== undefined)
          .map(([name, value]) => (
            <div key={name} data-figure={name}>
              <dt>{t(`well.label.${name}`)}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        {results?.map(({ label, value }) => (
          <div key={label.key}>
            <dt>{say(t, label)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {status.new_best && <p class="hint">{t("well.end.new_best")}</p>}
      <History bests={status.history ?? []} />
    </>
  );
}

function History({ bests }: { bests: NonNullable<CarrierStatus["history"]> }) {
  const { t, language } = useWords();
  if (bests.length === 0) return null;
  return (
    <details class="history">
      <summary>{t("arcade.history")}</summary>
      <ol>
        {bests.map(({ result, set }) => (
          <li key={result}>
            <b>{result}</b>
            {set && <time dateTime={set}>{new Date(set).toLocaleDateString(language, { dateStyle: "medium" })}</time>}
          </li>
        ))}
      </ol>
    </details>
  );
}

/** A player's figures, by their catalogue keys. There are none before the first round. */
function figuresOf({ score, results }: Player): [string, string | number][] {
  return results
    ? [["well.label.score", score], ...results.map(({ label, value }): [string, string] => [label.key, value])]
    : [];
}

function Standings({ scene }: { scene: Scene }) {
  const { t } = useWords();
  const columns = figuresOf(scene.players[0]).map(([key]) => key);
  const present = scene.players.filter(({ vacant }) => !vacant);
  if (present.every(({ name }) => !name)) return null; // An invitation was closed before anyone came.
  const vacancies = scene.players.length - present.length;
  const ranked = present.sort((one, other) => one.place - other.place || one.seat - other.seat);

  function stateOf({ gone, ready, seat }: Player): string {
    if (scene.replay || scene.closed) return "";
    if (gone) return t("well.state.gone");
    const isWaitedFor = !ready && seat === scene.players[0].seat && scene.ready_in > 0;
    if (isWaitedFor) return t("groups.ready_in", { seconds: scene.ready_in });
    return t(ready ? "well.state.ready" : "well.state.not_ready");
  }

  return (
    <table class="standings">
      {columns.length > 0 && (
        <thead>
          <tr>
            <td />
            {columns.map((name) => (
              <th key={name}>{t(name)}</th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {ranked.map((player) => (
          <tr key={player.seat}>
            <th scope="row">
              {player.place > 0 && `${player.place}. `}
              <bdi>{player.name}</bdi>
              {scene.rounds > 1 && scene.round > 0 && ` · ${player.wins}`}
              <span class={player.ready ? "state ready" : "state"}>{stateOf(player)}</span>
            </th>
            {figuresOf(player).map(([key, value]) => (
              <td key={key}>{value}</td>
            ))}
          </tr>
        ))}
        {vacancies > 0 && (
          <tr>
            <th scope="row" class="quiet">{`${t("groups.vacant")} × ${vacancies}`}</th>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function Chat({ scene, ask }: Omit<Props, "status">) {
  const { t } = useWords();
  function send(text: string) {
    ask({ do: "say", text });
    return true;
  }
  return (
    <>
      {scene.chat.length > 0 && (
        <div class="said" role="log">
          {scene.chat.slice(-CHAT_LINES).map(({ number, name, text }) => (
            <p key={number}>
              <bdi>{name}</bdi> {text}
            </p>
          ))}
        </div>
      )}
      {scene.can.chat && (
        <TextEntry
          name="chat"
          label={t("well.control.chat")}
          button="well.hint.send"
          maxLength={MAX_CHAT}
          prose
          onEnter={send}
        />
      )}
    </>
  );
}
