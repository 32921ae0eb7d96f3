import { useEffect, useRef, useState } from "preact/hooks";
import { canonical } from "../link/code";
import { prepareExchange } from "../link/pake";
import { useWindowEvent } from "../shell/hooks";
import { useCodeCheck } from "./codeCheck";
import { type Credentials, credentialsFor, credentialsOfLink, saveCredentials, seatLink } from "./credentials";
import { home, isHostsOwn, routeTo, searchForHost } from "./host";
import { IdleBoard, SeatPage } from "./IdleBoard";
import { JoinForm } from "./JoinForm";
import { useSeat } from "./seat";

/** The page of a friend who has only a browser. */
export function Visitor() {
  const [credentials, setCredentials] = useState(credentialsOfLink);
  const [place, setPlace] = useState(home);
  const [denial, setDenial] = useState("");

  useWindowEvent("hashchange", () => location.reload());

  // Another match may have taken the address of a host that has moved.
  useEffect(() => {
    if (!denial || credentials.active || !credentials.seated) return undefined;
    return searchForHost(credentials, (found) => {
      setPlace(found);
      setCredentials({ ...credentials, active: true });
    });
  }, [denial, credentials]);

  function join(name: string, code: string) {
    history.replaceState(null, "", `#${code}`);
    setPlace(home());
    setCredentials(saveCredentials({ ...credentialsFor(code), name, seated: false, active: true }));
  }

  function onDenied(reason: string) {
    const { name, code } = credentials;
    setDenial(reason);
    setCredentials(saveCredentials({ ...credentialsFor(code), name, active: false }));
  }

  return credentials.active ? (
    <Visit credentials={credentials} place={place} onDenied={onDenied} />
  ) : (
    <Foyer credentials={credentials} denial={denial} onJoin={join} />
  );
}

interface VisitProps {
  credentials: Credentials;
  /** Where to call the host first. */
  place: string;
  onDenied(reason: string): void;
}

function Visit({ credentials, place, onDenied }: VisitProps) {
  const latest = useRef({ credentials, place }).current;
  const seat = useSeat({ host: routeTo(() => latest) });
  const { view, online, whereabouts, denial } = seat;
  const seated = view?.role === "guest";
  const closed = view?.closed;
  const isSettled = online && seat.unanswered.length === 0;
  const [finds, setFinds] = useState(0);

  useEffect(() => {
    if (closed === undefined) return;
    latest.credentials = saveCredentials({ ...latest.credentials, seated, whereabouts, active: !closed });
  }, [latest, seated, closed, whereabouts]);

  // A host that is found may be lost again before it has connected, so each find starts another search.
  useEffect(() => {
    if (online || closed || !latest.credentials.seated) return undefined;
    return searchForHost(latest.credentials, (found) => {
      latest.place = found;
      setFinds(finds + 1);
    });
  }, [latest, online, closed, finds]);

  // The page moves to where the host is, so that a reload works. What waited here has been delivered by then.
  useEffect(() => {
    const hasMoved = latest.place !== home() && whereabouts && isHostsOwn(latest.place, whereabouts);
    if (isSettled && hasMoved) location.replace(seatLink(latest.place, latest.credentials));
  }, [latest, isSettled, whereabouts]);

  // Opening the link in the tab that has it already loads nothing, and fires only this event.
  useWindowEvent("popstate", () => seat.rejoin?.());

  useEffect(() => {
    if (denial) onDenied(denial);
  }, [denial, onDenied]);

  return <SeatPage seat={seat} />;
}

interface FoyerProps {
  credentials: Credentials;
  denial: string;
  onJoin(name: string, code: string): void;
}

function Foyer(props: FoyerProps) {
  const { code } = props.credentials;
  const check = useCodeCheck(code);
  // An effect runs after the form is painted, while the player reads it.
  useEffect(() => {
    if (check?.role && code) prepareExchange(canonical(code));
  }, [check, code]);
  return <IdleBoard>{check && <JoinForm game="xiangqi" role={check.role} {...props} />}</IdleBoard>;
}
