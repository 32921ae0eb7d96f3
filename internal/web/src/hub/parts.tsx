// The small pieces that a hub's pages share.
import { Diagram } from "../board/Diagram";
import { PieceIcon } from "../board/Piece";
import { placementOf } from "../board/position";
import { useWords, type Words } from "../shell/words";
import { Blocks } from "../wells/Blocks";
import type { Game, Player, Room, Terms } from "./api";
import type { Visitor } from "./visitor";

const MAX_NAME = 32;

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

/** A strip of the game's own scenery, for the top of a card. */
export function Banner({ game }: { game: Game }) {
  return (
    <div class={`banner ${game}`} aria-hidden="true">
      {game === "xiangqi" ? <Diagram placement={SCENE} crop={["a0", "i2"]} title="" /> : <Blocks rows={STACK} />}
    </div>
  );
}

export function GameIcon({ game }: { game: Game }) {
  return (
    <span class={`game-icon ${game}`} aria-hidden="true">
      {game === "xiangqi" ? <PieceIcon piece={{ side: "red", kind: "general" }} /> : <Blocks rows={[".T.", "TTT"]} />}
    </span>
  );
}

/** A rating as players write it: a question mark says that it is still uncertain. */
export const ratingText = ({ rating, provisional }: Player) => (rating ? `${rating}${provisional ? "?" : ""}` : "");

function Name({ player }: { player: Player }) {
  return (
    <span class="named">
      <bdi>{player.name}</bdi>
      {player.rating ? <span class="rating quiet"> {ratingText(player)}</span> : null}
    </span>
  );
}

/** The players of a room, or its host while the other seat is free. */
export function Players({ room: { host, guest } }: { room: Room }) {
  const { t } = useWords();
  return (
    <p class="players">
      <Name player={host} />
      {guest && <span class="quiet"> {t("well.against")} </span>}
      {guest && <Name player={guest} />}
    </p>
  );
}

const clockText = ({ base_ms, increment_ms = 0 }: Terms) =>
  base_ms ? `${Number((base_ms / 60_000).toFixed(2))}+${increment_ms / 1000}` : undefined;

/** A room's game and terms, in a line. */
export function termsText({ t }: Words, { game, terms, rated }: Room): string {
  const own =
    game === "xiangqi"
      ? [clockText(terms) ?? t("page.untimed"), terms.fen && t("front.from_position")]
      : [
          terms.mode && t(`well.mode.${terms.mode}`),
          (terms.rounds ?? 1) > 1 && t("well.first_to", { count: terms.rounds ?? 1 }),
        ];
  return [t(`link.game.${game}`), ...own, rated && t("page.rated")].filter(Boolean).join(" · ");
}

export function NameField({ visitor }: { visitor: Visitor }) {
  const { t } = useWords();
  return (
    <label class="field">
      <span class="quiet">{t("page.your_name")}</span>
      <input
        ref={visitor.field}
        name="name"
        maxLength={MAX_NAME}
        autocomplete="nickname"
        value={visitor.name}
        onInput={(event) => visitor.rename(event.currentTarget.value)}
      />
    </label>
  );
}
