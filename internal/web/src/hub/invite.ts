import { codeIn } from "../shell/code";
import { siteUrl } from "../shell/site";
import type { Game, Room } from "./api";

/** The hub's address as one word for a shell, which would expand the brackets of an IPv6 address. */
export function hubArgument() {
  const address = siteUrl().replace(/\/$/, "");
  return /^[\w:/.-]+$/.test(address) ? address : `"${address}"`;
}

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Whether the page's own address is one that no other device can use. */
export const onLoopback = () => LOOPBACK.test(location.hostname);

export const inviteLink = (code: string) => `${siteUrl("join")}#${encodeURIComponent(code)}`;

/** The command with which duel joins or watches a room. A room in the lobby needs no code. */
export const commandFor = (verb: "join" | "watch", room: Room, code?: string) =>
  `duel ${room.game} ${verb} --hub ${hubArgument()} ${code ? `--code ${code}` : `--room ${room.id}`}`;

export const tournamentCommand = (game: Game, code: string) =>
  `duel ${game} join --hub ${hubArgument()} --tournament ${code}`;

export const pairCommand = () => `duel tetris pair --hub ${hubArgument()}`;

/** A code that a hub has made. Chinese needs no space beside it, and a chat program may have changed its dashes. */
const HUB_CODE = /(?:^|[^A-Z0-9-])(HUB(?:-[A-Z0-9]{3}){3})(?!-?[A-Z0-9])/i;

/** The code in whatever was pasted, which may have a friend's words around it. */
export function roomCodeIn(text: string): string {
  const plain = text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Dash}/gu, "-");
  const marked = /(?:--code[= ]+|\/(?:join|sign-in)#)([\w%-]+)/.exec(plain)?.[1];
  return HUB_CODE.exec(plain)?.[1] ?? codeIn(marked ?? plain);
}
