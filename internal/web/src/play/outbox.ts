import { readStored, writeStored } from "../shell/storage";
import { randomHex } from "../shell/util";
import type { Action } from "./view";

/** seat.Intent, which is documented in Go. */
export interface Intent {
  id: string;
  action: Action;
  text?: string;
  notation?: string;
  on?: number;
  ply?: number;
  think_ms?: number;
}

/** As many as a seat holds: protocol.MaxOutbox. */
const MAX_INTENTS = 16;

/** Fourteen hex digits, which is the length of ID that a referee stores compactly. */
const ID_BYTES = 7;

/** What the player has asked for and has had no answer to, in order. It outlives a lost connection and a reload. */
export class Outbox {
  private readonly key = `outbox.${location.pathname}${location.hash}`;
  private queue: readonly Intent[];
  /** The IDs that the current connection has sent. */
  private readonly sent = new Set<string>();

  constructor() {
    const { intents } = readStored<{ intents: Intent[] }>(this.key, "sessionStorage");
    // A player who reloads the page no longer means to leave.
    this.queue = Array.isArray(intents) ? intents.filter(({ action }) => action !== "leave") : [];
  }

  get intents(): readonly Intent[] {
    return this.queue;
  }

  find(action: Action): Intent | undefined {
    return this.queue.find((intent) => intent.action === action);
  }

  /** Reports whether there was room. */
  add(intent: Omit<Intent, "id">): boolean {
    if (this.queue.length >= MAX_INTENTS) return false;
    this.save([...this.queue, { ...intent, id: randomHex(ID_BYTES) }]);
    return true;
  }

  remove(id: string): Intent | undefined {
    const intent = this.queue.find((other) => other.id === id);
    this.save(this.queue.filter((other) => other !== intent));
    this.sent.delete(id);
    return intent;
  }

  /** Queues an intent again, when the program took it and then lost it with the connection. */
  restore(intent: Intent) {
    this.save([...this.queue, intent]);
  }

  /** Offers `send` each intent that the current connection has not sent. `send` reports whether it did. */
  flush(send: (intent: Intent) => boolean) {
    for (const intent of this.queue) {
      if (this.sent.has(intent.id)) continue;
      const sent = send(intent);
      if (sent) this.sent.add(intent.id);
    }
  }

  /** Notes that the connection has broken, so that everything goes again on the next. */
  disconnect() {
    this.sent.clear();
  }

  private save(intents: readonly Intent[]) {
    this.queue = intents;
    writeStored(this.key, { intents }, "sessionStorage");
  }
}
