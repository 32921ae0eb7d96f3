import "./browser";
import { deepEqual, equal, rejects } from "node:assert/strict";
import { test } from "node:test";
import { admissionOf, asRefusal, fetchAbout } from "../src/hub/api";
import { commandFor, inviteLink, roomCodeIn } from "../src/hub/invite";
import { clockText, leaver, ratingText, scoreText, termsOf, termsText } from "../src/hub/text";
import { words } from "./fixtures";

const room = { id: "a1", game: "tetris", terms: { mode: "versus", rounds: 3 } };

test("a room's code is found after a chat program has changed it", () => {
  for (const text of [
    inviteLink("HUB-K7Q-M2X-PD4"),
    commandFor("join", room, "HUB-K7Q-M2X-PD4"),
    "HUB–K7Q–M2X–PD4",
    "HUB-K7Q\u200b-M2X-PD4",
    "来HUB-K7Q-M2X-PD4吧",
  ]) {
    equal(roomCodeIn(text), "HUB-K7Q-M2X-PD4", text);
  }
});

test("links and commands keep the hub's path prefix", () => {
  equal(inviteLink("a b"), "https://duel.test/club/join#a%20b");
  equal(commandFor("watch", room), "duel tetris watch --hub https://duel.test/club --room a1");
});

test("a clock is written as it was read", () => {
  deepEqual(termsOf("10+5"), { base_ms: 600_000, increment_ms: 5000 });
  deepEqual(["0.5+0", "10+5", "∞"].map(termsOf).map(clockText), ["0.5+0", "10+5", undefined]);
});

test("terms break only between details", () => {
  equal(termsText(words, room), "link.game.tetris · well.mode.versus · well.first_to\u00a03");
});

test("an uncertain rating has a question mark", () => {
  deepEqual([{}, { rating: 1500 }, { rating: 1500, provisional: true }].map(ratingText), ["", "1500", "1500?"]);
});

test("a Tetris match is scored in rounds, and names who left", () => {
  equal(scoreText({ game: "xiangqi", winner: "guest" }), "0–1");
  equal(scoreText({ game: "tetris", winner: "host", wins: { host: 3, guest: 1 } }), "3–1");
  equal(scoreText({ game: "tetris", winner: "host" }), "–");
  equal(leaver({ game: "tetris", reason: "left", winner: "host", host: "Ann", guest: "Bo" }), "Bo");
});

test("only a spectator needs the code to come in again", () => {
  deepEqual(admissionOf({ room, seat: "spectator" }, "CODE").again, { code: "CODE", watch: true });
  deepEqual(admissionOf({ room, seat: "guest" }, "CODE").again, { room: "a1", watch: false });
});

test("a hub's refusal is final, and a proxy's error page is not", async () => {
  globalThis.fetch = async () => Response.json({ reason: "gone" }, { status: 404 });
  await rejects(fetchAbout(), { reason: "gone", final: true });
  globalThis.fetch = async () => new Response("Bad Gateway", { status: 502 });
  const refusal = await fetchAbout().catch(asRefusal);
  equal(refusal.final, false);
});
