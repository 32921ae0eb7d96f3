import { usePage } from "./prefs";
import { useWords } from "./words";

/** The answer to a request that may be refused: web.reply. */
export interface Reply<Value> {
  value?: Value;
  refused?: string;
}

/** The program's name for the notation that the viewer sees. */
export function useStyle() {
  const { language } = useWords();
  const { notation } = usePage();
  return notation === "chinese" && language === "zh-Hant" ? "traditional" : notation;
}

/** The query that tells the program the viewer's language and notation. */
export function useViewerQuery(): string {
  return String(new URLSearchParams({ lang: useWords().language, notation: useStyle() }));
}

/** Returns a function that asks the program for something, and posts a body if given one. It never throws. */
export function useRequest() {
  const { t } = useWords();
  const viewer = useViewerQuery();
  return async <Value>(path: string, body?: object, signal?: AbortSignal): Promise<Reply<Value>> => {
    try {
      const url = `${path}${path.includes("?") ? "&" : "?"}${viewer}`;
      const response = await fetch(url, body && { method: "POST", body: JSON.stringify(body), signal });
      return response.ok ? await response.json() : { refused: (await response.text()) || t("page.not_answering") };
    } catch {
      return { refused: t("page.not_answering") };
    }
  };
}
