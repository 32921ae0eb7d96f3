import { useEffect, useRef } from "preact/hooks";
import { GeneralIcon } from "../board/Piece";
import { SIDES, type Side } from "../board/position";
import { Button } from "../shell/buttons";
import { CopyField } from "../shell/CopyField";
import { useEarlySound } from "../shell/sound";
import { useWords } from "../shell/words";
import { Invitation, InvitationNotes } from "./Invitation";
import type { Act, Invite, View } from "./view";

const FIRST_MOVE_ICONS = { me: ["red"], random: SIDES, opponent: ["black"] } as const;

const generals = (sides: readonly Side[]) => sides.map((side) => <GeneralIcon key={side} side={side} />);

/** The overlay before a game: the host's invitation, then the question of who goes first. */
export function Pregame({ view, act }: { view: View; act: Act }) {
  if (view.phase === "waiting" && view.tournament) return <Called />;
  const waiting = view.phase === "waiting" && view.role === "host";
  if (waiting && (view.invite?.link || view.invite?.lead)) return <Waiting invite={view.invite} />;
  if (waiting && view.on_hub) return <Seeking act={act} />;
  if (view.can.includes("first")) return <FirstMoveChoice act={act} />;
  return null;
}

function Waiting({ invite }: { invite: Invite }) {
  const { t } = useWords();
  useEarlySound();
  return (
    <div class="veil waiting">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: on a small screen it must scroll by keyboard */}
      <section class="card sheet" tabIndex={0} aria-label={t("page.invite")}>
        <h2>{t(invite.listed ? "page.posted" : "page.invite")}</h2>
        {invite.hint && (
          <p class="hint" role="status">
            {invite.hint}
          </p>
        )}
        <Invitation link={invite.link} command={invite.command} lead={invite.lead ?? ""} />
        {!invite.lead && invite.code && (
          <dl class="quiet">
            <dt>{t("page.code")}</dt>
            <dd class="code">{invite.code}</dd>
          </dl>
        )}
        <InvitationNotes notes={invite.notes} />
        {invite.others && (
          <details>
            <summary class="quiet">{t("page.invite_others")}</summary>
            {invite.others.map(({ label, text }) => (
              <CopyField key={label} label={label} text={text} />
            ))}
          </details>
        )}
      </section>
    </div>
  );
}

function Seeking({ act }: { act: Act }) {
  const { t } = useWords();
  useEarlySound();
  return (
    <div class="veil">
      <section class="card sheet entry-card seeking">
        <div class="samples">{generals(SIDES)} </div>
        <h2>{t("page.seeking")}</h2>
        <p class="quiet">{t("page.seeking_text")}</p>
        <Button name="cancel" onClick={() => act("leave")} label="page.cancel" />
      </section>
    </div>
  );
}

function Called() {
  const { t } = useWords();
  useEarlySound();
  return (
    <div class="veil">
      <section class="card sheet entry-card called">
        <div class="samples">{generals(SIDES)} </div>
        <h2>{t("page.called")}</h2>
        <p class="quiet">{t("page.called_text")}</p>
      </section>
    </div>
  );
}

function FirstMoveChoice({ act }: { act: Act }) {
  const { t } = useWords();
  const first = useRef<HTMLButtonElement>(null);
  useEffect(() => first.current?.focus(), []);
  return (
    <div class="veil">
      <section class="card sheet">
        <h2>{t("page.who_first")}</h2>
        <p class="quiet">{t("page.who_first_text")}</p>
        <div class="choices">
          {Object.entries(FIRST_MOVE_ICONS).map(([choice, sides], index) => (
            <button
              key={choice}
              ref={index === 0 ? first : undefined}
              type="button"
              name={choice}
              onClick={() => act("first", choice)}
            >
              <span>{generals(sides)}</span>
              {t(`page.first_${choice}`)}
            </button>
          ))}
        </div>
      </section>
    </div>
  );
}
