import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { CopyField } from "../shell/CopyField";
import { Dialog } from "../shell/Dialog";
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

/** The ways to pass a game on: a QR code and a link for a browser, and a command for duel. */
export function Invitation({ link, command }: { link: string; command: string }) {
  const { t } = useWords();
  return (
    <div class="invitation">
      <QrCode text={link} />
      <CopyField label={t("page.invite_link")} text={link} />
      <CopyField label={t("page.invite_command")} text={command} />
    </div>
  );
}

/** The host's way to pass the link on again, to a guest who is away. */
export function WayBack({ invite }: { invite: Invite }) {
  const { t } = useWords();
  const [showing, setShowing] = useState(false);
  return (
    <div class="audience card">
      <button type="button" name="way-back" onClick={() => setShowing(true)}>
        {t("page.way_back")}
      </button>
      {showing && (
        <Dialog title={t("page.way_back")} onClose={() => setShowing(false)}>
          <p>{t("page.way_back_text")}</p>
          <Invitation link={invite.link} command={invite.command} />
        </Dialog>
      )}
    </div>
  );
}
