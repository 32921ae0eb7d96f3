import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { Icon, IconButton } from "./buttons";
import { ConfirmButton, Dialog } from "./Dialog";
import { Help } from "./Help";
import { useHome } from "./home";
import { usePage } from "./prefs";
import { Settings } from "./Settings";
import { siteUrl } from "./site";
import { useWords } from "./words";

/** A button that a hub adds to the header of a game's page, which knows nothing of hubs. */
export const HeaderButton = createContext<ComponentChildren>(null);

interface Props {
  /** The default is the game's name. */
  title?: string;
  /** Set on the page to which the others' names lead back. */
  atHome?: boolean;
  /** The keys of Help's paragraphs about this page. A page with none has no Help. */
  usage?: readonly string[];
  /** Set on a page that makes no sound. */
  silent?: boolean;
  /** Another game's Settings and Help, in place of Xiangqi's. One that is left out has no button. */
  panels?: { settings?: ComponentChildren; help?: ComponentChildren };
  /** More buttons, after the usual ones. */
  children?: ComponentChildren;
}

/** The page's name, which leads home, with mute, Settings, Help and About. */
export function Header({ title, atHome, usage, silent, panels, children }: Props) {
  const { t } = useWords();
  const { prefs, change } = usePage();
  const home = useHome();
  const [open, setOpen] = useState<"settings" | "help" | "about">();
  const added = useContext(HeaderButton);
  const muted = prefs.sound === "off";
  const { settings, help } = panels ?? { settings: <Settings />, help: usage && <Help usage={usage} /> };
  const name = (
    <>
      <img src={siteUrl("assets/icon.svg")} alt="" />
      <span>{title ?? t("page.title")}</span>
    </>
  );
  return (
    <header class="header">
      <h1>
        {home && !atHome ? (
          <a href={home.url} title={home.label}>
            <Icon name="previous" />
            {name}
          </a>
        ) : (
          name
        )}
      </h1>
      {added}
      {!silent && (
        <IconButton
          icon={muted ? "muted" : "sound"}
          label="page.mute"
          aria-pressed={muted}
          onClick={() => change({ sound: muted ? "on" : "off" })}
        />
      )}
      {settings && <IconButton icon="settings" label="page.dialog_settings" onClick={() => setOpen("settings")} />}
      {help && <IconButton icon="help" label="page.dialog_help" onClick={() => setOpen("help")} />}
      <IconButton icon="about" label="page.dialog_about" onClick={() => setOpen("about")} />
      {children}
      {open && (
        <Dialog title={t(`page.dialog_${open}`)} wide={open === "help"} onClose={() => setOpen(undefined)}>
          {open === "settings" && settings}
          {open === "help" && help}
          {open === "about" && <About />}
        </Dialog>
      )}
    </header>
  );
}

interface LeaveProps {
  name: "leave" | "quit";
  /** A catalogue's key. */
  label: string;
  /** What to ask first, if anything would be lost. */
  question?: string;
  onLeave(): void;
}

/** The header's last button, which ends what the page shows. */
export function LeaveButton({ name, label, question = "", onLeave }: LeaveProps) {
  const { t } = useWords();
  return (
    <ConfirmButton name={name} class="leave" title={t(label)} text={question} onConfirm={onLeave}>
      <Icon name="leave" />
      <span>{t(label)}</span>
    </ConfirmButton>
  );
}

function About() {
  const { t } = useWords();
  const { setup } = usePage();
  return (
    <>
      <p>{t("page.about_text")}</p>
      {!setup.local && <p>{t(setup.hub ? "page.about_hub" : "page.about_visitor")}</p>}
      <p class="quiet">{t("page.about_version", { version: setup.version })}</p>
      <p>
        <a href={siteUrl("assets/notices.txt")} target="_blank" rel="noreferrer">
          {t("page.about_notices")}
        </a>
      </p>
    </>
  );
}
