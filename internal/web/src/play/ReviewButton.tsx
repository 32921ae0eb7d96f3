import type { Side } from "../board/position";
import { Button, Icon } from "../shell/buttons";
import { ConfirmButton } from "../shell/Dialog";
import { usePage } from "../shell/prefs";
import { useWords } from "../shell/words";
import type { Seat } from "./seat";
import { isFinished, type View } from "./view";

async function review(bottom: Side) {
  const response = await fetch("review", { method: "POST" });
  if (response.ok) location.replace(`review?bottom=${bottom}`);
}

interface Props {
  seat: Seat;
  view: View;
  /** The side at the bottom of the board, which the review keeps. */
  bottom: Side;
  onRecap(): void;
}

/** Goes to a finished game's analysis. The program's own user leaves the match for it, and a visitor stays. */
export function ReviewButton({ seat, view, bottom, onRecap }: Props) {
  const { t } = useWords();
  const { setup } = usePage();
  if (!isFinished(view)) return null;
  if (!setup.local) {
    const available = seat.coached || seat.recap?.found;
    return available ? <Button name="review" icon="graph" label="recap.open" onClick={onRecap} /> : null;
  }
  if (!seat.online || view.closed || !view.result?.file) return null;
  return (
    <ConfirmButton
      name="review"
      title={t("study.review_game")}
      text={view.review_question}
      onConfirm={() => review(bottom)}
    >
      <Icon name="graph" />
      {t("study.review_game")}
    </ConfirmButton>
  );
}
