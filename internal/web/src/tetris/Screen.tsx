import { useLayoutEffect, useRef } from "preact/hooks";
import { inField, useWindowEvent } from "../shell/hooks";
import { usePage } from "../shell/prefs";
import { useWords } from "../shell/words";
import { type Controls, controlOf } from "./controls";
import type { Game } from "./game";
import { Gamepads } from "./gamepad";
import type { InputMapper } from "./input";
import { Painter } from "./painter";
import { isRunning } from "./scene";
import { notesOf, play } from "./sounds";

/** Firefox's quick find opens at these, and would take the keyboard in the middle of a game. */
const QUICK_FIND_KEYS = ["/", "'"];

const covered = () => document.querySelector("dialog") !== null;

/** Calls back with an element's size in device pixels, which also changes with the zoom and the screen. */
function followSize(element: Element, resize: (width: number, height: number) => void): () => void {
  const observer = new ResizeObserver(([entry]) => {
    if (!entry) return;
    const { width, height } = entry.contentRect;
    const [exact] = entry.devicePixelContentBoxSize ?? [];
    const rounded = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)] as const;
    // An emulated screen reports its exact size in CSS pixels.
    if (exact && Math.abs(exact.inlineSize - rounded[0]) <= 1) resize(exact.inlineSize, exact.blockSize);
    else resize(...rounded);
  });
  try {
    observer.observe(element, { box: "device-pixel-content-box" });
  } catch {
    observer.observe(element);
  }
  return () => observer.disconnect();
}

function useKeyboard(game: Game, mapper: InputMapper, { keys }: Controls) {
  useWindowEvent("keydown", (event) => {
    if (inField(event) || covered()) return;
    const control = controlOf(keys, event.code);
    // Ctrl may be a control of its own. Otherwise a chord is the browser's.
    const ctrlPlays = controlOf(keys, "ControlLeft") ?? controlOf(keys, "ControlRight");
    const chord = event.metaKey || (event.ctrlKey && !ctrlPlays);
    if (control && !chord) {
      event.preventDefault();
      if (!event.repeat) mapper.press(event.code, control);
    } else if (event.code === "Escape" && game.state.scene?.can.pause) {
      game.ask({ do: "pause", on: !game.state.scene.paused });
    } else if (QUICK_FIND_KEYS.includes(event.key) && !chord) {
      event.preventDefault();
    }
  });
  useWindowEvent("keyup", (event) => {
    // The release of Space would press a button that has just taken the focus.
    if (controlOf(keys, event.code) && !inField(event) && !covered()) event.preventDefault();
    mapper.release(event.code);
    // On a Mac, no other key's release is reported while Command is down.
    if (event.key === "Meta") mapper.releaseAll();
  });
  useWindowEvent("blur", () => mapper.releaseAll());
}

/** The canvas, and all that happens once a frame. */
export function Screen({ game, mapper, controls }: { game: Game; mapper: InputMapper; controls: Controls }) {
  const { t } = useWords();
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter>(undefined);
  const latest = useRef({ controls, volume: 0 });
  latest.current = { controls, volume: usePage().prefs.sound === "on" ? controls.volume : 0 };
  useKeyboard(game, mapper, controls);

  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    const own = new Painter(canvas.current);
    painter.current = own;
    const gamepads = new Gamepads();
    let request = 0;

    function button(key: string, down: boolean) {
      const control = controlOf(latest.current.controls.keys, key);
      if (!down) mapper.release(key);
      else if (control && !covered()) mapper.press(key, control);
    }

    function frame(now: number) {
      request = requestAnimationFrame(frame);
      gamepads.poll(button);
      const { scene } = game.state;
      if (scene && isRunning(scene)) {
        if (scene.can.pause && covered()) game.ask({ do: "pause", on: true });
        else game.tick();
      }
      own.paint(game.draw(), now);
    }

    function hide() {
      mapper.releaseAll();
      game.ask({ do: "hide", on: document.hidden });
    }

    game.onPicture = (before, picture) => play(notesOf(before, picture), latest.current.volume);
    document.addEventListener("visibilitychange", hide);
    request = requestAnimationFrame(frame);
    const stopFollowing = followSize(canvas.current, (width, height) => own.resize(width, height));
    return () => {
      document.removeEventListener("visibilitychange", hide);
      cancelAnimationFrame(request);
      stopFollowing();
    };
  }, [game, mapper]);

  const { palette, effects } = controls;
  useLayoutEffect(() => {
    const reduced = matchMedia("(prefers-reduced-motion: reduce)").matches;
    painter.current?.restyle({ palette, t, motion: effects === "auto" ? !reduced : effects === "on" });
  }, [game, palette, effects, t]);

  return <canvas ref={canvas} role="img" aria-label={t("arcade.wells")} />;
}
