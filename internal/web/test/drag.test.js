import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { dragHandlers } from "../src/board/drag";
import { FRAME } from "../src/board/geometry";

globalThis.HTMLButtonElement = class {};

/** A board drawn at half size, with the point a9 at the window's origin and a step of 50 pixels. */
function newBoard({ draggable = true } = {}) {
  const box = { left: FRAME.x / 2, top: FRAME.y / 2, width: FRAME.width / 2, height: FRAME.height / 2 };
  const currentTarget = { getBoundingClientRect: () => box, setPointerCapture() {} };
  const board = { log: [], drag: undefined };
  const gestures = {
    press(point) {
      board.log.push(`press ${point}`);
      return draggable;
    },
    tap: (point) => board.log.push(`tap ${point}`),
    drop: (from, to) => board.log.push(`drop ${from} ${to}`),
    cancel: () => board.log.push("cancel"),
  };
  const handlers = dragHandlers("red", gestures, { current: undefined }, (drag) => {
    board.drag = drag;
  });
  board.fire = (name, clientX, clientY, more) => {
    const event = { currentTarget, clientX, clientY, isPrimary: true, button: 0, pointerId: 1, preventDefault() {} };
    handlers[`on${name}`]({ ...event, ...more });
  };
  return board;
}

test("a press that barely moves is a tap", () => {
  const board = newBoard();
  board.fire("PointerDown", 0, 0);
  board.fire("PointerMove", 6, 0);
  equal(board.drag, undefined);
  board.fire("PointerUp", 6, 0);
  deepEqual(board.log, ["press a9", "tap a9"]);
});

test("a drag follows the pointer, and drops on a point or off the board", () => {
  for (const [x, drop] of [
    [100, "drop a9 c9"],
    [0, "drop a9 a9"],
    [-200, "drop a9 undefined"],
  ]) {
    const board = newBoard();
    board.fire("PointerDown", 0, 0);
    board.fire("PointerMove", 25, 0);
    equal(Math.round(board.drag.coords.x), 50);
    board.fire("PointerUp", x, 0);
    deepEqual(board.log, ["press a9", drop]);
    equal(board.drag, undefined);
  }
});

test("a piece that may not be picked up is not dragged", () => {
  const board = newBoard({ draggable: false });
  board.fire("PointerDown", 0, 0);
  board.fire("PointerMove", 100, 0);
  board.fire("PointerUp", 100, 0);
  deepEqual(board.log, ["press a9"]);
});

test("a second finger and a long touch leave the drag alone, and the right button cancels it", () => {
  const board = newBoard();
  board.fire("PointerDown", 0, 0);
  board.fire("PointerMove", 100, 0);
  board.fire("PointerDown", 50, 50, { isPrimary: false, pointerId: 2 });
  board.fire("PointerUp", 50, 50, { isPrimary: false, pointerId: 2 });
  board.fire("ContextMenu", 100, 0);
  equal(board.drag.from, "a9");
  board.fire("ContextMenu", 100, 0, { button: 2 });
  board.fire("PointerUp", 100, 0);
  deepEqual(board.log, ["press a9", "cancel"]);
});

test("a long touch that is reported as the right button leaves the drag alone", () => {
  const board = newBoard();
  board.fire("PointerDown", 0, 0, { pointerType: "touch" });
  board.fire("ContextMenu", 0, 0, { button: 2 });
  board.fire("PointerMove", 100, 0);
  board.fire("PointerUp", 100, 0);
  deepEqual(board.log, ["press a9", "drop a9 c9"]);
});
