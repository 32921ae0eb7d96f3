import type { TargetedSubmitEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../shell/words";
import { Foyer, Seated } from "./Foyer";
import { keep, type Pass, passFor } from "./pass";
import { useSeat } from "./seat";

const MAX_NAME = 32;
const INSPECTION_MS = 5000;

/** The code in the link, without the punctuation that a message may have stuck to it. */
const linkCode = () => location.hash.replace(/%[0-9a-f]{2}|[^0-9a-z-]/gi, "");

/** The page of a friend who has only a browser. Nothing is claimed before a click, so a link's preview takes no seat. */
export function Visitor() {
  const [pass, setPass] = useState(() => passFor(linkCode()));
  const [denial, setDenial] = useState("");

  useEffect(() => addEventListener("hashchange", () => location.reload()), []);

  function join(name: string, code: string) {
    history.replaceState(null, "", `#${code}`);
    setPass(keep({ ...passFor(linkCode()), name, seated: false, active: true }));
  }

  function turnedAway(reason: string) {
    setDenial(reason);
    setPass(keep({ ...pass, active: false }));
  }

  return pass.active ? <Visit pass={pass} onDenied={turnedAway} /> : <Door pass={pass} denial={denial} onJoin={join} />;
}

function Visit({ pass, onDenied }: { pass: Pass; onDenied(reason: string): void }) {
  const held = useRef(pass);
  const seat = useSeat({ pass: () => held.current });
  const { view, denial } = seat;
  const seated = view?.role === "guest";
  const closed = view?.closed;

  useEffect(() => {
    if (closed !== undefined) held.current = keep({ ...held.current, seated, active: !closed });
  }, [seated, closed]);

  useEffect(() => {
    if (denial) onDenied(denial);
  }, [denial, onDenied]);

  return <Seated seat={seat} />;
}

/** Asks what the code is for. The answer has no role if the code does not fit, or the host does not say. */
function useInspection(code: string) {
  const [answer, setAnswer] = useState<{ role?: "player" | "spectator" }>();
  useEffect(() => {
    fetch("door", { method: "POST", body: JSON.stringify({ code }), signal: AbortSignal.timeout(INSPECTION_MS) })
      .then((response) => response.json())
      .then(setAnswer, () => setAnswer({}));
  }, [code]);
  return answer;
}

function Door({ pass, denial, onJoin }: { pass: Pass; denial: string; onJoin(name: string, code: string): void }) {
  const { t } = useWords();
  const inspection = useInspection(pass.code);
  if (!inspection) return <Foyer>{null}</Foyer>;
  const { role } = inspection;

  function onSubmit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const code = String(form.get("code") ?? pass.code).normalize("NFKC");
    onJoin(String(form.get("name") ?? pass.name).trim(), code.replace(/^.*#/, ""));
  }

  return (
    <Foyer>
      <form class="card sheet door" onSubmit={onSubmit}>
        <h2>{t(role === "spectator" ? "page.invited_to_watch" : "page.invited")}</h2>
        {role !== "spectator" && (
          <label class="field">
            <span class="quiet">{t("page.your_name")}</span>
            <input name="name" maxLength={MAX_NAME} autocomplete="nickname" defaultValue={pass.name} />
          </label>
        )}
        {(denial || !(pass.code || role)) && (
          <label class="field">
            <span class="quiet">{t("page.code")}</span>
            <input
              name="code"
              maxLength={200}
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
              defaultValue={pass.code}
            />
          </label>
        )}
        {denial && (
          <p class="alert" role="alert">
            {denial}
          </p>
        )}
        <button type="submit" name="join" class="primary">
          {t(!role || denial ? "page.join" : role === "player" ? "page.take_seat" : "page.watch")}
        </button>
      </form>
    </Foyer>
  );
}
