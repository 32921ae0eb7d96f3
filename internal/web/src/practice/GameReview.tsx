import { CardPage, RefusalPage } from "../hub/CardPage";
import { useFlip } from "../play/flip";
import { useSeat } from "../play/seat";
import { isFinished } from "../play/view";
import { Recap } from "../recap/Recap";
import { useWindowEvent } from "../shell/hooks";
import { Alert, Connecting } from "../shell/notices";
import { siteUrl } from "../shell/site";
import type { HubRoute } from "../shell/socket";
import { useWords } from "../shell/words";
import { useBoard } from "./api";

/** The coach's review of the finished game that the fragment names. */
export function GameReview() {
  const { route, refusal } = useBoard(location.hash.slice(1));
  useWindowEvent("hashchange", () => location.reload());
  if (refusal?.reason === "gone") return <NoReview reason="practice.no_game" />;
  if (refusal) return <RefusalPage refusal={refusal} />;
  return route ? <Reviewed route={route} /> : <Connecting />;
}

function NoReview({ reason }: { reason: string }) {
  return (
    <CardPage>
      <Alert text={useWords().t(reason)} />
    </CardPage>
  );
}

function Reviewed({ route }: { route: HubRoute }) {
  const seat = useSeat({ route });
  const { view } = seat;
  const flip = useFlip();
  if (!view) return <Connecting />;
  if (!isFinished(view)) return <NoReview reason="practice.no_moves" />;
  const title = `${view.red.name} – ${view.black.name}`;
  return <Recap seat={seat} view={view} flip={flip} title={title} onClose={() => location.assign(siteUrl())} />;
}
