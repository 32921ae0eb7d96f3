import { useState } from "preact/hooks";
import { useWords } from "../shell/words";
import { asRefusal } from "./api";
import { refusalText } from "./visitor";

/** Runs one request at a time, and words its refusal. */
export function useAction() {
  const words = useWords();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function run(action: () => Promise<unknown>) {
    if (busy) return;
    setBusy(true);
    setProblem(undefined);
    await action().catch((error) => setProblem(refusalText(words, asRefusal(error))));
    setBusy(false);
  }

  return { run, problem };
}
