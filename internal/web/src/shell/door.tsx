// What a host's door and a hub's have in common: a name and a code.
import type { Ref, TargetedInputEvent } from "preact";
import { useWords } from "./words";

const MAX_NAME = 32;
/** A whole link or command may be pasted for a code. */
const MAX_PASTE = 300;

interface Naming {
  inputRef?: Ref<HTMLInputElement>;
  value?: string;
  defaultValue?: string;
  onInput?(event: TargetedInputEvent<HTMLInputElement>): void;
}

export function NameField({ inputRef, ...attributes }: Naming) {
  const { t } = useWords();
  return (
    <label class="field">
      <span class="quiet">{t("page.your_name")}</span>
      <input ref={inputRef} name="name" maxLength={MAX_NAME} autocomplete="nickname" {...attributes} />
    </label>
  );
}

export function CodeField({ label, code }: { label: string; code: string | undefined }) {
  return (
    <label class="field">
      <span class="quiet">{label}</span>
      <input
        name="code"
        placeholder="XXX-XXX-XXX"
        maxLength={MAX_PASTE}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        defaultValue={code}
      />
    </label>
  );
}

/** The code in a typed code, a link or a command, without the punctuation that a message may have stuck to it. */
export function codeIn(text: string): string {
  const plain = text.normalize("NFKC");
  const code = /--code[= ]+(\S+)/.exec(plain)?.[1] ?? plain.replace(/^.*#|^\s*duel +join /s, "");
  try {
    return lettersOf(decodeURIComponent(code));
  } catch {
    return lettersOf(code);
  }
}

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}-]/gu, "");
