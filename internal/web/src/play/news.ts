import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useExpiry } from "../shell/hooks";
import { useSound } from "../shell/sound";
import { isMyTurn, type View } from "./view";

const REMARK_MS = 4500;

/** A sentence that lies on the river for a moment. */
export interface Remark {
  text: string;
  tone: "refusal" | "notice" | "chat" | "result";
}

/** Turns the changes from one view to the next into sounds, passing remarks, and words for a screen reader. */
export function useNews(view: View, refusal: { text: string } | undefined) {
  const play = useSound();
  const [remark, setRemark] = useState<Remark>();
  const [spoken, setSpoken] = useState<{ id: number; text: string }[]>([]);
  const previous = useRef(view);

  // Each is a new node, so that the same sentence twice is read twice.
  const say = (text: string) => setSpoken((lines) => [...lines.slice(-2), { id: (lines.at(-1)?.id ?? 0) + 1, text }]);

  // Not useEffect, which waits for a frame that a hidden tab does not draw.
  useLayoutEffect(() => {
    const before = previous.current;
    previous.current = view;
    const sentences: string[] = [];
    const sameGame = view.game === before.game;

    const played = sameGame ? view.moves.slice(before.moves.length) : [];
    const last = played.at(-1);
    if (last) {
      play(last.captured ? "capture" : "move");
      if (last.check && !view.result) play("check");
      sentences.push(...played.slice(-2).map((ply) => ply.spoken));
      setRemark(undefined);
    } else if (sameGame && view.moves.length < before.moves.length) {
      play("move");
    }
    if (view.phase !== before.phase && view.phase !== "paused") {
      play(view.phase === "over" ? "end" : "start");
      setRemark(undefined);
    }
    if (view.notice && view.notice.id !== before.notice?.id) {
      // A remark would cover the arrow of a hint.
      setRemark(view.hint ? undefined : { text: view.notice.text, tone: "notice" });
      sentences.push(view.notice.text);
    }
    if (view.offer && view.offer.action !== before.offer?.action) {
      if (!view.offer.mine) play("notice");
      sentences.push(view.offer.text);
    }
    const line = view.chat.at(-1);
    if (line && !line.mine && line.id !== before.chat.at(-1)?.id) {
      play("notice");
      setRemark({ text: `${line.from}: ${line.text}`, tone: "chat" });
    }
    if (view.result && !before.result) {
      setRemark({ text: view.result.text, tone: "result" });
      sentences.push(view.result.text);
    } else if (view.phase !== before.phase || view.link_lost !== before.link_lost || (last && isMyTurn(view))) {
      sentences.push(view.status);
    }
    if (sentences.length > 0) say(sentences.join(" "));
  }, [view]);

  useEffect(() => {
    if (!refusal) return;
    play("refused");
    setRemark({ text: refusal.text, tone: "refusal" });
    say(refusal.text);
  }, [refusal]);

  useExpiry(remark, REMARK_MS, () => setRemark(undefined));

  return { remark, spoken };
}
