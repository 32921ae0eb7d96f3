import { Alert, NoAnswerAlert } from "../shell/notices";
import { usePage } from "../shell/prefs";
import { useWords } from "../shell/words";
import type { View } from "./view";

/** Whether `duel resume` will find the match. */
function isResumable({ role, phase, red, black }: View) {
  const somebodyLeft = phase === "over" && !(red.present && black.present);
  return role !== "spectator" && phase !== "waiting" && !somebodyLeft;
}

/** Advice while the program cannot be reached, and what becomes of the clocks and of unsent intents. */
export function Outage({ view, waiting }: { view: View; waiting: boolean }) {
  const { t } = useWords();
  const { local, home } = usePage().setup;
  if (local) {
    // A duel that is started again has another address, so nothing that waits here will reach it.
    const resuming = home ? "page.stopped_go_on" : "page.stopped_resume";
    return (
      <>
        <Alert text={t(isResumable(view) ? resuming : "page.stopped")} />
        {waiting && <p class="advice quiet">{t("page.not_received")}</p>}
      </>
    );
  }
  const clocksRan = view.clock !== null && view.phase === "playing" && view.side !== "" && view.moves.length > 1;
  return (
    <>
      <NoAnswerAlert />
      {waiting && <p class="advice quiet">{t("page.kept")}</p>}
      {clocksRan && <p class="advice quiet">{t("page.clocks_stand")}</p>}
    </>
  );
}
