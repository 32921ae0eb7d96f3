import { useEffect, useState } from "preact/hooks";
import { useWords } from "../shell/words";
import type { Act, View } from "./view";

/** On a hub, the wait for an opponent who has gone, and then the way to take the win. */
export function Claim({ view, since, act }: { view: View; since: number; act: Act }) {
  const { t } = useWords();
  const [, setTicks] = useState(0);
  const left = Math.max(0, view.claim_ms - (performance.now() - since));
  const allowed = view.can.includes("claim");

  useEffect(() => {
    const timer = left > 0 ? setTimeout(() => setTicks((ticks) => ticks + 1), (left % 1000) + 1) : undefined;
    return () => clearTimeout(timer);
  });

  if (!allowed && !view.claim_ms) return null;
  return (
    <div class="offer to-me claim">
      <p role="timer">{allowed ? t("page.claim_now") : t("page.claim_in", { seconds: Math.ceil(left / 1000) })}</p>
      <button type="button" name="claim" class="primary" disabled={!allowed} onClick={() => act("claim")}>
        {t("page.action_claim")}
      </button>
    </div>
  );
}
