import type { ComponentChildren } from "preact";
import { SignOutButton } from "../people/Account";
import { CodeFirst, NEEDS_CODE } from "../people/SignIn";
import { Button } from "../shell/buttons";
import { CopyField } from "../shell/CopyField";
import { Alert } from "../shell/notices";
import { useWords } from "../shell/words";
import { type Entry, enter, type Game, type Refusal, type Room, roomUrl } from "./api";
import { HubHeader } from "./HubHeader";
import { commandFor } from "./invite";
import { OneCard, RoomText, VisitorName } from "./parts";
import { refusalText, useVisitor } from "./visitor";

/** A hub's page that is one card: an invitation, or a refusal. */
export function CardPage(props: { game?: Game; children: ComponentChildren }) {
  return <OneCard header={<HubHeader />} {...props} />;
}

export function RefusalPage({ refusal, game }: { refusal: Refusal; game?: Game }) {
  const words = useWords();
  const title = NEEDS_CODE.get(refusal.reason);
  if (title) return <CodeFirst title={title} />;
  return (
    <CardPage game={game}>
      <Alert text={refusalText(words, refusal)} />
      {refusal.reason === "banned" && <SignOutButton />}
    </CardPage>
  );
}

/** Offers the seat that a lookup of the room has found, if it is still free. A public room needs no code. */
export function Invited({ entry, code }: { entry: Entry; code?: string }) {
  const forSeat = entry.seat !== "spectator";
  if (forSeat && entry.yours) return <OwnRoom room={entry.room} />;
  if (forSeat && entry.room.guest) return <SeatTaken room={entry.room} />;
  return <Offer entry={entry} code={code} />;
}

function Summary({ title, room }: { title: string; room: Room }) {
  return (
    <>
      <h2>{title}</h2>
      <div class="summary">
        <RoomText room={room} />
      </div>
    </>
  );
}

function OwnRoom({ room }: { room: Room }) {
  const { t } = useWords();
  return (
    <CardPage game={room.game}>
      <Summary title={t("front.your_room")} room={room} />
      <a class="button primary" href={roomUrl(room)}>
        {t("front.return")}
      </a>
    </CardPage>
  );
}

function SeatTaken({ room }: { room: Room }) {
  const { t } = useWords();
  const visitor = useVisitor();
  return (
    <CardPage game={room.game}>
      <Summary title={t("front.seat_taken")} room={room} />
      <Alert text={room.listed ? visitor.problem?.text : t("front.refused.full")} />
      {room.listed && <Button name="watch" class="primary" onClick={() => visitor.watch(room)} label="page.watch" />}
    </CardPage>
  );
}

function Offer({ entry: { room, seat }, code }: { entry: Entry; code: string | undefined }) {
  const { t } = useWords();
  const visitor = useVisitor();
  const watch = seat === "spectator";

  function onSubmit(event: Event) {
    event.preventDefault();
    const go = watch ? visitor.join : visitor.sit;
    void go(() => enter(code ? { code, watch } : { room: room.id, watch }), code);
  }

  return (
    <CardPage game={room.game}>
      <form class="invited" onSubmit={onSubmit}>
        <Summary
          title={t(watch ? "front.invited_to_watch" : "front.invited", { game: t(`link.game.${room.game}`) })}
          room={room}
        />
        {!watch && <VisitorName visitor={visitor} />}
        <Alert text={visitor.problem?.text} />
        <Button type="submit" name="join" class="primary" label={watch ? "page.watch" : "page.take_seat"} />
        <CopyField label={t("page.invite_command")} text={commandFor(watch ? "watch" : "join", room, code)} />
      </form>
    </CardPage>
  );
}
