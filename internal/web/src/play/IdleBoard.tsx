import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Diagram } from "../board/Diagram";
import { placementOf, START } from "../board/position";
import { Recap } from "../recap/Recap";
import { Header } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { Connecting } from "../shell/notices";
import { useWords } from "../shell/words";
import { useFlip } from "./flip";
import { Match, USAGE } from "./Match";
import type { Seat } from "./seat";
import { isFinished, positionKey } from "./view";

/** The page before there is a match to show: a card over the starting position. */
export function IdleBoard({ children }: { children: ComponentChildren }) {
  const { t } = useWords();
  useTitle(t("page.title"));
  return (
    <div class="stage foyer">
      <Header usage={USAGE} />
      <main class="table">
        <Diagram placement={placementOf(START)} title={t("page.board")} />
        <div class="veil">{children}</div>
      </main>
    </div>
  );
}

/** The match, once its first view has come, or the recap of its last game. */
export function SeatPage({ seat }: { seat: Seat }) {
  const { view } = seat;
  // A recap is of one ending, so it closes when a rematch or a takeback begins.
  const ending = view && isFinished(view) ? positionKey(view) : undefined;
  const [recapped, setRecapped] = useState<string>();
  const flip = useFlip();
  if (!view) return <Connecting />;
  if (ending && recapped === ending) {
    return <Recap seat={seat} view={view} flip={flip} onClose={() => setRecapped(undefined)} />;
  }
  return <Match seat={seat} view={view} flip={flip} onRecap={() => setRecapped(ending)} />;
}
