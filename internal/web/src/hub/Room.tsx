import { useEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../shell/words";
import { Wells } from "../wells/Wells";
import { asRefusal, enter, keepPlace, keptPlace, type Place, placeOf, Refusal } from "./api";
import { Doorway, Problem } from "./Door";
import { Players, termsText } from "./parts";
import { explain, useVisitor } from "./visitor";
import { XiangqiRoom } from "./XiangqiRoom";

const RETRY_MS = 2000;

const roomId = () => decodeURIComponent(location.pathname.split("/").at(-2) ?? "");

/** A room's page, for either game and any seat. */
export function Room() {
  const [place, setPlace] = useState(() => keptPlace(roomId()));
  return place ? <Inside place={place} /> : <Outside onFound={setPlace} />;
}

function Inside({ place }: { place: Place }) {
  const words = useWords();
  const [refusal, setRefusal] = useState<Refusal>();
  const asked = useRef(0);
  const { entry, again } = place;

  // A browser does not say why a socket was refused, so the hub is asked whether the place is still there.
  function doubt() {
    if (Date.now() - asked.current < RETRY_MS) return;
    asked.current = Date.now();
    enter({ ...again, look: true }).catch((error) => {
      const { reason, final } = asRefusal(error);
      if (final) setRefusal(new Refusal(reason === "wrong-code" ? "gone" : reason));
    });
  }

  if (refusal) {
    return (
      <Doorway game={entry.room.game}>
        <Problem text={explain(words, refusal)} />
      </Doorway>
    );
  }
  const route = { protocols: ["duel.1", `pass.${entry.pass}`], refused: doubt };
  return entry.room.game === "tetris" ? (
    <Wells route={route} onCrowded={() => setRefusal(new Refusal("crowded"))} />
  ) : (
    <XiangqiRoom entry={entry} route={route} />
  );
}

/** A tab that has no place yet. A player goes straight to their seat, and anyone else may watch a public room. */
function Outside({ onFound }: { onFound(place: Place): void }) {
  const words = useWords();
  const { t } = words;
  const [{ room, refusal }, setState] = useState<{ room?: Place["entry"]["room"]; refusal?: Refusal }>({});
  const visitor = useVisitor();

  useEffect(() => {
    const id = roomId();
    async function find() {
      const { room, seat } = await enter({ room: id, look: true });
      // A guest's seat that is free is on offer, and not this browser's own.
      if (seat === "spectator" || !room[seat]) return setState({ room });
      const place = placeOf(await enter({ room: id }));
      keepPlace(place);
      onFound(place);
    }
    const attempt = () =>
      find().catch((error) => {
        const refusal = asRefusal(error);
        setState({ refusal });
        if (!refusal.final) setTimeout(attempt, RETRY_MS);
      });
    void attempt();
  }, []);

  if (!room) {
    if (!refusal) return null;
    const shut = ["gone", "wrong-code"].includes(refusal.reason);
    return (
      <Doorway>
        <Problem text={shut ? t("front.no_way_in") : explain(words, refusal)} />
      </Doorway>
    );
  }
  return (
    <Doorway game={room.game}>
      <div class="summary">
        <Players room={room} />
        <p class="quiet">{termsText(words, room)}</p>
      </div>
      <Problem text={visitor.problem?.text} />
      <button
        type="button"
        name="join"
        class="primary"
        onClick={() => visitor.watch(() => enter({ room: room.id, watch: true }))}
      >
        {t("page.watch")}
      </button>
    </Doorway>
  );
}
