import type { TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Coords, FRAME, pointNear } from "./geometry";
import type { Point, Side } from "./position";

/** How far, in drawing units, a press must travel to become a drag. */
const DRAG_THRESHOLD = 14;

interface Drag {
  from: Point;
  coords: Coords;
}

interface Gestures {
  /** A point was pressed. Reports whether the piece there may be dragged. */
  press(point: Point): boolean;
  /** A piece was let go where it was picked up, without a drag. */
  tap(point: Point): void;
  /** A dragged piece was let go, on a point or off the board. */
  drop(from: Point, to: Point | undefined): void;
  cancel(): void;
}

type BoardEvent = TargetedPointerEvent<HTMLElement>;

function coordsUnder(event: BoardEvent): Coords {
  const box = event.currentTarget.getBoundingClientRect();
  return {
    x: FRAME.x + ((event.clientX - box.left) / box.width) * FRAME.width,
    y: FRAME.y + ((event.clientY - box.top) / box.height) * FRAME.height,
  };
}

interface Press {
  pointer: number;
  from: Point;
  start: Coords;
  dragged: boolean;
  byTouch: boolean;
}

/** Turns the mouse, pen and touch events of a board's element into gestures. `pressed` keeps the state between them. */
export function dragHandlers(
  bottom: Side,
  gestures: Gestures,
  pressed: { current?: Press },
  setDrag: (drag?: Drag) => void,
) {
  function release() {
    pressed.current = undefined;
    setDrag(undefined);
  }

  return {
    onPointerDown(event: BoardEvent) {
      // Only a screen reader presses a point's button. The click that follows handles that.
      if (!event.isPrimary || event.button !== 0 || event.target instanceof HTMLButtonElement) return;
      const start = coordsUnder(event);
      const from = pointNear(start, bottom);
      if (!from) return;
      const draggable = gestures.press(from);
      if (!draggable) return;
      const byTouch = event.pointerType === "touch";
      pressed.current = { pointer: event.pointerId, from, start, dragged: false, byTouch };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event: BoardEvent) {
      const press = pressed.current;
      if (press?.pointer !== event.pointerId) return;
      const coords = coordsUnder(event);
      press.dragged ||= Math.hypot(coords.x - press.start.x, coords.y - press.start.y) > DRAG_THRESHOLD;
      if (press.dragged) setDrag({ from: press.from, coords });
    },
    onPointerUp(event: BoardEvent) {
      const press = pressed.current;
      if (press?.pointer !== event.pointerId) return;
      release();
      if (press.dragged) gestures.drop(press.from, pointNear(coordsUnder(event), bottom));
      else gestures.tap(press.from);
    },
    // Otherwise Chromium treats a quick drag as a fling, and swallows the next tap to stop it.
    onTouchMove(event: TouchEvent) {
      if (pressed.current && event.cancelable && event.touches.length === 1) event.preventDefault();
    },
    onPointerCancel: release,
    onContextMenu(event: MouseEvent) {
      event.preventDefault();
      // A long touch also asks for the menu, with whichever button, and must not drop the piece under the finger.
      if (event.button !== 2 || pressed.current?.byTouch) return;
      release();
      gestures.cancel();
    },
  };
}

export function useDrag(bottom: Side, gestures: Gestures) {
  const [drag, setDrag] = useState<Drag>();
  const pressed = useRef<Press>(undefined);
  return { drag, handlers: dragHandlers(bottom, gestures, pressed, setDrag) };
}
