import { useEffect, useState } from "preact/hooks";
import { OneCard } from "../hub/parts";
import { Header } from "../shell/Header";
import { HomeLink } from "../shell/home";
import { useFragment, useTitle } from "../shell/hooks";
import { Connecting, Message } from "../shell/notices";
import { type Reply, useRequest, useViewerQuery } from "../shell/request";
import { useWords } from "../shell/words";
import { BackToSets, type PuzzleSet, SetLinks, SolverPage } from "./parts";
import { useTrainer } from "./trainer";

/** The puzzles that a review has begun. */
export function ReviewPuzzles() {
  const request = useRequest();
  const trainer = useTrainer((intent) => request("puzzles/intent", intent), useViewerQuery());
  return <SolverPage trainer={trainer} back={<BackToReview />} />;
}

export function BackToReview() {
  const { t } = useWords();
  return (
    <a class="button leave" href="review">
      {t("puzzle.back")}
    </a>
  );
}

/** The start page's puzzles: the starter sets, or the one that the fragment names. */
export function StarterPuzzles() {
  const request = useRequest();
  const fragment = useFragment();
  const [{ value: sets, refused }, setReply] = useState<Reply<PuzzleSet[]>>({});
  useEffect(() => void request<PuzzleSet[]>("puzzles/sets").then(setReply), [fragment, useViewerQuery()]);

  if (refused) {
    return (
      <Message title={refused}>
        <HomeLink />
      </Message>
    );
  }
  if (!sets) return <Connecting />;
  const set = sets.find(({ id }) => id === fragment);
  return set ? <Solving key={set.id} set={set} /> : <SetList sets={sets} />;
}

function SetList({ sets }: { sets: PuzzleSet[] }) {
  const { t } = useWords();
  useTitle(`${t("puzzle.title")} · ${t("page.title")}`);
  return (
    <OneCard header={<Header title={t("puzzle.title")} silent />}>
      <SetLinks title={t("puzzle.starter")} sets={sets} />
    </OneCard>
  );
}

function Solving({ set }: { set: PuzzleSet }) {
  const request = useRequest();
  const trainer = useTrainer((intent) => request(`puzzles/intent?set=${set.id}`, intent), useViewerQuery());
  return <SolverPage trainer={trainer} set={set.title} back={<BackToSets />} />;
}
