// A game in this tab: the module, its journal, and the socket to its carrier.
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Dialer, type HubRoute, ReconnectingSocket } from "../shell/socket";
import { Journal } from "./journal";
import { type Bytes, Engine, INPUT, inputOf } from "./module";
import { type Picture, readPicture, type Scene } from "./scene";

/** Ticks and messages that have led to no message are stored this often. */
const STORE_EVERY_MS = 250;
/** Keeps what has waited for a socket within the size of a message. */
const INPUTS_PER_MESSAGE = 500;
/** A hub drops a socket that says nothing. */
const BEAT_AFTER_MS = 2000;
/** The monotonic clock stops while a phone sleeps. The game's follows the wall clock once it is this far behind. */
const SLEPT_MS = 1000;
/** Longer than a match waits for a lost link. */
const GIVE_UP_MS = 90_000;
/** These must arrive, so the last of each is sent again on every socket. */
const RELIABLE = ["F", "R", "L"];
/** Likewise, the last for each of a host's peers. */
const RELIABLE_BY_PEER = ["V", "X"];

export interface Invitation {
  heading: string;
  command: string;
  link: string;
  hint: string;
  notes?: string[];
  watch_command: string;
  watch_link: string;
}

/** What only the player's own duel knows. */
export interface CarrierStatus {
  invitation?: Invitation;
  file?: string;
  /** The personal bests of this kind of game, the newest first. */
  history?: { result: string; set?: string }[];
  new_best?: boolean;
  path?: "direct" | "relay";
  problem?: string;
}

/** What a carrier's welcome says. */
export interface Opening {
  game: string;
  /** tab.Start. */
  start: object;
  /** How many bytes of the journal the player's own duel has, and the game's clock. */
  journal?: number;
  elapsed_ms?: number;
}

/** Where a game comes from. */
export interface Source {
  /** The name of the browser's journal. A host's spectator needs none. */
  journal?: string;
  /** The carrier is the player's own duel, which keeps the journal in the browser's place. */
  own?: boolean;
  dialer: Dialer;
  route?: HubRoute;
  /** A hub's welcome does not say this. */
  opening?: Opening;
}

export interface State {
  scene?: Scene;
  status: CarrierStatus;
  online: boolean;
  /** Set once the carrier has finished with the game, and so has saved it. */
  over?: boolean;
  /** The file of the last match, for a player with no duel to save it. */
  replay?: Bytes;
  /** Why this tab has stopped: the carrier's reason, "replaced" or "broken". */
  stopped?: string;
}

/** tab.Intent. */
export interface Intent {
  do: string;
  on?: boolean;
  text?: string;
  value?: number;
}

const encode = (value: object) => utf8ToBytes(JSON.stringify(value));
const messageOf = (kind: string, body: Uint8Array) => concatBytes(utf8ToBytes(kind), body) as Bytes;
const kindOf = (message: Bytes) => String.fromCharCode(message[0] ?? 0);
const bodyOf = (message: Bytes) => JSON.parse(new TextDecoder().decode(message.subarray(1)) || "{}");

export class Game {
  state: State = { status: {}, online: false };
  /** Called with each picture, and the scene before it. */
  onPicture: ((before: Scene | undefined, picture: Picture) => void) | undefined;
  private engine: Engine | undefined;
  private socket: ReconnectingSocket<ArrayBuffer | Bytes> | undefined;
  private readonly journal: Journal;
  private readonly reliable = new Map<string, Bytes>();
  private tuning: Intent | undefined;
  private begun = false;
  private stale = false;
  /** How many bytes of the journal have gone to the player's own duel, or come from it. */
  private shared = 0;
  private restoring = false;

  /** What to add to performance.now for the game's time. */
  private offset = 0;
  private timer: number | undefined;
  private wakeAt = Number.POSITIVE_INFINITY;
  private unstored: Bytes[] = [];
  private unsent: Bytes[] = [];
  private storing = false;
  private storedAt = 0;
  private sentAt = 0;
  private urgent = false;

  constructor(
    private readonly source: Source,
    private readonly changed: (state: State) => void,
  ) {
    this.journal = new Journal(source.journal);
    this.open().catch((error) => this.fail(error));
  }

