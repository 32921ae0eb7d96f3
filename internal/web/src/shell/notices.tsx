// Alerts, and the pages that have only a few words to say.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { HomeLink } from "./home";
import { useExpiry } from "./hooks";
import { usePage } from "./prefs";
import { useWords } from "./words";

const LONG_WAIT_MS = 6000;

export function Alert({ text }: { text: string | undefined }) {
  if (!text) return null;
  return (
    <p class="alert" role="alert">
      {text}
    </p>
  );
}

/** A page that has only a few words to say. Its children are the next step. */
export function Message({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="lone">
      <h1>{title}</h1>
      {children}
    </main>
  );
}

function useLongWait(): boolean {
  const [long, setLong] = useState(false);
  useExpiry(true, LONG_WAIT_MS, () => setLong(true));
  return long;
}

/** Advice about a host or a hub that does not answer. It waits a while, since most connections recover. */
export function NoAnswerAlert() {
  const { t } = useWords();
  const { hub } = usePage().setup;
  return useLongWait() ? <Alert text={t(hub ? "page.silent_hub" : "page.silent_host")} /> : null;
}

/** The page before its first view has come. It is blank for a moment, and gives advice if the wait is long. */
export function Connecting() {
  const { t } = useWords();
  const { local } = usePage().setup;
  const long = useLongWait();
  return (
    <main class="lone connecting">
      <h1>{t("page.connecting")}</h1>
      <p role="status">{long && t(local ? "page.stopped" : "page.connecting_long")}</p>
      {long && <HomeLink />}
    </main>
  );
}
