import { useEffect, useState } from "preact/hooks";
import type { Side } from "../board/position";
import { download, downloadRecord } from "../shell/download";
import { useStyle } from "../shell/request";
import { sleep } from "../shell/util";
import { useWords } from "../shell/words";
import type { Answer, GamePage, Intent, Preview, View } from "./view";

const RETRY_MS = 400;
/** study.MaxUpload. One byte more is enough for the program to refuse a file. */
const MAX_UPLOAD = 64 * 2 ** 20;

/** What the program answers: webui.studyReply. */
interface Reply {
  view?: View;
  refused?: string;
  /** A question to ask before the intent is done. */
  question?: string;
  proceed?: string;
  unsaved?: boolean;
  url?: string;
}

export interface Question {
  text: string;
  /** The label of the button that gives up what would be lost. */
  proceed: string;
  unsaved: boolean;
  /** Closes the question. With no answer, what was asked for is not done. */
  answer(answer: Answer | undefined): void;
}

export interface Notice {
  text: string;
  bad: boolean;
}

interface State {
  view?: View;
  online: boolean;
  question?: Question;
  notice?: Notice;
}

/** The client of a study. It receives views from the program, and sends intents to it. */
export class Study {
  private state: State = { online: false };
  private query = "";
  /** Requests are sent one at a time, so that keys pressed quickly act in their order. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly publish: (state: State) => void) {}

  /** Long-polls for views in a language and a notation, until the signal aborts or the study closes. */
  async poll(lang: string, notation: string, signal: AbortSignal) {
    this.query = String(new URLSearchParams({ lang, notation }));
    let after = -1;
    while (!signal.aborted && !this.state.view?.closed) {
      try {
        const response = await this.fetch("view", { after: String(after) }, { signal });
        this.receive(await response.json());
        after = this.state.view?.version ?? -1;
      } catch {
        if (!signal.aborted) this.update({ online: false });
        await sleep(RETRY_MS);
        after = -1;
      }
    }
  }

  /** Resolves, once any question has been answered, to the view after the intent, or to nothing if it was not done. */
  readonly send = (intent: Intent): Promise<View | undefined> =>
    this.request((answer) => this.post("intent", JSON.stringify({ ...intent, ...answer })));

  /** Opens a file, or text that was pasted. */
  load(record: File | string): Promise<View | undefined> {
    const name = typeof record === "string" ? "" : record.name;
    const content = new Blob([record]).slice(0, MAX_UPLOAD + 1);
    return this.request(({ sure, save_first }) =>
      this.post("load", content, { name, sure: String(sure), save_first: String(save_first) }),
    );
  }

  /** Starts a match, and resolves to the address of its page. */
  async play(match: { fen: string; opponent: string; level: number }): Promise<string | undefined> {
    const reply = await this.post("play", JSON.stringify(match));
    return reply?.url;
  }

  async games(query: Record<string, string>): Promise<GamePage> {
    const response = await this.fetch("games", query);
    return response.json();
  }

  async previews(): Promise<Preview[]> {
    const response = await fetch("study/encodings");
    return response.json();
  }

  download() {
    return this.fetchText("study/pgn", downloadRecord);
  }

  exportSvg(bottom: Side) {
    return this.fetchText(`study/svg?bottom=${bottom}`, (svg) => download("position.svg", "image/svg+xml", svg));
  }

  notify(notice?: Notice) {
    this.update({ notice });
  }

  private fetch(path: string, query: Record<string, string>, init?: RequestInit) {
    return fetch(`study/${path}?${this.query}&${new URLSearchParams(query)}`, init);
  }

  private async fetchText(url: string, use: (text: string) => void) {
    await this.queue;
    try {
      const response = await fetch(url);
      use(await response.text());
    } catch {
      this.update({ online: false });
    }
  }

  private async request(
    attempt: (answer: Answer) => Promise<Reply | undefined>,
    answer: Answer = {},
  ): Promise<View | undefined> {
    const reply = await attempt(answer);
    if (!reply || reply.refused) return undefined;
    if (!reply.question) return reply.view;
    const given = await this.ask(reply.question, reply);
    return given && this.request(attempt, given);
  }

  /** Puts a question to the user. It replaces any earlier one, whose intent is then not done. */
  private ask(text: string, { proceed = "", unsaved = false }: Reply): Promise<Answer | undefined> {
    this.state.question?.answer(undefined);
    return new Promise((resolve) => {
      const answer = (given: Answer | undefined) => {
        this.update({ question: undefined });
        resolve(given);
      };
      this.update({ question: { text, proceed, unsaved, answer } });
    });
  }

  private post(path: string, body: BodyInit, more: Record<string, string> = {}): Promise<Reply | undefined> {
    const answer = this.queue.then(async () => {
      this.notify();
      try {
        const response = await this.fetch(path, more, { method: "POST", body });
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
    if (view && old && view.notice.id > old.notice.id) this.notify(view.notice);
    if (refused) this.notify({ text: refused, bad: true });
    return reply;
  }

  private update(change: Partial<State>) {
    this.state = { ...this.state, ...change };
    this.publish(this.state);
  }
}

/** What most parts of the page are given. */
export interface StudyProps {
  study: Study;
  view: View;
}

export function useStudy(): State & { study: Study } {
  const { language } = useWords();
  const style = useStyle();
  const [state, setState] = useState<State>({ online: false });
  const [study] = useState(() => new Study(setState));

  useEffect(() => {
    const polling = new AbortController();
    void study.poll(language, style, polling.signal);
    return () => polling.abort();
  }, [study, language, style]);

  return { ...state, study };
}
