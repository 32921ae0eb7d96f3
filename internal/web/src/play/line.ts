/** The program sends something twice a second, so a longer silence means a dead connection. */
const SILENCE_MS = 3000;
/** Opening a socket takes several round trips. */
const OPENING_MS = 6000;
const PROBE_EVERY_MS = 500;
const PROBE_TIMEOUT_MS = 2500;

interface Listener<Message> {
  opened(): void;
  received(message: Message): void;
  lost(): void;
}

/** A WebSocket of JSON messages that notices silence, and reconnects until it is closed. */
export class Line<Message> {
  private socket: WebSocket | undefined;
  private deadline = 0;
  private closed = false;
  private readonly ticker = setInterval(() => this.tick(), PROBE_EVERY_MS);

  constructor(private readonly listener: Listener<Message>) {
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

  private tick() {
    // The wall clock, because the monotonic one stops while a phone sleeps.
    if (this.socket && Date.now() > this.deadline) this.lose();
    if (this.socket) return;
    // Browsers delay a WebSocket by seconds after several have failed, so a plain request finds the way first.
    fetch("ping", { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).then(
      (response) => response.ok && this.open(),
      () => {},
    );
  }

  private open() {
    if (this.socket || this.closed) return;
    const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
    this.socket = socket;
    this.deadline = Date.now() + OPENING_MS;
    socket.onopen = () => {
      this.deadline = Date.now() + OPENING_MS;
      this.listener.opened();
    };
    socket.onmessage = (event) => {
      this.deadline = Date.now() + SILENCE_MS;
      this.listener.received(JSON.parse(event.data));
    };
    socket.onclose = () => this.lose();
  }

  private lose() {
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
