// The way back from any page: to a hub's lobby, or to the start page that the user has come from.
import { useRef, useState } from "preact/hooks";
import { usePolling } from "./polling";
import { usePage } from "./prefs";
import { siteUrl } from "./site";
import { duelIsRunning } from "./socket";
import { useWords } from "./words";

const ASK_EVERY_MS = 1000;
/** Nothing answers for a moment while a game's port passes to its signpost. */
const MAX_SILENCES = 3;

/** Whether the duel that serves `home` has stopped. */
export function useStopped(home: string | undefined): boolean {
  const [stopped, setStopped] = useState(false);
  const silences = useRef(0);
  usePolling({
    key: home,
    everyMs: ASK_EVERY_MS,
    ask: duelIsRunning,
    onAnswer(isRunning) {
      silences.current = isRunning ? 0 : silences.current + 1;
      setStopped(silences.current >= MAX_SILENCES);
    },
  });
  return stopped;
}

/** A host's visitor has no home. Nor has a page that a command has opened, or one whose duel has stopped. */
export function useHome(): { url: string; label: string } | undefined {
  const { t } = useWords();
  const { setup, stopped } = usePage();
  const { hub, home } = setup;
  if (hub) return { url: siteUrl(), label: t("page.to_lobby") };
  return home && !stopped ? { url: home, label: t("page.to_start") } : undefined;
}

export function HomeLink() {
  const home = useHome();
  if (!home) return null;
  return (
    <a class="button" href={home.url}>
      {home.label}
    </a>
  );
}
