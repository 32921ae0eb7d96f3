import { useState } from "preact/hooks";
import { GeneralIcon } from "../board/Piece";
import { SIDES, type Side } from "../board/position";
import { Button } from "../shell/buttons";
import { Dialog } from "../shell/Dialog";
import { Alert } from "../shell/notices";
import { useRequest } from "../shell/request";
import { useWords } from "../shell/words";
import { Sources } from "./Sources";

interface Props {
  /** Whether the coach has been through the game on the board. */
  analysed: boolean;
  onClose(): void;
}

/** Leads from a review to puzzles: one side's mistakes, or all that a set of records holds. */
export function Practise({ analysed, onClose }: Props) {
  const { t, sideName } = useWords();
  const request = useRequest();
  const [source, setSource] = useState("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function begin(side?: Side) {
    setBusy(true);
    const { refused } = await request("study/puzzles", { side, source });
    setBusy(false);
    setProblem(refused);
    if (refused) return;
    onClose();
    location.assign("puzzles?review");
  }

  return (
    <Dialog title={t("puzzle.title")} onClose={onClose}>
      <h3>{t("puzzle.practise")}</h3>
      {!analysed && <p class="quiet">{t("puzzle.analyse_first")}</p>}
      <div class="buttons practise">
        {SIDES.map((side) => (
          <button key={side} type="button" name={side} disabled={busy || !analysed} onClick={() => begin(side)}>
            <GeneralIcon side={side} />
            {t("puzzle.mistakes_of", { side: sideName(side) })}
          </button>
        ))}
      </div>
      <h3>{t("puzzle.problems")}</h3>
      <p class="quiet">{t("puzzle.from.advice")}</p>
      <Sources source={source} onChoose={setSource} />
      <Button name="solve" label="puzzle.solve" disabled={busy} onClick={() => begin()} />
      <Alert text={problem} />
      <a href="lessons?review">{t("lesson.try")}</a>
    </Dialog>
  );
}
