import { useState } from "preact/hooks";
import { inField, useShortcuts, useWindow } from "../shell/hooks";
import { useWords } from "../shell/words";
import type { Study } from "./study";
import type { Intent, View } from "./view";

export function useKeys(study: Study, view: View) {
  const keys: Record<string, Intent> = {
    ArrowLeft: { action: "step", number: -1 },
    ArrowRight: { action: "step", number: 1 },
    ArrowUp: { action: "switch", number: -1 },
    ArrowDown: { action: "switch", number: 1 },
    Home: { action: "go", number: 0 },
    End: { action: "go", number: view.length },
    Escape: { action: "rejoin" },
    j: { action: "mistake" },
  };
  useShortcuts((event) => {
    const intent = keys[event.key];
    // On the board itself, Escape puts a piece down.
    if (!intent || view.setup || (event.key === "Escape" && document.querySelector(".piece.chosen"))) return;
    event.preventDefault();
    void study.send(intent);
  });
}

/** Opens whatever is dropped or pasted on the page. The answer says whether a file is being held over it. */
export function useImport(open: (name: string, content: Blob) => void): boolean {
  const { t } = useWords();
  const [hovering, setHovering] = useState(false);

  function take(event: Event, data: DataTransfer | null) {
    const file = data?.files[0];
    const text = inField(event) ? "" : data?.getData("text/plain").trim();
    if (!file && !text) return;
    event.preventDefault();
    open(file?.name ?? t("study.pasted"), file ?? new Blob([text ?? ""]));
  }

  useWindow("paste", (event) => take(event, event.clipboardData));
  useWindow("dragover", (event) => {
    event.preventDefault();
    setHovering(event.dataTransfer?.types.includes("Files") ?? false);
  });
  useWindow("dragleave", (event) => event.relatedTarget || setHovering(false));
  useWindow("drop", (event) => {
    setHovering(false);
    take(event, event.dataTransfer);
  });
  return hovering;
}