  ask(intent: Intent) {
    this.give(INPUT.ask, encode(intent));
  }

  tune(handling: object) {
    this.tuning = { ...handling, do: "tune" };
    this.ask(this.tuning);
  }

  key(action: number, down: boolean) {
    this.give(down ? INPUT.press : INPUT.release, [action]);
  }

  tick() {
    this.give(INPUT.tick);
  }

  /** Gives a picture, unless there has been no input since the last. */
  draw(): Picture | undefined {
    if (!this.engine || !this.stale) return undefined;
    this.stale = false;
    const picture = readPicture(this.engine.draw(), this.state.scene);
    this.onPicture?.(this.state.scene, picture);
    if (picture.scene !== this.state.scene) this.update({ scene: picture.scene });
    return picture;
  }

  close() {
    this.begun = false;
    this.engine = undefined;
    this.socket?.close();
    clearTimeout(this.timer);
  }

  private update(change: Partial<State>) {
    this.state = { ...this.state, ...change };
    this.changed(this.state);
  }

  private stop(reason: string) {
    this.close();
    this.update({ stopped: reason });
  }

  private fail(error: unknown) {
    console.error(error);
    this.stop("broken");
  }

  private async open() {
    const engine = await Engine.load();
    const chunks = await this.journal.claim();
    for (const chunk of chunks) this.keepReliable(engine.apply(chunk));
    this.engine = engine;
    if (this.journal.head.game) this.resumePaused();
    const listener = {
      opened: () => void this.greet(),
      received: (data: ArrayBuffer | Bytes) => this.receive(new Uint8Array(data)),
      lost: () => this.lose(),
    };
    this.socket = new ReconnectingSocket(listener, this.source.route, this.source.dialer);
  }

  /** Goes on from a journal. A game on one machine has stood still since its last input. */
  private resumePaused() {
    const last = this.engine?.now() ?? 0;
    this.apply(inputOf(INPUT.ask, last, encode({ do: "pause", on: true })));
    this.resume(Math.max(last, Date.now() - this.journal.head.born));
  }

  private resume(now: number) {
    this.offset = now - performance.now();
    this.begun = true;
    this.ask({ do: "release_all" });
    this.ask({ do: "hide", on: document.hidden });
    if (this.tuning) this.ask(this.tuning);
  }

  /** Once the game has closed, a carrier that stays away has ended too. */
  private lose() {
    this.update({ online: false });
    setTimeout(() => this.reliable.has("L") && !this.state.online && this.socket?.close(), GIVE_UP_MS);
  }

  /** A tab that has lost the journal must not take the socket from the one that has it. */
  private async greet() {
    const owned = await this.journal.append(new Uint8Array());
    if (!owned) return this.stop("replaced");
    this.restoring = false;
    this.socket?.send(messageOf("H", encode({ run: this.journal.head.run, journal: this.shared })));
  }

  private forget() {
    this.begun = false;
    this.shared = 0;
    this.reliable.clear();
    this.unstored = [];
    this.unsent = [];
  }

  /** Takes a part of the journal from the player's own duel. The first starts the game afresh. */
  private restore(inputs: Bytes) {
    if (!this.restoring) this.forget();
    this.restoring = true;
    this.shared += inputs.length;
    this.keepReliable(this.engine?.apply(inputs) ?? []);
  }

  private welcome({ game, start, journal = 0, elapsed_ms = 0 }: Opening) {
    const restored = journal > 0 && !this.begun;
    if (restored) {
      this.journal.restart(game, elapsed_ms);
      this.resumePaused();
    } else if (game !== this.journal.head.game || journal !== this.shared) {
      this.journal.restart(game, 0);
      this.forget();
      this.apply(inputOf(INPUT.begin, 0, encode(start)));
      this.resume(0);
    }
    this.unsent.push(...this.reliable.values());
    this.update({ online: true });
  }

  private receive(message: Bytes) {
    const kind = kindOf(message);
    if (kind === "J") return this.restore(message.subarray(1));
    if (kind === "W") this.welcome(this.source.opening ?? bodyOf(message));
    if (kind === "N") return this.update({ status: bodyOf(message) });
    if (kind === "O") return this.end(message);
    this.give(INPUT.message, kind === "W" ? message.subarray(0, 1) : message);
    if (performance.now() - this.sentAt > BEAT_AFTER_MS) this.send(new Uint8Array());
  }

