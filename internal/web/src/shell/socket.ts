import { siteUrl } from "./site";

// The program sends something twice a second. After a short silence the socket is suspect, and is replaced as soon as
// an HTTP probe succeeds. After a longer silence it counts as lost, whatever the probes say.
const SUSPECT_MS = 1000;
const SILENCE_MS = 2500;
/** Opening a socket and loading a long game takes several round trips. */
const OPENING_MS = 4000;
const PROBE_EVERY_MS = 500;
/** Short enough that the probes under way stay within a browser's six connections to a host. */
const PROBE_TIMEOUT_MS = 2500;

/** The code with which a hub closes a socket to give its reason: statusRefused in internal/hub/game. */
const REFUSED_CODE = 4000;

interface Listener<Message> {
  opened?(): void;
  received(message: Message): void;
  lost(): void;
}

/** What a socket to a hub's room needs in addition. */
export interface HubRoute {
  /** Where the socket is, if not beside the page. */
  path?: string;
  protocols: string[];
  /** Called when a socket ends before it has opened, or with a reason when the hub refuses the page. */
  refused(reason?: string): void;
}

/** As much of a WebSocket as is used here. */
export interface Wire {
  readonly readyState: number;
  onopen: ((event: Event) => void) | null;
  onmessage: ((event: MessageEvent) => void) | null;
  onclose: ((event: CloseEvent) => void) | null;
  send(message: string | Uint8Array<ArrayBuffer>): void;
  close(): void;
}

/** Another way to the program than a plain socket at the page's own address. */
export interface Dialer {
  pingUrl(): string;
  dial(): Wire;
  /** How much longer than usual the other end may be silent. */
  quietMs?: number;
}

/** Reports whether a duel answers at the address of its ping. */
export function answersPing(url: string): Promise<boolean> {
  return fetch(url, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
    (response) => response.ok,
    () => false,
  );
}

/** When any socket of this page last had a message. */
let lastMessage = 0;

/** Whether the duel that has served this page still runs. A game's own socket shows that without a request. */
export async function duelIsRunning(): Promise<boolean> {
  if (Date.now() - lastMessage < SUSPECT_MS) return true;
  const answer = await fetch(siteUrl("ping")).catch(() => undefined);
  // Even a closed game's address gives some answer. A refusal comes from another duel, which has taken the port.
  return answer !== undefined && answer.status !== 403;
}

/** A WebSocket of JSON messages, or of bytes, that notices silence, and reconnects until it is closed. */
export class ReconnectingSocket<Message> {
  private socket: Wire | undefined;
  /** When silence began, by the wall clock, because the monotonic one stops while a phone sleeps. */
  private lastHeard = 0;
  private lastTick = 0;
  private closed = false;
  private readonly ticker = setInterval(() => this.tick(), PROBE_EVERY_MS);

  constructor(
    private readonly listener: Listener<Message>,
    private readonly route?: HubRoute,
    private readonly dialer?: Dialer,
  ) {
    // A page kept in the back-and-forward cache would hold its socket, and seem to be there still.
    addEventListener("pagehide", () => this.disconnect());
    this.open();
  }

  /** Reports whether the message could be handed to the network. */
  send(message: object): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(message instanceof Uint8Array ? (message as Uint8Array<ArrayBuffer>) : JSON.stringify(message));
    return true;
  }

  /** Makes the present connection the last. */
  stopReconnecting() {
    this.closed = true;
    clearInterval(this.ticker);
  }

  close() {
    this.stopReconnecting();
    this.closeSocket();
  }

  private healthy() {
    return this.socket !== undefined && Date.now() - this.lastHeard < SUSPECT_MS;
  }

  private tick() {
    // Silence is measured at the previous tick: if the page itself was held up, its messages may still be in the queue.
    if (this.lastTick - this.lastHeard > SILENCE_MS - PROBE_EVERY_MS) this.disconnect();
    this.lastTick = Date.now();
    if (this.healthy()) return;
    // Browsers delay a WebSocket by seconds after several have failed, so an HTTP probe goes first.
    void answersPing(this.dialer?.pingUrl() ?? siteUrl("ping")).then((answers) => answers && this.open());
  }

  private open() {
    if (this.healthy() || this.closed) return;
    this.disconnect();
    const url = new URL(this.route?.path ?? "socket", location.href.replace(/^http/, "ws"));
    const socket: Wire = this.dialer?.dial() ?? new WebSocket(url, this.route?.protocols);
    this.socket = socket;
    this.lastHeard = Date.now() + OPENING_MS;
    socket.onopen = () => {
      socket.onclose = ({ code, reason }) => {
        this.disconnect();
        if (code === REFUSED_CODE) this.route?.refused(reason);
      };
      this.lastHeard = Date.now() + OPENING_MS;
      this.listener.opened?.();
    };
    socket.onmessage = ({ data }) => {
      lastMessage = Date.now();
      this.lastHeard = Date.now() + (this.dialer?.quietMs ?? 0);
      this.listener.received(typeof data === "string" ? JSON.parse(data) : data);
    };
    socket.onclose = () => {
      this.disconnect();
      this.route?.refused();
    };
  }

  private disconnect() {
    if (!this.socket) return;
    this.closeSocket();
    this.listener.lost();
  }

  private closeSocket() {
    if (!this.socket) return;
    this.socket.onopen = null;
    this.socket.onmessage = null;
    this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }
}
