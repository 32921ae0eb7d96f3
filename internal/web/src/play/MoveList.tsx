import type { ComponentChildren } from "preact";
import { IconButton } from "../shell/buttons";
import { useCentredList, useShortcuts } from "../shell/hooks";
import { useStyle } from "../shell/request";
import { range } from "../shell/util";
import { useWords } from "../shell/words";
import type { Ply } from "./view";

interface Props {
  moves: readonly Ply[];
  /** How many of the moves the board shows. */
  shown: number;
  onShow(count: number): void;
  /** More buttons, beside those that step through the game. */
  children: ComponentChildren;
}

export function MoveList({ moves, shown, onShow, children }: Props) {
  const { t } = useWords();
  const style = useStyle();
  const list = useCentredList([shown]);
  const steps = { first: 0, previous: shown - 1, next: shown + 1, last: moves.length };
  const reachable = (count: number) => count >= 0 && count <= moves.length && count !== shown;

  useShortcuts((event) => {
    const count = { ArrowLeft: steps.previous, ArrowRight: steps.next, Home: steps.first, End: steps.last }[event.key];
    if (count === undefined || !reachable(count)) return;
    event.preventDefault();
    onShow(count);
  });

  // A game from a set-up position may begin with Black's move.
  const gap = moves[0]?.side === "black" ? 1 : 0;
  const rows = range(Math.ceil((moves.length + gap) / 2));
  const cell = (index: number) => {
    const ply = moves[index];
    if (!ply) return <span />;
    return (
      <button
        type="button"
        class={ply.side}
        tabIndex={index === Math.max(shown - 1, 0) ? 0 : -1}
        title={ply.spoken}
        aria-current={index === shown - 1 ? "step" : undefined}
        onClick={() => onShow(index + 1)}
      >
        {ply[style === "chinese" ? "simplified" : style]}
      </button>
    );
  };

  return (
    <section class="moves card" aria-label={t("page.moves")}>
      {moves.length === 0 && <p class="empty quiet">{t("page.no_moves")}</p>}
      <ol ref={list}>
        {rows.map((row) => (
          <li key={row}>
            <span class="number">{row + 1}</span>
            {cell(2 * row - gap)}
            {cell(2 * row + 1 - gap)}
          </li>
        ))}
      </ol>
      <div class="steps">
        {(["first", "previous", "next", "last"] as const).map((step) => (
          <IconButton
            key={step}
            icon={step}
            label={`page.step_${step}`}
            aria-disabled={!reachable(steps[step])}
            onClick={() => reachable(steps[step]) && onShow(steps[step])}
          />
        ))}
        {children}
      </div>
    </section>
  );
}
