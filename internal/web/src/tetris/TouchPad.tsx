import type { TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";
import { useWords } from "../shell/words";
import type { Move } from "./controls";
import type { InputMapper } from "./input";

/** Line drawings on a grid of 24. */
const SIGNS: Record<Move, string> = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  soft_drop: "M5 9l7 7 7-7",
  hard_drop: "M12 3v13M6.5 11l5.5 5.5 5.5-5.5M5 20.5h14",
  clockwise: "M19.5 12a7.5 7.5 0 1 1-2.6-5.7L19.5 8.5M19.5 4v4.5H15",
  anticlockwise: "M4.5 12a7.5 7.5 0 1 0 2.6-5.7L4.5 8.5M4.5 4v4.5H9",
  flip: "M6 19v-8a6 6 0 0 1 12 0v8M14 15l4 4 4-4",
  hold: "M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5",
};

const THUMBS: Record<string, Move[]> = {
  left: ["hard_drop", "left", "right", "soft_drop"],
  right: ["hold", "flip", "anticlockwise", "clockwise"],
};

/** A thumb may slide among these. Sliding onto any other would be an accident. */
const SLIDES: (string | undefined)[] = ["left", "right", "soft_drop"];

type Touch = TargetedPointerEvent<HTMLElement>;

const moveUnder = ({ clientX, clientY }: Touch) =>
  document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-move]")?.dataset.move as Move | undefined;

/** Safari would answer a quick or a long touch with its magnifier, and other browsers with a menu. */
const keepFromBrowser = (event: Event) => event.cancelable && event.preventDefault();

/** Buttons for two thumbs. They act on the way down, and repeat as keys do. */
export function TouchPad({ mapper }: { mapper: InputMapper }) {
  const { t } = useWords();
  const finger = (event: Touch) => `finger${event.pointerId}`;
  // By finger. The style :active would follow only one of them, and would not slide.
  const [held, setHeld] = useState<Record<string, Move>>({});

  function press(event: Touch, move: Move) {
    if (mapper.heldBy(finger(event)) === move) return;
    mapper.press(finger(event), move);
    setHeld((others) => ({ ...others, [finger(event)]: move }));
  }

  function lift(event: Touch) {
    mapper.release(finger(event));
    setHeld(({ [finger(event)]: _lifted, ...others }) => others);
  }

  function onPointerDown(event: Touch) {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    const move = moveUnder(event);
    if (move) press(event, move);
  }

  function onPointerMove(event: Touch) {
    const move = SLIDES.includes(mapper.heldBy(finger(event))) && moveUnder(event);
    if (move && SLIDES.includes(move)) press(event, move);
  }

  const listeners = {
    onPointerDown,
    onPointerMove,
    onPointerUp: lift,
    onPointerCancel: lift,
    onTouchStart: keepFromBrowser,
    onContextMenu: keepFromBrowser,
  };
  const classOf = (move: Move) => (Object.values(held).includes(move) ? "pressed" : undefined);

  return Object.entries(THUMBS).map(([thumb, moves], index) => (
    <section key={thumb} class={`thumb ${thumb}`} aria-label={`${t("arcade.touch")} ${index + 1}`} {...listeners}>
      {moves.map((move) => (
        <div key={move} class={classOf(move)} data-move={move} role="img" aria-label={t(`well.control.${move}`)}>
          <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d={SIGNS[move]} />
          </svg>
        </div>
      ))}
    </section>
  ));
}
