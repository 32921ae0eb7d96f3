import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ANSWER_MS } from "../puzzles/trainer";
import { Button } from "../shell/buttons";
import { useFragment, useTitle } from "../shell/hooks";
import { Connecting, Message } from "../shell/notices";
import { sleep } from "../shell/util";
import { useWords } from "../shell/words";
import { Course } from "./Course";
import { Step } from "./Step";
import { type Ask, type LessonView, placeOf } from "./view";

interface Props {
  ask: Ask;
  /** What there is to do after the last lesson. */
  onwards?: ComponentChildren;
  /** The way back to the page that has led here, if that is not home. */
  back?: ComponentChildren;
}

/** The course, or the step that the address names. */
export function Lessons({ ask, onwards, back }: Props) {
  const { t, language } = useWords();
  const fragment = useFragment();
  const [{ view, refused }, setState] = useState<{ view?: LessonView; refused?: string }>({});
  /** The move that is on its way. */
  const [tried, setTried] = useState<string>();
  /** Counts the requests, so that an answer that has been overtaken is dropped. */
  const latest = useRef(0);
  const place = placeOf(fragment);
  const board = view?.board;

  async function send(tries: string[], move?: string) {
    const ticket = ++latest.current;
    setTried(move);
    const pause = sleep(ANSWER_MS);
    const { value, refused } = await ask({ ...place, tries });
    // If Black answers, the learner's own move stands for a moment first.
    const after = value?.board;
    if (move && after && !after.wrong && after.shown.move !== move) await pause;
    if (ticket !== latest.current) return;
    setState(({ view }) => ({ view: value ?? view, refused }));
    setTried(undefined);
  }

  const isShown = board?.lesson === place.lesson && board.step === place.step;
  useEffect(() => void send(isShown ? board.tries : []), [fragment, language]);
  useEffect(() => void scrollTo(0, 0), [board?.lesson, board?.step]);
  useTitle(`${t("lesson.title")} · ${t("page.title")}`);

  if (!view) {
    if (!refused) return <Connecting />;
    return (
      <Message title={refused}>
        <Button label="lesson.all" onClick={() => location.assign(location.pathname)} />
      </Message>
    );
  }
  const problem = refused ?? view.problem;
  if (!board) return <Course view={view} problem={problem} onwards={onwards} back={back} />;
  return <Step view={view} board={board} tried={tried} problem={problem} onSend={send} />;
}
