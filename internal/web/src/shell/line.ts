import { siteUrl } from "./site";

// The program sends something twice a second. A socket is doubted after a short silence, and replaced as soon as a
// plain request gets through where it does not. After a longer silence it is lost, whatever else gets through.
const DOUBT_MS = 1000;
const SILENCE_MS = 2500;
/** Opening a socket and loading a long game takes several round trips. */
const OPENING_MS = 4000;
const PROBE_EVERY_MS = 500;
/** Short enough that the probes under way stay within a browser's six connections to a host. */
const PROBE_TIMEOUT_MS = 2500;

/** The code with which a hub closes a socket to give its reason: room.TurnAway. */
const TURNED_AWAY = 4000;

interface Listener<Message> {
  opened?(): void;
  received(message: Message): void;
  lost(): void;
}

/** What a hub's room adds to a line. */
export interface Route {
  protocols: string[];
  /** Called when a socket ends before it has opened, or with a reason when the hub turns the page away. */
  refused(reason?: string): void;
}

/** A WebSocket of JSON messages that notices silence, and reconnects until it is closed. */
export class Line<Message> {
  private socket: WebSocket | undefined;
  /** When silence began, by the wall clock, because the monotonic one stops while a phone sleeps. */
  private heard = 0;
  private ticked = 0;
  private closed = false;
  private readonly ticker = setInterval(() => this.tick(), PROBE_EVERY_MS);

  constructor(
    private readonly listener: Listener<Message>,
    private readonly route?: Route,
  ) {
    // A page kept in the back-and-forward cache would hold its socket, and seem to be there still.
    addEventListener("pagehide", () => this.lose());
    this.open();
  }

  /** Reports whether the message could be handed to the network. */
  send(message: object): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  close() {
    this.closed = true;
    clearInterval(this.ticker);
    this.drop();
  }

  private healthy() {
    return this.socket !== undefined && Date.now() - this.heard < DOUBT_MS;
  }

  private tick() {
    // Silence as of the tick before: if the page itself was held up, its messages may still be in the queue.
    if (this.ticked - this.heard > SILENCE_MS - PROBE_EVERY_MS) this.lose();
    this.ticked = Date.now();
    if (this.healthy()) return;
    // Browsers delay a WebSocket by seconds after several have failed, so a plain request finds the way first.
    fetch(siteUrl("ping"), { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
      (response) => response.ok && this.open(),
      () => {},
    );
  }

  private open() {
    if (this.healthy() || this.closed) return;
    this.lose();
    const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")), this.route?.protocols);
    this.socket = socket;
    this.heard = Date.now() + OPENING_MS;
    socket.onopen = () => {
      socket.onclose = ({ code, reason }) => {
        this.lose();
        if (code === TURNED_AWAY) this.route?.refused(reason);
      };
      this.heard = Date.now() + OPENING_MS;
      this.listener.opened?.();
    };
    socket.onmessage = (event) => {
      this.heard = Date.now();
      this.listener.received(JSON.parse(event.data));
    };
    socket.onclose = () => {
      this.lose();
      this.route?.refused();
    };
  }

  private lose() {
    if (!this.socket) return;
    this.drop();
    this.listener.lost();
  }

  private drop() {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }
}
