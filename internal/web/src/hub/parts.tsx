// The small pieces that a hub's pages and the start page share.

import type { ComponentChildren } from "preact";
import { Diagram } from "../board/Diagram";
import { GeneralIcon } from "../board/Piece";
import { placementOf } from "../board/position";
import { playerUrl } from "../people/api";
import { HomeLink } from "../shell/home";
import { NameField } from "../shell/JoinFields";
import { useWords } from "../shell/words";
import { Blocks } from "../wells/Blocks";
import type { Game, Player, Room } from "./api";
import { ratingText, termsText } from "./text";
import type { Visitor } from "./visitor";

const SCENE = placementOf("9/9/9/9/9/9/9/1CN1C1N2/9/R1BAKABR1 w");
const STACK = [
  "........................",
  "..........TTT...........",
  "I..........T........L...",
  "I..OO............SS.L..J",
  "IZZOOJ.......ZZ.SSOOLL.J",
  "I.ZZSJJJ.LtttJZZ.TOO.SJJ",
  "JJJ.SSOO.L.t.J.OOTT..SS.",
  "..J..SOO.LL.JJ.OOT.IIIIS",
];

/** A picture of the game, for the top of a card. */
export function Banner({ game }: { game: Game }) {
  return (
    <div class={`banner ${game}`} aria-hidden="true">
      {game === "xiangqi" ? <Diagram placement={SCENE} crop={["a0", "i2"]} title="" /> : <Blocks rows={STACK} />}
    </div>
  );
}

interface OneCardProps {
  game?: Game;
  header: ComponentChildren;
  children: ComponentChildren;
}

/** A page that is one card, with the way home under it. */
export function OneCard({ game = "xiangqi", header, children }: OneCardProps) {
  return (
    <div class="front card-page">
      {header}
      <main>
        <section class="start card">
          <Banner game={game} />
          {children}
        </section>
        <HomeLink />
      </main>
    </div>
  );
}

export function GameIcon({ game }: { game: Game }) {
  return (
    <span class={`game-icon ${game}`} aria-hidden="true">
      {game === "xiangqi" ? <GeneralIcon side="red" /> : <Blocks rows={[".T.", "TTT"]} />}
    </span>
  );
}

/** A name that leads to its player's page. A bot has none. */
export function PlayerLink({ player: { id, name } }: { player: Player }) {
  if (!id) return <bdi>{name}</bdi>;
  return (
    <a class="player-link" href={playerUrl(id)}>
      <bdi>{name}</bdi>
    </a>
  );
}

function Name({ player }: { player: Player }) {
  return (
    <span class="named">
      <PlayerLink player={player} />
      {player.rating ? <span class="rating quiet"> {ratingText(player)}</span> : null}
    </span>
  );
}

/** A group's players, in a line. */
export function Names({ players }: { players: Player[] }) {
  return <bdi>{players.map(({ name }) => name).join(" · ")}</bdi>;
}

/** The players of a room, or its host while the other seat is free, and then its terms. */
export function RoomText({ room }: { room: Room }) {
  const words = useWords();
  const { host, players } = room;
  const guest = players ? undefined : room.guest;
  return (
    <>
      <p class="players">
        {players ? <Names players={players} /> : <Name player={host} />}
        {guest && <span class="quiet"> {words.t("well.against")} </span>}
        {guest && <Name player={guest} />}
      </p>
      <p class="quiet">{termsText(words, room)}</p>
    </>
  );
}

export function VisitorName({ visitor: { field, name, fixed, rename } }: { visitor: Visitor }) {
  return (
    <NameField inputRef={field} value={name} readOnly={fixed} onInput={(event) => rename(event.currentTarget.value)} />
  );
}
