import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { readStored, writeStored } from "./storage";
import type { Catalogues, Language, Words } from "./words";

/** The values that each preference takes. The first is its default. */
export const CHOICES = {
  language: ["auto", "en", "zh-Hans", "zh-Hant", "vi"],
  theme: ["auto", "light", "dark"],
  pieces: ["traditional", "pictorial"],
  opponent: ["black", "blue"],
  notation: ["auto", "chinese", "wxf", "iccs", "vietnamese"],
  numbers: ["on", "off"],
  sound: ["on", "off"],
} as const;

export type Prefs = { [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };
type Notation = Exclude<Prefs["notation"], "auto">;

/** What the server tells a page before it draws. */
export interface Setup {
  /** Whether the page belongs to the program's own user, and not to a visitor. */
  local: boolean;
  /** Whether a hub serves the page. */
  hub: boolean;
  /** The address of the start page, for a user who has come from there. */
  home?: string;
  version: string;
  /** The language to use until one is chosen. */
  language: Language;
  prefs?: Record<string, unknown>;
  problem?: string;
  /** The clocks that a hub's front page offers, as MIN+SEC, and the one chosen at first. */
  clocks?: string[];
  usual_clock?: string;
  words: Catalogues;
}

export function loadPrefs(setup: Setup): Prefs {
  const saved: Record<string, unknown> = setup.local ? (setup.prefs ?? {}) : readStored("prefs");
  const entries = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((value) => value === saved[name]) ?? values[0],
  ]);
  return Object.fromEntries(entries);
}

/** The first preference that has an invalid value in the settings file. */
export function invalidPref({ prefs = {} }: Setup): { key: string; values: string } | undefined {
  const found = Object.entries(CHOICES).find(
    ([name, values]) => prefs[name] && !values.some((value) => value === prefs[name]),
  );
  return found && { key: found[0], values: found[1].join(", ") };
}

let saving: Promise<string> = Promise.resolve("");

/**
 * Stores changed preferences, and resolves to the reason if that fails. The local page's port changes with every
 * run, and its storage with it, so there the program keeps them. Saves are queued, so the last choice wins.
 */
export function savePrefs(setup: Setup, changed: Partial<Prefs>, { t }: Words): Promise<string> {
  if (!setup.local) {
    const stored = writeStored("prefs", { ...readStored("prefs"), ...changed });
    return Promise.resolve(stored ? "" : t("page.prefs_unstored"));
  }
  saving = saving
    .then(() => fetch("prefs", { method: "PATCH", body: JSON.stringify(changed), keepalive: true }))
    .then((response) => (response.ok ? response.text() : t("page.prefs_unsaved")))
    .catch(() => t("page.prefs_unsaved"));
  return saving;
}

interface Page {
  setup: Setup;
  prefs: Prefs;
  /** The notation in force: the one chosen, or the usual one for the language. */
  notation: Notation;
  /** Why preferences could not be read or stored, if they could not. */
  problem: string;
  /** Whether the duel whose start page has led here has stopped. */
  stopped: boolean;
  change(prefs: Partial<Prefs>): void;
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error("usePage needs a page made by startPage");
  return page;
}
