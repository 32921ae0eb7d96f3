import { useEffect, useRef, useState } from "preact/hooks";
import type { Side } from "../board/position";
import { download, downloadRecord } from "../shell/download";
import { usePage } from "../shell/prefs";
import { useWords } from "../shell/words";
import type { Entry, Intent, View } from "./view";

const RETRY_MS = 400;
/** study.MaxUpload. One byte more is enough for the program to refuse a file. */
const MAX_UPLOAD = 64 * 2 ** 20;

/** What the program answers: webui.studyReply. */
interface Reply {
  view?: View;
  refused?: string;
  doubt?: string;
  unsaved?: boolean;
  url?: string;
}

export interface Doubt {
  text: string;
  unsaved: boolean;
  /** Asks again, and with `sure` gives up what would be lost. */
  retry(sure: boolean): void;
}

export interface Remark {
  text: string;
  bad: boolean;
}

interface State {
  view?: View;
  online: boolean;
  doubt?: Doubt;
  remark?: Remark;
}

/** The page's end of a study: views in, intents out. */
export class Study {
  private state: State = { online: false };
  private query = "";
  /** Requests go in turn, so that keys pressed quickly act in their order. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly publish: (state: State) => void) {}

  /** Keeps the view fresh, in a language and a notation, until the signal says otherwise. */
  async follow(lang: string, notation: string, signal: AbortSignal) {
    this.query = String(new URLSearchParams({ lang, notation }));
    for (let after = -1; !signal.aborted && !this.state.view?.closed; ) {
      try {
        this.receive(await (await fetch(`study/view?${this.query}&after=${after}`, { signal })).json());
        after = this.state.view?.version ?? -1;
      } catch {
        if (!signal.aborted) this.update({ online: false });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        after = -1;
      }
    }
  }

  /** Resolves to whether the intent was carried out. */
  readonly send = (intent: Intent): Promise<boolean> =>
    this.request((sure) => this.post("intent", JSON.stringify({ ...intent, sure })));

  readonly load = (name: string, content: Blob): Promise<boolean> =>
    this.request((sure) => this.post("load", content.slice(0, MAX_UPLOAD + 1), { name, sure: String(sure) }));

  /** Starts a match, and resolves to the address of its page. */
  async play(match: { fen: string; opponent: string; level: number }): Promise<string | undefined> {
    return (await this.post("play", JSON.stringify(match)))?.url;
  }

  async games(query: Record<string, string>): Promise<{ games: Entry[]; total: number }> {
    return (await fetch(`study/games?${this.query}&${new URLSearchParams(query)}`)).json();
  }

  async download() {
    await this.queue;
    downloadRecord(await (await fetch("study/pgn")).text());
  }

  async exportSvg(bottom: Side) {
    await this.queue;
    download("position.svg", "image/svg+xml", await (await fetch(`study/svg?bottom=${bottom}`)).text());
  }

  remark(remark?: Remark) {
    this.update({ remark });
  }

  readonly dropDoubt = () => this.update({ doubt: undefined });

  private async request(ask: (sure: boolean) => Promise<Reply | undefined>, sure = false): Promise<boolean> {
    const reply = await ask(sure);
    if (reply?.doubt) {
      const retry = (now: boolean) => this.request(ask, now);
      this.update({ doubt: { text: reply.doubt, unsaved: reply.unsaved ?? false, retry } });
    }
    return reply !== undefined && !reply.refused && !reply.doubt;
  }

  private post(path: string, body: BodyInit, more: Record<string, string> = {}): Promise<Reply | undefined> {
    const answer = this.queue.then(async () => {
      this.remark();
      try {
        const response = await fetch(`study/${path}?${this.query}&${new URLSearchParams(more)}`, {
          method: "POST",
          body,
        });
        return this.receive(await response.json());
      } catch {
        this.update({ online: false });
        return undefined;
      }
    });
    this.queue = answer;
    return answer;
  }

  private receive(reply: Reply): Reply {
    const { view, refused } = reply;
    const old = this.state.view;
    if (view && view.version >= (old?.version ?? 0)) this.update({ view, online: true });
    if (view && old && view.notice.id > old.notice.id) this.remark(view.notice);
    if (refused) this.remark({ text: refused, bad: true });
    return reply;
  }

  private update(change: Partial<State>) {
    this.state = { ...this.state, ...change };
    this.publish(this.state);
  }
}

/** What most parts of the page are given. */
export interface Studied {
  study: Study;
  view: View;
}

export function useStudy(): State & { study: Study } {
  const { language } = useWords();
  const { notation } = usePage();
  const [state, setState] = useState<State>({ online: false });
  const current = useRef<Study>(undefined);
  current.current ??= new Study(setState);
  const study = current.current;
  const style = notation === "chinese" && language === "zh-Hant" ? "traditional" : notation;

  useEffect(() => {
    const following = new AbortController();
    void study.follow(language, style, following.signal);
    return () => following.abort();
  }, [study, language, style]);

  return { ...state, study };
}
