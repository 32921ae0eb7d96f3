import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "./Dialog";
import { Help } from "./Help";
import { IconButton } from "./Icon";
import { usePage } from "./prefs";
import { Settings } from "./Settings";
import { useWords } from "./words";

interface Props {
  /** The keys of Help's paragraphs about this page. */
  usage: readonly string[];
  /** More buttons, after the usual ones. */
  children?: ComponentChildren;
}

/** The name of the program, with mute, Settings, Help and About. */
export function Header({ usage, children }: Props) {
  const { t } = useWords();
  const { prefs, change } = usePage();
  const [open, setOpen] = useState<"settings" | "help" | "about">();
  const muted = prefs.sound === "off";
  return (
    <header class="header">
      <h1>
        <img src="assets/icon.svg" alt="" />
        {t("page.title")}
      </h1>
      <IconButton
        icon={muted ? "muted" : "sound"}
        label={t("page.mute")}
        aria-pressed={muted}
        onClick={() => change({ sound: muted ? "on" : "off" })}
      />
      <IconButton icon="settings" label={t("page.dialog_settings")} onClick={() => setOpen("settings")} />
      <IconButton icon="help" label={t("page.dialog_help")} onClick={() => setOpen("help")} />
      <IconButton icon="about" label={t("page.dialog_about")} onClick={() => setOpen("about")} />
      {children}
      {open && (
        <Dialog title={t(`page.dialog_${open}`)} wide={open === "help"} onClose={() => setOpen(undefined)}>
          {open === "settings" && <Settings />}
          {open === "help" && <Help usage={usage} />}
          {open === "about" && <About />}
        </Dialog>
      )}
    </header>
  );
}

function About() {
  const { t } = useWords();
  const { setup } = usePage();
  return (
    <>
      <p>{t("page.about_text")}</p>
      {!setup.local && <p>{t("page.about_visitor")}</p>}
      <p class="quiet">{t("page.about_version", { version: setup.version })}</p>
      <p>
        <a href="assets/notices.txt" target="_blank" rel="noreferrer">
          {t("page.about_notices")}
        </a>
      </p>
    </>
  );
}
