import { Icon } from "../shell/Icon";
import { usePage } from "../shell/prefs";
import { useWords } from "../shell/words";
import type { View } from "./view";

/** Leaves a finished game for its analysis. Only the program's own user has a coach. */
export function ReviewButton({ view: { result, role, moves, closed } }: { view: View }) {
  const { t } = useWords();
  const { setup } = usePage();
  if (!setup.local || closed || !result?.file || result.score === "*" || role === "spectator" || !moves.length)
    return null;

  async function review() {
    if ((await fetch("review", { method: "POST" })).ok) location.assign("review");
  }

  return (
    <button type="button" name="review" onClick={review}>
      <Icon name="graph" />
      {t("study.review_game")}
    </button>
  );
}
