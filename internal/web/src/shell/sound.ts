import { useEffect } from "preact/hooks";
import { usePage } from "./prefs";

let audio: AudioContext | undefined;
let touched = false;

/** Browsers allow sound only once the site has been touched, and a sleeping phone suspends it again. */
function resumeAudio() {
  audio ??= new AudioContext();
  // Safari refuses while something else has the sound, such as a call. The next touch tries again.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    touched = true;
    resumeAudio();
  });
}

/** Starts the audio with no gesture, for a player who only waits. A click on the previous page may allow that. */
export const useEarlySound = () => useEffect(resumeAudio, []);

/** The audio, once it may be used. Sounds that are not allowed yet would pile up, and all come at the first touch. */
export const allowedAudio = () => (touched || audio?.state === "running" ? audio : undefined);

/** A gain that starts at once and dies away. */
function envelope(context: AudioContext, start: number, volume: number, seconds: number): GainNode {
  const node = context.createGain();
  node.gain.setValueAtTime(0, start);
  node.gain.linearRampToValueAtTime(volume, start + 0.002);
  node.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
  node.connect(context.destination);
  return node;
}

function tone(context: AudioContext, delay: number, hertz: number, volume: number, seconds: number) {
  const start = context.currentTime + delay;
  const oscillator = context.createOscillator();
  oscillator.frequency.value = hertz;
  oscillator.connect(envelope(context, start, volume, seconds));
  oscillator.start(start);
  oscillator.stop(start + seconds);
}

/** Wood on wood: a click of noise, the ring of the piece, and the thud of the board. */
function knock(context: AudioContext, delay: number, hertz: number, volume: number) {
  const start = context.currentTime + delay;
  const noise = context.createBufferSource();
  noise.buffer = context.createBuffer(1, Math.round(context.sampleRate / 25), context.sampleRate);
  const samples = noise.buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: 3 * hertz, Q: 1.2 });
  noise.connect(filter).connect(envelope(context, start, volume, 0.04));
  noise.start(start);
  tone(context, delay, hertz, 0.45 * volume, 0.07);
  tone(context, delay, 2.3 * hertz, 0.2 * volume, 0.04);
  tone(context, delay, 0.28 * hertz, 0.5 * volume, 0.1);
}

function chime(context: AudioContext, delay: number, notes: number[]) {
  for (const [index, hertz] of notes.entries()) {
    tone(context, delay + 0.11 * index, hertz, 0.13, 0.7);
    tone(context, delay + 0.11 * index, 2.76 * hertz, 0.025, 0.25);
  }
}

const SOUNDS = {
  move: (context: AudioContext) => knock(context, 0, 680, 0.6),
  capture(context: AudioContext) {
    knock(context, 0, 1050, 0.6);
    knock(context, 0.06, 620, 0.7);
  },
  check: (context: AudioContext) => chime(context, 0.09, [988, 1319]),
  refused: (context: AudioContext) => tone(context, 0, 170, 0.3, 0.16),
  notice: (context: AudioContext) => chime(context, 0, [784]),
  hurry: (context: AudioContext) => chime(context, 0, [1175, 1175, 1175]),
  start: (context: AudioContext) => chime(context, 0, [523, 784]),
  end: (context: AudioContext) => chime(context, 0.15, [880, 784, 659, 523]),
};

export type Sound = keyof typeof SOUNDS;

/** Returns a function that plays a sound, unless the player has muted the page. */
export function useSound(): (sound: Sound) => void {
  const { prefs } = usePage();
  return (sound) => {
    const context = allowedAudio();
    if (prefs.sound === "on" && context) SOUNDS[sound](context);
  };
}
