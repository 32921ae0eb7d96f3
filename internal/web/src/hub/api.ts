// The hub's routes and their JSON, which internal/net/hubapi/protocol.go documents.
import { siteUrl } from "../shell/site";
import { readStored, writeStored } from "../shell/storage";

export type Game = "xiangqi" | "tetris";
export const GAMES: Game[] = ["xiangqi", "tetris"];

export interface Player {
  id: string;
  name: string;
  rating?: number;
  provisional?: boolean;
  games?: number;
}

/** The fields that the pages use of both games' terms. */
export interface Terms {
  ask?: boolean;
  fen?: string;
  base_ms?: number;
  increment_ms?: number;
  mode?: string;
  rounds?: number;
  ticks?: number;
  garbage?: number;
  messiness?: number;
  gravity?: number;
  allspin?: boolean;
  handicap?: { seat: number; rows: number };
  players?: number;
}

export interface Room {
  id: string;
  game: Game;
  terms: Terms;
  listed: boolean;
  rated: boolean;
  opened: string;
  host: Player;
  guest?: Player;
  /** All who have a seat, in a room for three or more. */
  players?: Player[];
  /** The code of the tournament that the game belongs to. */
  tournament?: string;
}

export interface TournamentSummary {
  code: string;
  name: string;
  game: Game;
  terms: Terms;
  state: "open" | "playing" | "finished";
  players: number;
  created: string;
}

export interface Entry {
  room: Room;
  seat: "host" | "guest" | "spectator";
  yours?: boolean;
  pass?: string;
  code?: string;
  watch_code?: string;
}

export interface Finished {
  id: string;
  game: Game;
  ended: string;
  rated: boolean;
  host: Player;
  guest: Player;
  winner: "host" | "guest" | "draw" | "none";
  reason: string;
  wins?: { host: number; guest: number };
  /** The players of a match of three or more, the best first. */
  places?: (Player & { place: number })[];
}

export interface Pool {
  game: Game;
  time?: string;
  waiting: number;
}

export interface Listing {
  challenges: Room[];
  live: Room[];
  finished: Finished[];
  pools: Pool[];
  tournaments: TournamentSummary[];
  leaders: Partial<Record<Game, Player[]>>;
  you?: { id: string; name: string; ratings: Partial<Record<Game, Player>>; rooms: Room[]; finished: Finished[] };
}

export interface Enter {
  code?: string;
  room?: string;
  watch?: boolean;
  look?: boolean;
}

const TIMEOUT_MS = 8000;

/** Why a request failed: one of the hub's reasons, or "offline" if no hub answered. */
export class Refusal extends Error {
  constructor(readonly reason: string) {
    super(reason);
  }

  /** Whether the same request would be refused again. */
  get final() {
    return !["offline", "unavailable", "too-fast"].includes(this.reason);
  }
}

export const asRefusal = (error: unknown) => (error instanceof Refusal ? error : new Refusal("offline"));

/** Gets one of the API's routes, or posts a body to it. */
export async function request<Answer>(route: string, body?: object): Promise<Answer> {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(siteUrl(`api/${route}`), { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.reason ?? "offline");
  return answer;
}

export const fetchAbout = () => request<{ name: string; operator?: boolean }>("hub");
export const signIn = (name: string) => request<unknown>("session", { name });
export const enter = (body: Enter) => request<Entry>("enter", body);
export const pair = (time: string) => request<Entry>("pair", { game: "xiangqi", time });
export const pairTetris = () => request<Entry>("pair", { game: "tetris" });
export const open = (terms: Terms, listed: boolean, game: Game = "xiangqi") =>
  request<Entry>("open", { game, terms, listed, reuse: true });
export const cancel = (room: Room) => request<unknown>("cancel", { room: room.id });

export const roomUrl = (room: Pick<Room, "id">) => siteUrl(`rooms/${encodeURIComponent(room.id)}/`);
export const recordUrl = (game: Finished) => siteUrl(`api/games/${encodeURIComponent(game.id)}`);

/** The hub's answer that let a tab into a room, and the request that repeats it. */
export interface Admission {
  entry: Entry;
  again: Enter;
}

export function admissionOf(entry: Entry, code?: string): Admission {
  const watch = entry.seat === "spectator";
  return { entry, again: watch && code ? { code, watch } : { room: entry.room.id, watch } };
}

// It is stored for each tab, so that one browser can both play and watch a game.
export const saveAdmission = (admission: Admission) =>
  writeStored(`place.${admission.entry.room.id}`, admission, "sessionStorage");

export function savedAdmission(room: string): Admission | undefined {
  const { entry, again } = readStored<Admission>(`place.${room}`, "sessionStorage");
  return entry && again && { entry, again };
}