  /** The carrier has no more for this tab. If the game goes on in another, this one must not end it. */
  private end(message: Bytes) {
    const { reason } = bodyOf(message);
    if (!this.begun || reason === "replaced" || reason === "full") return this.stop(reason ?? "gone");
    this.socket?.close();
    this.give(INPUT.message, message);
    this.update({ over: true });
  }

  private now(): number {
    const behind = Date.now() - this.journal.head.born - (performance.now() + this.offset);
    if (behind > SLEPT_MS) this.offset += behind;
    return performance.now() + this.offset;
  }

  private give(kind: number, payload?: ArrayLike<number>) {
    if (this.begun) this.apply(inputOf(kind, this.now(), payload));
  }

  private apply(input: Bytes) {
    const { engine } = this;
    if (!engine) return;
    try {
      const messages = engine.apply(input).map((message) => message.slice());
      this.unstored.push(input);
      this.urgent ||= input[0] !== INPUT.tick && input[0] !== INPUT.message;
      this.unsent.push(...messages.filter((message) => kindOf(message) !== "Y"));
      this.keepReliable(messages);
      this.stale = true;
      this.wakeWithin(engine.wait());
      if (document.hidden) {
        this.draw(); // A hidden tab has no frames, and its title and its sounds still tell.
        this.stale = true;
      }
    } catch (error) {
      return this.fail(error);
    }
    void this.flush();
  }

  /** A timer that is due soon enough is left alone: an early tick is harmless. */
  private wakeWithin(wait: number) {
    const at = performance.now() + wait;
    if (wait < 0 || this.wakeAt <= at + 1) return;
    clearTimeout(this.timer);
    this.wakeAt = at;
    this.timer = setTimeout(() => {
      this.wakeAt = Number.POSITIVE_INFINITY;
      this.tick();
    }, Math.ceil(wait));
  }

  private keepReliable(messages: Bytes[]) {
    for (const message of messages) {
      const kind = kindOf(message);
      if (RELIABLE.includes(kind)) this.reliable.set(kind, message.slice());
      if (RELIABLE_BY_PEER.includes(kind)) this.reliable.set(message.join(), message.slice());
      if (kind === "Y") this.update({ replay: message.slice(1) });
    }
  }

  /** Stores the inputs, and only then sends what they have led to. */
  private async flush() {
    const due = this.urgent || this.unsent.length > 0 || performance.now() - this.storedAt > STORE_EVERY_MS;
    if (this.storing || !due) return;
    const messages = this.unsent.splice(0);
    const { game } = this.journal.head;
    this.storing = true;
    this.urgent = false;
    this.storedAt = performance.now();
    const owned = await this.store();
    this.storing = false;
    if (!owned) return this.stop("replaced");
    if (game === this.journal.head.game) for (const message of messages) this.send(message);
    if (this.urgent || this.unsent.length > 0) void this.flush();
  }

  /** Reports false if another tab has taken the journal. Inputs for the player's own duel wait for a socket. */
  private async store(): Promise<boolean> {
    if (!this.source.own) return this.journal.append(concatBytes(...this.unstored.splice(0)) as Bytes);
    while (this.state.online && this.unstored.length > 0) {
      const inputs = concatBytes(...this.unstored.splice(0, INPUTS_PER_MESSAGE)) as Bytes;
      this.shared += inputs.length;
      this.send(messageOf("J", inputs));
    }
    return true;
  }

  /** Until its welcome, the carrier may have another game than the journal's. */
  private send(message: Bytes) {
    if (!this.state.online) return;
    this.sentAt = performance.now();
    this.socket?.send(message);
  }
}

/** A plain socket of bytes, at a path beside the page's own. */
export function socketAt(path: string, protocols?: string[]): WebSocket {
  const socket = new WebSocket(new URL(path, location.href.replace(/^http/, "ws")), protocols);
  socket.binaryType = "arraybuffer";
  return socket;
}
