import { useEffect, useMemo, useState } from "preact/hooks";
import { Arrow } from "../board/Arrow";
import { Board } from "../board/Board";
import { EvalBar } from "../board/EvalBar";
import { marksOf, type Reached } from "../board/line";
import { placementOf } from "../board/position";
import { StepList } from "../board/StepList";
import type { Flip } from "../play/flip";
import { MoveList } from "../play/MoveList";
import type { Seat } from "../play/seat";
import { moveOf, type View } from "../play/view";
import { Graph } from "../review/Graph";
import { Button, IconButton } from "../shell/buttons";
import { downloadRecord } from "../shell/download";
import { Header } from "../shell/Header";
import { useShortcuts, useTitle } from "../shell/hooks";
import { Alert } from "../shell/notices";
import { useStyle } from "../shell/request";
import { useWords } from "../shell/words";
import { nextMistake, type RecapReply } from "./findings";

interface Props {
  seat: Seat;
  view: View;
  flip: Flip;
  /** For a stored game: its players, as the title. The button that closes it then leads to no match. */
  title?: string;
  onClose(): void;
}

function positionAt({ moves, start_fen }: View, ply: number): Reached {
  const move = moves[ply - 1];
  return move ? { move: moveOf(move), fen: move.fen, check: move.check } : { move: null, fen: start_fen, check: false };
}

/** The game just played, with the coach's findings, for a player who has only a browser. The match stays open. */
export function Recap({ seat, view, flip, title, onClose }: Props) {
  const { t, language } = useWords();
  const style = useStyle();
  /** The ply of the game, and how many moves of the better line are played in place of it. */
  const [{ ply, into }, setPlace] = useState<{ ply: number; into?: number }>({ ply: view.moves.length });
  const { recap = {}, coached, askRecap } = seat;
  const report = recap.found?.report ?? [];
  const sample = report[ply];
  const bottom = flip.bottom(view.bottom);
  const show = (to: number) => setPlace({ ply: to });
  const showMistake = () => show(nextMistake(report, ply)?.ply ?? ply);

  useTitle(`${t("recap.title")} · ${t("page.title")}`);
  useEffect(() => void scrollTo(0, 0), []);
  useEffect(() => void (coached && askRecap(style)), [coached, style, language]);
  useShortcuts(({ key }) => key === "j" && showMistake());

  const shown = into === undefined ? positionAt(view, ply) : (sample?.line?.[into - 1] ?? positionAt(view, ply - 1));
  const placement = useMemo(() => placementOf(shown.fen), [shown.fen]);
  // The arrow shows after a mistake, and also before one.
  const better = into ? undefined : sample?.better || report[ply + 1]?.better;
  const lead = into === undefined ? sample?.lead : report[ply - 1]?.lead;

  return (
    <div class="recap stage spreads beside">
      <Header title={title ?? t("recap.title")} silent>
        <Button name="back" class="leave" label={title ? "practice.back" : "recap.back"} onClick={onClose} />
      </Header>
      <main>
        <div class="table">
          <Board placement={placement} bottom={bottom} marks={marksOf(shown)} />
          {lead !== undefined && <EvalBar lead={lead} bottom={bottom} />}
          {better && <Arrow move={better} bottom={bottom} />}
        </div>
        <div class="side">
          {view.offer && !view.offer.mine && (
            <button type="button" class="primary" onClick={onClose}>
              {view.offer.text}
            </button>
          )}
          <section class="findings card" aria-label={t("recap.title")}>
            {recap.found ? (
              <>
                <Graph report={report} at={ply} onGo={show} />
                <div class={`finding ${sample?.verdict}`} role="status">
                  <b>{`${sample?.name ?? ""}  ${sample?.eval}`}</b>
                  <p>{sample?.advice}</p>
                  {sample?.line && (
                    <StepList steps={sample.line} at={into ?? 0} onShow={(to) => setPlace({ ply, into: to })} />
                  )}
                </div>
                <p class="tally quiet">{recap.found.tally.join("\n")}</p>
                {nextMistake(report, ply) && <Button name="mistake" label="recap.next_mistake" onClick={showMistake} />}
              </>
            ) : (
              <Waiting recap={recap} gone={view.closed && !coached} onRetry={() => askRecap(style)} />
            )}
          </section>
          <MoveList moves={view.moves} shown={ply} onShow={show}>
            {flip.button}
            <IconButton
              name="download"
              icon="download"
              label="page.download"
              onClick={() => (recap.found ? downloadRecord(recap.found.pgn) : seat.download())}
            />
          </MoveList>
        </div>
      </main>
    </div>
  );
}

function Waiting({ recap, gone, onRetry }: { recap: RecapReply; gone: boolean; onRetry(): void }) {
  const { t } = useWords();
  const { done = 0, total, refused } = recap;
  if (gone) return <Alert text={t("recap.gone")} />;
  if (refused) {
    return (
      <>
        <Alert text={refused} />
        <Button name="retry" label="recap.retry" onClick={onRetry} />
      </>
    );
  }
  return (
    <label class="quiet">
      {total ? t("recap.analysing", { done, total }) : t("recap.waiting")}
      <progress value={done} max={total ?? 1} />
    </label>
  );
}
