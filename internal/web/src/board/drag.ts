import type { TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { FRAME, pointNear, type Spot } from "./geometry";
import type { Point, Side } from "./position";

/** How far, in drawing units, a press must travel to become a drag. */
const SLACK = 14;

interface Drag {
  from: Point;
  spot: Spot;
}

interface Gestures {
  /** A point was pressed. The answer says whether the piece there may be dragged. */
  press(point: Point): boolean;
  /** A piece was let go where it was picked up, without a drag. */
  tap(point: Point): void;
  /** A dragged piece was let go, on a point or off the board. */
  drop(from: Point, to: Point | undefined): void;
  cancel(): void;
}

type Event = TargetedPointerEvent<HTMLElement>;

function spotUnder(event: Event): Spot {
  const box = event.currentTarget.getBoundingClientRect();
  return {
    x: FRAME.x + ((event.clientX - box.left) / box.width) * FRAME.width,
    y: FRAME.y + ((event.clientY - box.top) / box.height) * FRAME.height,
  };
}

/** Turns the mouse, pen and touch events of a board's element into gestures. */
export function useDrag(bottom: Side, gestures: Gestures) {
  const [drag, setDrag] = useState<Drag>();
  const held = useRef<{ pointer: number; from: Point; start: Spot; dragged: boolean }>(undefined);

  function release() {
    held.current = undefined;
    setDrag(undefined);
  }

  const handlers = {
    onPointerDown(event: Event) {
      // Only a screen reader's made-up press lands on a point's button, and its click follows.
      if (!event.isPrimary || event.button !== 0 || event.target instanceof HTMLButtonElement) return;
      const start = spotUnder(event);
      const from = pointNear(start, bottom);
      if (!from || !gestures.press(from)) return;
      held.current = { pointer: event.pointerId, from, start, dragged: false };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event: Event) {
      const hold = held.current;
      if (hold?.pointer !== event.pointerId) return;
      const spot = spotUnder(event);
      hold.dragged ||= Math.hypot(spot.x - hold.start.x, spot.y - hold.start.y) > SLACK;
      if (hold.dragged) setDrag({ from: hold.from, spot });
    },
    onPointerUp(event: Event) {
      const hold = held.current;
      if (hold?.pointer !== event.pointerId) return;
      release();
      if (hold.dragged) gestures.drop(hold.from, pointNear(spotUnder(event), bottom));
      else gestures.tap(hold.from);
    },
    // Chromium would take a quick drag for a fling, and the next tap for the end of that.
    onTouchMove(event: TouchEvent) {
      if (held.current && event.cancelable && event.touches.length === 1) event.preventDefault();
    },
    onPointerCancel: release,
    onContextMenu(event: MouseEvent) {
      event.preventDefault();
      // A long touch also asks for the menu, and must not drop the piece under the finger.
      if (event.button !== 2) return;
      release();
      gestures.cancel();
    },
  };
  return { drag, handlers };
}
