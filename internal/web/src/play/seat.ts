import { useEffect, useRef, useState } from "preact/hooks";
import { downloadRecord } from "../shell/download";
import { Line, type Route } from "../shell/line";
import { type Language, useWords } from "../shell/words";
import type { Pass } from "./pass";
import { type Act, isMyTurn, momentOf, type View } from "./view";

/** What the program sends: webui.reply. A message with no field only shows that the line is alive. */
interface Reply {
  view?: View;
  /** How many moves, from the first, the view leaves out because they have not changed. */
  kept?: number;
  /** Set on the first view that reckons with the move last sent. */
  judged?: boolean;
  refused?: string;
  denied?: string;
  pgn?: string;
}

interface State {
  view?: View;
  /** When the view arrived, by performance.now. */
  since: number;
  online: boolean;
  /** The move just made on the board, shown until the program answers. */
  tried?: string;
  refusal?: { text: string };
  /** Why the host turned a visitor away. */
  denial?: string;
  /** The game as it stood when the table closed. */
  finalRecord?: string;
}

export interface Seat extends State {
  act: Act;
  /** Plays a move, or keeps it as a premove during the opponent's turn. */
  move(text: string): boolean;
  /** Saves the game as PGN. It is missing while there is no way to get that. */
  download?(): void;
  /** Stops following a seat that is there no more, and keeps its last view. */
  end(): void;
}

/** How a page that is not the program's own reaches its seat. */
interface Way {
  /** A visitor's pass for the host's door. It is read at each connection. */
  pass?(): Pass;
  route?: Route;
}

/** The page's end of a seat: views in, intents out. */
class Session {
  private state: State = { since: 0, online: false };
  private readonly line: Line<Reply>;
  /** The move that the program has not answered. It is sent again after a reconnection. */
  private unanswered?: { moment: string; intent: object };
  private turnBegan = 0;

  constructor(
    private language: Language,
    private readonly way: Way,
    private readonly publish: (state: State) => void,
  ) {
    this.line = new Line<Reply>(
      {
        opened: () => this.line.send({ lang: this.language, ...way.pass?.() }),
        received: (reply) => this.receive(reply),
        lost: () => this.update({ online: false }),
      },
      way.route,
    );
  }

  close() {
    this.line.close();
  }

  readonly end = () => {
    if (this.state.view) this.show({ ...this.state.view, can: [], closed: true });
  };

  speak(language: Language) {
    if (language !== this.language) this.line.send({ lang: language });
    this.language = language;
  }

  readonly act: Act = (action, text) => this.state.online && this.line.send({ intent: { action, text } });

  readonly download = () =>
    this.state.finalRecord ? downloadRecord(this.state.finalRecord) : this.line.send({ pgn: true });

  readonly move = (text: string): boolean => {
    const { view, online } = this.state;
    if (!view) return false;
    if (!isMyTurn(view) || this.unanswered) return this.act("premove", text);

    // A move that the board was handed is shown at once, and can wait for the network. Any other needs an answer.
    const listed = view.legal[text.slice(0, 2)]?.includes(text.slice(2));
    if (!listed && !online) return false;
    const think = this.way.pass || this.way.route ? Math.max(1, Math.round(performance.now() - this.turnBegan)) : 0;
    const intent = { action: "move", text, think_ms: think };
    this.unanswered = { moment: momentOf(view), intent };
    if (online) this.line.send({ intent });
    if (listed) this.update({ tried: text });
    return true;
  };

  private update(change: Partial<State>) {
    this.state = { ...this.state, ...change };
    this.publish(this.state);
  }

  private receive({ view, kept = 0, judged, refused, denied, pgn }: Reply) {
    if (judged) this.unanswered = undefined;
    if (view) this.show({ ...view, moves: [...(this.state.view?.moves.slice(0, kept) ?? []), ...view.moves] });
    if (view?.closed) this.update({ finalRecord: pgn });
    else if (pgn) downloadRecord(pgn);
    if (refused) {
      this.unanswered = undefined;
      this.update({ refusal: { text: refused }, tried: undefined });
    }
    if (denied) {
      this.close();
      this.update({ denial: denied, online: false });
    }
  }

  private show(view: View) {
    const since = performance.now();
    const { view: before, online } = this.state;
    if (!before || momentOf(before) !== momentOf(view)) this.turnBegan = since;
    if (this.unanswered?.moment !== momentOf(view) || !isMyTurn(view)) this.unanswered = undefined;
    if (this.unanswered && !online) this.line.send({ intent: this.unanswered.intent });
    if (view.closed) this.close();
    this.update({ view, since, online: !view.closed, tried: this.unanswered && this.state.tried });
  }
}

/** Follows a seat for as long as the component lives. */
export function useSeat(way: Way = {}): Seat {
  const { language } = useWords();
  const [state, setState] = useState<State>({ since: 0, online: false });
  const current = useRef<Session>(undefined);
  current.current ??= new Session(language, way, setState);
  const session = current.current;

  useEffect(() => () => session.close(), [session]);
  useEffect(() => session.speak(language), [session, language]);

  const { act, move, end, download } = session;
  return { ...state, act, move, end, download: state.online || state.finalRecord ? download : undefined };
}
