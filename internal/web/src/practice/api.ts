// The routes of what a player does alone: internal/hub/practice.go, and the Go package practice's types.
import { useEffect, useRef, useState } from "preact/hooks";
import { asRefusal, Refusal, request } from "../hub/api";
import { usePolled } from "../hub/polling";
import { refusalText } from "../hub/visitor";
import type { Entry } from "../lessons/view";
import type { PuzzleSet } from "../puzzles/parts";
import { type Reply, useViewerQuery } from "../shell/request";
import { siteUrl } from "../shell/site";
import type { HubRoute } from "../shell/socket";
import { useWords } from "../shell/words";

export interface TriedPuzzle {
  number: number;
  title: string;
  fen: string;
  first: "solved" | "missed";
  status: "solved" | "missed";
  attempts: number;
}

export interface SetReport extends PuzzleSet {
  starter: boolean;
  missed: number;
  tried?: TriedPuzzle[];
}

export interface Report {
  lessons: Entry[];
  sets: SetReport[];
  last?: string;
}

const PROGRESS_MS = 15_000;
const RECHECK_MS = 2000;

/** The sets and lessons, with the visitor's own progress. */
export const useProgress = () => usePolled<Report>(`progress?lang=${useWords().language}`, PROGRESS_MS);

/** Returns a function that posts to a route whose refusals are in words. It waits for the engine, and never throws. */
export function useAsk() {
  const words = useWords();
  const viewer = useViewerQuery();
  return async <Value>(route: string, body: object, query: Record<string, string> = {}): Promise<Reply<Value>> => {
    try {
      const url = siteUrl(`api/${route}?${viewer}&${new URLSearchParams(query)}`);
      const response = await fetch(url, {
        method: "POST",
        body: body instanceof FormData ? body : JSON.stringify(body),
      });
      const answer = await response.json();
      if (!response.ok) throw new Refusal(answer.reason ?? "offline");
      return answer;
    } catch (error) {
      return { refused: refusalText(words, asRefusal(error)) };
    }
  };
}

/** The way to a board that has no room: "computer", or a finished game's ID. */
export function useBoard(board: string): { route?: HubRoute; refusal?: Refusal } {
  const [{ pass, refusal }, setState] = useState<{ pass?: string; refusal?: Refusal }>({});
  const lastCheck = useRef(0);

  // A browser does not say why a socket could not be opened, so the page asks for its pass again.
  function check() {
    if (Date.now() - lastCheck.current < RECHECK_MS) return;
    lastCheck.current = Date.now();
    request<{ pass: string }>("board", { board }).then(setState, (error) => {
      const refusal = asRefusal(error);
      if (refusal.final) setState({ refusal });
      else setTimeout(check, RECHECK_MS);
    });
  }

  useEffect(check, []);
  if (!pass) return { refusal };
  const path = `api/board/${encodeURIComponent(board)}/socket`;
  return { route: { path, protocols: ["duel.1", `pass.${pass}`], refused: check } };
}
