// What the hub sends to a spectator of Tetris: tetrisroom.frame, which is documented in Go.

export interface Side {
  name: string;
  wins: number;
  ready: boolean;
  gone: boolean;
  rows: string[];
  topped_out: boolean;
  hold: string;
  hold_spent: boolean;
  next: string;
  garbage: number;
  garbage_ready: number;
  score: number;
  lines: number;
  level: number;
  clear?: { lines: number; spin: boolean; mini: boolean; perfect: boolean; back_to_back: boolean; combo: number };
}

export interface Frame {
  phase: "waiting" | "countdown" | "playing" | "stalled" | "round-over" | "over";
  mode: string;
  round: number;
  rounds: number;
  seconds: number;
  countdown: number;
  winner: "host" | "guest" | "draw" | "none" | "";
  reason: string;
  sides: [Side, Side];
  last: boolean;
}
