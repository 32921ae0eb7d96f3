import type { Kind, Point } from "../board/position";

/** A rule shown on a part of the board. Lists are separated by spaces. */
export interface Lesson {
  /** FEN letters, each followed by its point. */
  pieces: string;
  crop: [Point, Point];
  /** Where the piece may go, and where a beginner might think that it can. */
  targets?: string;
  faults?: string;
  check?: Point;
}

export const PIECE_LESSONS: Record<Kind, Lesson> = {
  general: { pieces: "Kd1", crop: ["c0", "g4"], targets: "d0 d2 e1", faults: "c1" },
  advisor: { pieces: "Ae1", crop: ["c0", "g4"], targets: "d0 f0 d2 f2" },
  elephant: { pieces: "Be2 nf3", crop: ["c0", "g4"], targets: "c0 g0 c4", faults: "g4" },
  horse: { pieces: "Ne2 Pe3", crop: ["c0", "g4"], targets: "c1 c3 g1 g3 d0 f0", faults: "d4 f4" },
  chariot: { pieces: "Rb1 pb4", crop: ["a0", "e4"], targets: "a1 c1 d1 e1 b0 b2 b3 b4" },
  cannon: { pieces: "Ca1 Pa3 na4 rd1", crop: ["a0", "e4"], targets: "a0 a2 a4 b1 c1" },
  soldier: { pieces: "Pc5 Pe3", crop: ["a3", "e7"], targets: "b5 d5 c6 e4", faults: "c4 d3" },
};

export const ENDING_LESSONS: Record<string, Lesson> = {
  check: { pieces: "ke9 af9 Re6", crop: ["c5", "g9"], check: "e9", targets: "d9", faults: "e8" },
  mate: { pieces: "ke9 ad9 af9 Ce6 Ce5", crop: ["c5", "g9"], check: "e9", faults: "e8" },
};

export const HINTS = ["chariots", "centre", "pin", "screens", "develop", "soldier", "general", "endgame"];
