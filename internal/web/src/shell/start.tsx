import { type ComponentChildren, render } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Look, LookContext, SvgDefs } from "../board/look";
import { useStopped } from "./home";
import { invalidPref, loadPrefs, PageContext, type Prefs, type Setup, savePrefs } from "./prefs";
import { siteUrl } from "./site";
import { guardAgainstDoubleTaps } from "./taps";
import { sleep } from "./util";
import { WordsContext, wordsOf } from "./words";

const DEFAULT_NOTATION = { en: "wxf", "zh-Hans": "chinese", "zh-Hant": "chinese", vi: "vietnamese" } as const;

/** The status with which web.Signpost answers a script. */
const GONE = 410;

/** Draws a page, with the player's language, theme and pieces in force. */
export async function startPage(content: ComponentChildren) {
  guardAgainstDoubleTaps();
  const setup = await fetchSetup();
  if (setup.home) leaveIfClosed(setup.home);
  render(<Shell setup={setup}>{content}</Shell>, document.body);
}

/** The Back button may bring a page out of the browser's cache, though the start page has closed it since. */
function leaveIfClosed(home: string) {
  addEventListener("pageshow", async ({ persisted }) => {
    const response = persisted ? await fetch(siteUrl("ping")).catch(() => undefined) : undefined;
    if (response?.status === GONE) location.replace(home);
  });
}

async function fetchJson(path: string) {
  const response = await fetch(siteUrl(path));
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

async function fetchSetup(): Promise<Setup> {
  for (;;) {
    try {
      const [setup, words] = await Promise.all(["setup", "words"].map(fetchJson));
      return { ...setup, words };
    } catch {
      await sleep(1000);
    }
  }
}

function useSystemDark(): boolean {
  const query = useMemo(() => matchMedia("(prefers-color-scheme: dark)"), []);
  const [dark, setDark] = useState(query.matches);
  useEffect(() => query.addEventListener("change", () => setDark(query.matches)), [query]);
  return dark;
}

function Shell({ setup, children }: { setup: Setup; children: ComponentChildren }) {
  const [prefs, setPrefs] = useState(() => loadPrefs(setup));
  const [saveProblem, setSaveProblem] = useState<string>();
  const systemDark = useSystemDark();
  const stopped = useStopped(setup.home);

  const dark = prefs.theme === "auto" ? systemDark : prefs.theme === "dark";
  const language = prefs.language === "auto" ? setup.language : prefs.language;
  const notation = prefs.notation === "auto" ? DEFAULT_NOTATION[language] : prefs.notation;
  const { pieces, opponent } = prefs;
  // Vietnamese notation counts the files as WXF does.
  const files = notation === "vietnamese" ? "wxf" : notation;
  const labels = prefs.numbers === "on" ? files : "none";
  const look = useMemo<Look>(() => ({ dark, pieces, opponent, labels }), [dark, pieces, opponent, labels]);
  const words = useMemo(() => wordsOf(language, setup.words[language]), [language, setup]);
  const invalid = invalidPref(setup);
  const problem = saveProblem ?? setup.problem ?? (invalid ? words.t("page.bad_pref", invalid) : "");

  useLayoutEffect(() => {
    const root = document.documentElement;
    root.lang = language;
    root.dataset.theme = dark ? "dark" : "light";
    root.dataset.opponent = opponent;
  }, [language, dark, opponent]);

  async function change(changed: Partial<Prefs>) {
    setPrefs((current) => ({ ...current, ...changed }));
    setSaveProblem(await savePrefs(setup, changed, words));
  }

  return (
    <PageContext.Provider value={{ setup, prefs, notation, problem, stopped, change }}>
      <WordsContext.Provider value={words}>
        <LookContext.Provider value={look}>
          <svg class="paints" aria-hidden="true">
            <SvgDefs look={look} />
          </svg>
          {children}
        </LookContext.Provider>
      </WordsContext.Provider>
    </PageContext.Provider>
  );
}
