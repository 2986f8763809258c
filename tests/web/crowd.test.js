// Many people at one address, under default settings. One real browser shows what a visit asks for,
// and the rest repeat that, since a machine cannot draw so many games.

import assert from "node:assert/strict";
import http from "node:http";
import test from "node:test";
import { openBrowser, press, startServer } from "./rig.js";

/** The default of max_clients_per_address. */
const CLIENTS_PER_ADDRESS = 32;
const CONNECTIONS_PER_BROWSER = 6;
const UPGRADE = { Connection: "Upgrade", Upgrade: "websocket", "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "A".repeat(22) + "==" };

/** @typedef {{url: string, method: string, headers: Record<string, string>, body?: string | null}} Asked */

/**
 * Gives the status of the reply, once all of it has come. A WebSocket stays open for the test.
 * @param {import("./rig.js").Scope} scope
 * @param {http.Agent | false} agent
 * @param {Asked} asked
 * @returns {Promise<number | undefined>}
 */
function send(scope, agent, { url, method, headers, body }) {
  return new Promise((resolve, reject) => {
    http.request(url, { agent, method, headers })
      .on("response", (reply) => reply.on("end", () => resolve(reply.statusCode)).resume())
      .on("upgrade", (reply, socket) => (scope.after(() => socket.destroy()), resolve(reply.statusCode)))
      .on("error", reject)
      .end(body);
  });
}

test("a class at one address signs in, opens the front page and plays, all at once", async (t) => {
  const server = await startServer(t, ["--password=sesame"]);
  const context = await openBrowser(t);
  const page = await context.newPage();
  /** @type {Promise<Asked>[]} */
  const seen = [];
  page.on("request", (request) => {
    if (!request.url().startsWith(server.url)) return;
    seen.push(request.allHeaders().then((headers) => ({ url: request.url(), method: request.method(), headers, body: request.postData() })));
  });
  await page.goto(server.url);
  await page.getByLabel("Password").fill("sesame");
  await press(page, "Enter");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await server.hasClients("main", 1);
  const requests = await Promise.all(seen);
  await page.close();
  assert.ok(requests.some(({ url }) => url.endsWith("/kirkwood.wasm")));

  const visits = Array.from({ length: CLIENTS_PER_ADDRESS }, async () => {
    const agent = new http.Agent({ keepAlive: true, maxSockets: CONNECTIONS_PER_BROWSER });
    t.after(() => agent.destroy());
    const statuses = await Promise.all(requests.map((asked) => send(t, agent, asked)));
    return [...statuses, await send(t, false, { url: `${server.url}ws`, method: "GET", headers: UPGRADE })];
  });
  t.diagnostic(`a visit makes ${requests.length + 1} requests`);
  assert.deepEqual(new Set((await Promise.all(visits)).flat()), new Set([101, 200, 303]));
});
