import { useEffect, useState } from "preact/hooks";
import { tagOf } from "../link/code";

const CHECK_TIMEOUT_MS = 5000;

export type Role = "player" | "spectator";

/** Asks what a code is for, by its public tag. The answer has no role if that does not fit, or none comes. */
export function useCodeCheck(code: string) {
  const [answer, setAnswer] = useState<{ code: string; role?: Role }>();
  useEffect(() => {
    const body = JSON.stringify({ tag: tagOf(code) });
    fetch("role", { method: "POST", body, signal: AbortSignal.timeout(CHECK_TIMEOUT_MS) })
      .then((response) => response.json())
      .then(
        ({ role }) => setAnswer({ code, role }),
        () => setAnswer({ code }),
      );
  }, [code]);
  return answer;
}
