import { useRef } from "preact/hooks";
import { CardPage, RefusalPage } from "../hub/CardPage";
import { BackToSets, SetLinks, SolverPage } from "../puzzles/parts";
import { useTrainer } from "../puzzles/trainer";
import type { PuzzleView } from "../puzzles/view";
import { useFragment } from "../shell/hooks";
import { useViewerQuery } from "../shell/request";
import { useWords } from "../shell/words";
import { useAsk, useProgress } from "./api";

/** The hub's sets of puzzles, or the one that the fragment names. */
export function Sets() {
  const set = useFragment().replace("/", "");
  return set ? <Solving key={set} set={set} /> : <SetList />;
}

function SetList() {
  const { t } = useWords();
  const { answer, error } = useProgress();
  if (!answer) return error ? <RefusalPage refusal={error} /> : null;
  const own = answer.sets.filter((set) => !set.starter);
  return (
    <CardPage>
      {own.length > 0 && <SetLinks title={t("practice.collections")} sets={own} />}
      <SetLinks title={t("puzzle.starter")} sets={answer.sets.filter((set) => set.starter)} />
    </CardPage>
  );
}

function Solving({ set }: { set: string }) {
  const ask = useAsk();
  const title = useProgress().answer?.sets.find(({ id }) => id === set)?.title;
  // A phone loses the odd request. The board then stays, with the reason beside it.
  const last = useRef<PuzzleView | undefined>(undefined);
  const trainer = useTrainer(async (intent) => {
    const { value = last.current, refused } = await ask<PuzzleView>("puzzles", intent, { set });
    last.current = value;
    return { value, refused };
  }, useViewerQuery());
  return <SolverPage trainer={trainer} set={title} back={<BackToSets />} />;
}
