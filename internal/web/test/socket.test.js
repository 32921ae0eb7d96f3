import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { duelIsRunning, ReconnectingSocket } from "../src/shell/socket";
import { advance, browser, dispatch } from "./browser";

function connect() {
  const log = [];
  const listener = { received() {}, lost: () => log.push("lost") };
  const route = { protocols: ["duel.1"], refused: (reason) => log.push(`refused ${reason}`) };
  const client = new ReconnectingSocket(listener, route);
  return { client, log, server: browser.sockets[0] };
}

function connectAndHear() {
  const connection = connect();
  connection.server.accept();
  connection.server.reply({});
  return connection;
}

const answerProbes = () => Object.assign(globalThis, { fetch: async () => new Response() });

test("it connects beside the page, and sends only while it is open", () => {
  const { client, server } = connect();
  equal(server.url, "wss://duel.test/club/rooms/a1/socket");
  equal(client.send({ n: 1 }), false);
  server.accept();
  equal(client.send({ n: 2 }), true);
  deepEqual(server.sent, [{ n: 2 }]);
});

test("nobody asks whether duel runs while a socket hears from it", async () => {
  const { client } = connectAndHear();
  const asked = [];
  const answerWith = (status) => async (url) => {
    asked.push(String(url));
    return new Response(null, { status });
  };
  globalThis.fetch = answerWith(410);
  equal(await duelIsRunning(), true);
  deepEqual(asked, []);

  client.close();
  await advance(1000);
  equal(await duelIsRunning(), true);
  equal(asked.length, 1);
  globalThis.fetch = answerWith(403);
  equal(await duelIsRunning(), false);
  globalThis.fetch = () => Promise.reject(new Error("offline"));
  equal(await duelIsRunning(), false);
});

test("heartbeats keep one socket", async () => {
  const { server, log } = connectAndHear();
  answerProbes();
  for (let beat = 0; beat < 20; beat++) {
    await advance(500);
    server.reply({});
  }
  equal(browser.sockets.length, 1);
  deepEqual(log, []);
});

test("a silent socket is replaced after a second if a probe gets through", async () => {
  const { log } = connectAndHear();
  answerProbes();
  await advance(1000);
  equal(browser.sockets.length, 2);
  deepEqual(log, ["lost"]);
});

test("with no network it is lost once, and comes back with the network", async () => {
  const { log } = connectAndHear();
  await advance(2500);
  deepEqual(log, []);
  await advance(5000);
  deepEqual(log, ["lost"]);
  equal(browser.sockets.length, 1);
  answerProbes();
  await advance(500);
  equal(browser.sockets.length, 2);
});

test("a page that was held up reads its messages before it gives up", async () => {
  const { server, log } = connectAndHear();
  browser.now += 60_000;
  await advance(500);
  server.reply({});
  await advance(500);
  deepEqual(log, []);
});

test("a hub's refusal is passed on with its reason, if there is one", () => {
  const { server, log } = connectAndHear();
  server.hangUp(4000, "gone");
  deepEqual(log, ["lost", "refused gone"]);

  const unopened = connect();
  browser.sockets[1].hangUp();
  deepEqual(unopened.log, ["lost", "refused undefined"]);
});

test("a hidden page lets its socket go, and a closed one never reconnects", async () => {
  const { client, log } = connectAndHear();
  dispatch("pagehide");
  deepEqual(log, ["lost"]);
  client.close();
  answerProbes();
  await advance(5000);
  equal(browser.sockets.length, 1);
});
