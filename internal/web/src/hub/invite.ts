import { siteUrl } from "../shell/site";
import type { Room } from "./api";

/** The hub's address as one word for a shell, which would expand the brackets of an IPv6 address. */
function hubWord() {
  const address = siteUrl().replace(/\/$/, "");
  return /^[\w:/.-]+$/.test(address) ? address : `"${address}"`;
}

export const inviteLink = (code: string) => `${siteUrl("join")}#${encodeURIComponent(code)}`;

/** The command with which duel joins or watches a room. A room in the lobby needs no code. */
export const commandFor = (verb: "join" | "watch", room: Room, code?: string) =>
  `duel ${room.game} ${verb} --hub ${hubWord()} ${code ? `--code ${code}` : `--room ${room.id}`}`;

export const pairCommand = () => `duel tetris pair --hub ${hubWord()}`;
