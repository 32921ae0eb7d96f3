// What the puzzles of a player's own page and of a hub share.
import type { ComponentChildren } from "preact";
import { Header } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { Connecting, Message } from "../shell/notices";
import { useWords } from "../shell/words";
import { Solver } from "./Solver";
import type { Trainer } from "./trainer";

const USAGE = ["page.use_moving", "puzzle.use"];

export interface PuzzleSet {
  id: string;
  title: string;
  total: number;
  solved: number;
}

/** A link to each set, which is named in the address's fragment. */
export function SetLinks({ title, sets }: { title: string; sets: PuzzleSet[] }) {
  const { t } = useWords();
  return (
    <>
      <h2>{title}</h2>
      {sets.map(({ id, title, solved, total }) => (
        <a key={id} class="button puzzle-set" href={`#${id}`}>
          <bdi>{title}</bdi>
          <span class="quiet">{t("practice.count", { done: solved, total })}</span>
          <progress value={solved} max={total} aria-hidden="true" />
        </a>
      ))}
    </>
  );
}

export function BackToSets() {
  return (
    <a class="button leave" href="#/">
      {useWords().t("practice.all_sets")}
    </a>
  );
}

interface Props {
  trainer: Trainer;
  /** The name of the set, if it has one. */
  set?: string;
  /** The way back to where the puzzles were chosen. */
  back: ComponentChildren;
}

/** The whole page of a trainer. */
export function SolverPage({ trainer, set, back }: Props) {
  const { t } = useWords();
  const { view, refused } = trainer;
  useTitle(`${set ?? t("puzzle.title")} · ${t("page.title")}`);
  if (!view) return refused ? <Message title={refused}>{back}</Message> : <Connecting />;
  return (
    <div class="stage spreads beside">
      <Header title={t("puzzle.title")} usage={USAGE}>
        {back}
      </Header>
      <Solver trainer={trainer} view={{ ...view, title: [set, view.title].filter(Boolean).join(" · ") }} />
    </div>
  );
}
