import { useEffect, useRef, useState } from "preact/hooks";
import { useSound } from "../shell/sound";

const HURRY_MS = 20_000;
const TENTHS_BELOW_MS = 10_000;

function format(ms: number): string {
  const two = (n: number) => String(Math.floor(n) % 60).padStart(2, "0");
  const seconds = ms / 1000;
  if (ms < TENTHS_BELOW_MS) return `0:${two(seconds)}.${Math.floor(ms / 100) % 10}`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${two(seconds)}`;
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

interface Props {
  /** The time left at the moment `since`, which is a reading of performance.now. */
  ms: number;
  since: number;
  running: boolean;
  mine: boolean;
  label: string;
}

/** One player's clock. It only shows the time: the referee decides when it has run out. */
export function Clock({ ms, since, running, mine, label }: Props) {
  const play = useSound();
  const [, setTicks] = useState(0);
  const left = Math.max(0, running ? ms - (performance.now() - since) : ms);
  const hurry = left < HURRY_MS;

  useEffect(() => {
    if (!running || left === 0) return undefined;
    const unit = left <= TENTHS_BELOW_MS ? 100 : 1000;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), (left % unit) + 1);
    return () => clearTimeout(timer);
  });

  const warned = useRef(hurry);
  useEffect(() => {
    if (hurry && mine && !warned.current) play("hurry");
    warned.current = hurry;
  });

  return (
    <div class={`clock ${running ? "running" : ""} ${hurry ? "hurry" : ""}`} role="timer" aria-label={label}>
      {format(left)}
    </div>
  );
}
