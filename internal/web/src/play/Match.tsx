import { useState } from "preact/hooks";
import { opposite } from "../board/position";
import { IconButton } from "../shell/buttons";
import { Header, LeaveButton } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { usePage } from "../shell/prefs";
import { joinDetails } from "../shell/util";
import { useWords } from "../shell/words";
import { useAnnouncements } from "./announcements";
import { Chat } from "./Chat";
import type { Flip } from "./flip";
import { InviteButton } from "./Invitation";
import { MatchBoard } from "./MatchBoard";
import { MoveList } from "./MoveList";
import { Panel } from "./Panel";
import { PlayerBar } from "./PlayerBar";
import type { Seat } from "./seat";
import { type Act, positionKey, timeControlText, type View } from "./view";

export const USAGE = ["page.use_moving", "page.use_premove", "page.use_typing", "page.use_keys", "page.use_leaving"];

interface Props {
  seat: Seat;
  view: View;
  flip: Flip;
  onRecap(): void;
}

/** The whole page of a match, in any role. */
export function Match({ seat, view, flip, onRecap }: Props) {
  const { t } = useWords();
  const { setup } = usePage();
  const { move, online, since } = seat;
  const { notice, spoken } = useAnnouncements(view, seat.refusal);
  const [browsing, setBrowsing] = useState<{ position: string; count: number }>();

  // The board returns to the live position when the game moves on.
  const position = positionKey(view);
  const shown = browsing?.position === position ? browsing.count : view.moves.length;
  const bottom = flip.bottom(view.bottom);
  const offline = t(setup.local ? "page.not_answering" : "page.reconnecting");
  const lastStatus = view.closed && !view.result ? t("page.table_closed") : view.status;
  const status = online || view.closed ? lastStatus : offline;
  const social = view.role !== "hotseat" && !view.computer;

  useTitle(`${status} · ${t("page.title")}`);

  function cancel() {
    setBrowsing(undefined);
    if (seat.premove) act("premove", "");
  }

  const act: Act = (action, text) => {
    // A hint is drawn on the present position.
    if (action === "hint") setBrowsing(undefined);
    return seat.act(action, text);
  };

  return (
    <div class={`match stage spreads ${social ? "flanked" : ""}`}>
      <Header usage={USAGE}>
        {online && (
          <LeaveButton name="leave" label="page.leave" question={view.leave_question} onLeave={() => act("leave")} />
        )}
      </Header>
      <main>
        <PlayerBar view={view} side={opposite(bottom)} place="top" since={since} />
        <MatchBoard
          view={view}
          shown={shown}
          tried={seat.tried}
          premove={seat.premove}
          bottom={bottom}
          notice={notice}
          act={act}
          onMove={move}
          onCancel={cancel}
        />
        <PlayerBar view={view} side={bottom} place="bottom" since={since} />
        <Panel seat={{ ...seat, act }} view={view} status={status} bottom={bottom} onRecap={onRecap} />
        <MoveList moves={view.moves} shown={shown} onShow={(count) => setBrowsing({ position, count })}>
          {flip.button}
          <IconButton
            icon="download"
            label={view.game > 1 ? "page.download_match" : "page.download"}
            disabled={view.game <= 1 && view.moves.length === 0}
            onClick={seat.download}
          />
        </MoveList>
        {social && (
          <div class="aside">
            <Audience view={view} />
            {view.invite?.link && view.phase !== "waiting" && !view.closed && (
              <div class="audience card">
                <InviteButton
                  name="way-back"
                  title={t("page.way_back")}
                  text={t("page.way_back_text")}
                  link={view.invite.link}
                  command={view.invite.command}
                />
              </div>
            )}
            <Chat view={view} unanswered={seat.unanswered} act={act} />
          </div>
        )}
        <div class="spoken announcements" aria-live="polite">
          {spoken.map(({ id, text }) => (
            <p key={id}>{text}</p>
          ))}
        </div>
      </main>
    </div>
  );
}

/** The time control, the path, the number of spectators, and the host's button to invite more. */
function Audience({ view: { clock, invite, spectators, closed, rated, path } }: { view: View }) {
  const { t } = useWords();
  return (
    <div class="audience card">
      <p>
        <span>{joinDetails([timeControlText(t, clock ?? {}), rated && t("page.rated"), path])}</span>
        {spectators > 0 && <span class="watching quiet">{t("page.watching", { count: spectators })}</span>}
      </p>
      {(invite?.watch_link || invite?.watch_code) && !closed && (
        <InviteButton
          name="spectators"
          icon="eye"
          title={t("page.invite_spectators")}
          text={t("page.spectators_text")}
          link={invite.watch_link}
          command={invite.watch_command}
        />
      )}
    </div>
  );
}
