import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { Icon, type IconName } from "../shell/buttons";
import { CopyField } from "../shell/CopyField";
import { Dialog } from "../shell/Dialog";
import { usePage } from "../shell/prefs";
import { useWords } from "../shell/words";
import type { Invite } from "./view";

function QrCode({ text }: { text: string }) {
  const { t } = useWords();
  const { size, data } = useMemo(() => encode(text, { ecc: "M", border: 4 }), [text]);
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("page.qr")} shape-rendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={modules} fill="#211d1a" />
    </svg>
  );
}

/** An invitation: a command for duel, and a QR code and a link if a browser can come. A lead puts the command first. */
export function Invitation({ link, command, lead: wanted }: Pick<Invite, "link" | "command" | "lead">) {
  const { t } = useWords();
  // A host who has needed no terminal may have a friend who has never seen one, and a link needs nothing installed.
  const { home } = usePage().setup;
  const advice = home && <p class="quiet">{t("page.invite_paste")}</p>;
  const lead = home && link ? undefined : wanted;
  return (
    <div class="invitation">
      {lead && (
        <div class="lead">
          <CopyField label={lead} text={command} />
          {advice}
        </div>
      )}
      {link && <QrCode text={link} />}
      {link && <CopyField label={t("page.invite_link")} text={link} />}
      {!lead && <CopyField label={t("page.invite_command")} text={command} />}
      {!lead && advice}
    </div>
  );
}

/** What a host should know, such as whose servers help. */
export function InvitationNotes({ notes = [] }: { notes: string[] | undefined }) {
  return notes.map((note) => (
    <p key={note} class="quiet invitation-note">
      {note}
    </p>
  ));
}

interface ButtonProps extends Pick<Invite, "link" | "command"> {
  name: string;
  icon?: IconName;
  title: string;
  text: string;
}

/** A button that shows an invitation in a dialog. */
export function InviteButton({ name, icon, title, text, link, command }: ButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" name={name} onClick={() => setOpen(true)}>
        {icon && <Icon name={icon} />}
        {title}
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <p>{text}</p>
          <Invitation link={link} command={command} />
        </Dialog>
      )}
    </>
  );
}
