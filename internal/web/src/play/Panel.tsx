import { useRef, useState } from "preact/hooks";
import type { Side } from "../board/position";
import { Button } from "../shell/buttons";
import { Confirm } from "../shell/Dialog";
import { useHome } from "../shell/home";
import { useShortcuts, useVisible } from "../shell/hooks";
import { Alert } from "../shell/notices";
import { TextEntry } from "../shell/TextEntry";
import { useWords } from "../shell/words";
import { Claim } from "./Claim";
import { Levels } from "./Levels";
import { Outage } from "./Outage";
import { ReviewButton } from "./ReviewButton";
import type { Seat } from "./seat";
import { type Action, isMyTurn, type View } from "./view";

const ICONS = {
  hint: "hint",
  takeback: "takeback",
  draw: "draw",
  abort: "close",
  resign: "resign",
  rematch: "rematch",
} as const;

/** During a game the buttons keep their places, so that none slides under a finger. */
function buttonsOf({ can, phase, side, closed, computer, rated }: View): (keyof typeof ICONS)[] {
  if (phase === "playing" && side && !closed) {
    const quit = can.includes("abort") ? "abort" : "resign";
    if (computer) return ["hint", "takeback", "draw", quit];
    return rated ? ["draw", quit] : ["takeback", "draw", quit];
  }
  return (["takeback", "rematch"] as const).filter((action) => can.includes(action));
}

/** A stray tap must not end a game. At one screen, nobody else is asked about a draw. */
function questionOf(action: Action, { role }: View): string | undefined {
  if (action === "resign") return "page.resign_question";
  return action === "draw" && role === "hotseat" ? "page.agree_draw_question" : undefined;
}

interface Props {
  seat: Seat;
  view: View;
  /** The view's status, or why there is none. */
  status: string;
  bottom: Side;
  onRecap(): void;
}

/** Where the game stands, and what the player can do about it. */
export function Panel({ seat, view, status, bottom, onRecap }: Props) {
  const { act, online, since } = seat;
  const { t } = useWords();
  const home = useHome();
  const [asking, setAsking] = useState<Action>();
  const { offer, result } = view;
  const disconnected = !view.closed && (!online || view.link_lost);
  const turnClass = isMyTurn(view) ? "my-turn" : "";
  const tone = disconnected ? "disconnected" : turnClass;
  const buttons = buttonsOf(view);
  const inPlay = view.phase === "playing" || view.phase === "paused";
  const question = asking && questionOf(asking, view);
  const topEdge = useRef<HTMLDivElement>(null);
  const visible = useVisible(topEdge);

  return (
    <section class={visible ? "panel card" : "panel card out-of-sight"} aria-label={t("page.game")}>
      <div ref={topEdge} class="brim" />
      <p class={`status ${tone}`}>
        {result && result.score !== "*" && (
          <span class="final">{result.score.replaceAll("1/2", "½").replace("-", " – ")}</span>
        )}
        {status}
      </p>
      {result && result.text !== status && <p class="result">{result.text}</p>}
      {view.closed && !home && <p class="closed quiet">{t("page.closed")}</p>}
      {!online && !view.closed && <Outage view={view} waiting={seat.unanswered.length > 0} />}
      {online && view.advice && <p class="advice quiet">{view.advice}</p>}
      <Alert text={view.warning} />
      <Alert text={view.fault} />
      {offer && (
        <div class={view.can.includes("accept") ? "offer to-me" : "offer"}>
          <p>{offer.text}</p>
          {view.can.includes("accept") && (
            <div class="buttons">
              <Button name="accept" class="primary" onClick={() => act("accept")} label="page.accept" />
              <Button name="decline" onClick={() => act("decline")} label="page.decline" />
            </div>
          )}
        </div>
      )}
      {online && <Claim view={view} since={since} act={act} />}
      {buttons.length > 0 && (
        <div class={view.computer ? "buttons actions paired" : "buttons actions"}>
          {buttons.map((action) => (
            <Button
              key={action}
              name={action}
              disabled={!online || !view.can.includes(action)}
              class={action === "rematch" ? "primary" : undefined}
              onClick={() => (questionOf(action, view) ? setAsking(action) : act(action))}
              icon={ICONS[action]}
              label={`page.action_${action}`}
            />
          ))}
        </div>
      )}
      <ReviewButton seat={seat} view={view} bottom={bottom} onRecap={onRecap} />
      {seat.rejoin && view.closed && result?.reason === "left" && (
        <Button name="rejoin" onClick={seat.rejoin} label="page.rejoin" />
      )}
      {home && (view.closed || view.phase === "over") && (
        <a class="button" href={home.url} onClick={(event) => act("leave") && event.preventDefault()}>
          {home.label}
        </a>
      )}
      {inPlay && view.side && !view.closed && <MoveEntry onMove={seat.move} />}
      {online && <Levels view={view} act={act} />}
      {result?.file && <p class="saved quiet">{t("page.saved", { file: result.file })}</p>}
      {asking && question && view.can.includes(asking) && (
        <Confirm
          title={t(`page.action_${asking}`)}
          text={t(question)}
          onConfirm={() => act(asking)}
          onClose={() => setAsking(undefined)}
        />
      )}
    </section>
  );
}

function MoveEntry({ onMove }: { onMove(text: string): boolean }) {
  const { t } = useWords();
  const input = useRef<HTMLInputElement>(null);

  useShortcuts((event) => {
    if (event.key !== "/") return;
    event.preventDefault();
    input.current?.focus();
  });

  return (
    <TextEntry
      name="move"
      label={t("page.type_move")}
      button="page.play_move"
      maxLength={32}
      inputRef={input}
      onEnter={onMove}
    />
  );
}
