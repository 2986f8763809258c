// The links that pages make, from behind a mapped port, a proxy and a path.

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import test from "node:test";
import { openBrowser, picture, reservePort, startServer, until, visit } from "./rig.js";

/**
 * Serves that port under /games/, with the browser's Host header.
 * @param {import("./rig.js").Scope} scope
 * @param {number} port
 */
async function proxyFor(scope, port) {
  const strip = (/** @type {string} */ url) => url.replace(/^\/games\//, "/");
  const proxy = http.createServer((request, reply) => {
    if (!request.url.startsWith("/games/")) return reply.writeHead(404).end();
    const options = { port, host: "127.0.0.1", path: strip(request.url), method: request.method, headers: request.headers };
    request.pipe(http.request(options, (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers)))
      .on("error", () => reply.destroy()));
  });
  proxy.on("upgrade", (request, socket) => {
    const server = net.connect(port, "127.0.0.1");
    const fields = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`).join("");
    server.write(`GET ${strip(request.url)} HTTP/1.1\r\n${fields}\r\n`);
    for (const [from, to] of [[server, socket], [socket, server]]) from.on("error", () => to.destroy()).pipe(to);
  });
  scope.after(() => (proxy.close(), proxy.closeAllConnections()));
  await once(proxy.listen(await reservePort(scope), "127.0.0.1"), "listening");
  return `http://127.0.0.1:${proxy.address().port}/games/`;
}

/** @param {import("playwright-core").Page} page */
async function makeRoom(page) {
  await page.locator("#new-room [name=room]").fill("den");
  await page.getByRole("button", { name: "Copy the link" }).click();
  return until("the link", () => page.locator("#link").inputValue());
}

test("under a proxy's path, every link stays under that path, and names the game's port", async (t) => {
  const server = await startServer(t);
  const site = await proxyFor(t, Number(server.port));
  const udp = `udp=${server.udp.split(":")[1]}`;
  const page = await visit(await openBrowser(t), site);
  const link = await makeRoom(page);
  assert.equal(link, `${site}play?lobby=1&room=den&${udp}`);
  await page.getByText("This link works only on this computer").waitFor();
  await picture(page, "local-link");
  assert.equal(page.url(), `${site}?${udp}`);
  const toMain = await page.getByRole("link", { name: "Play", exact: true }).first().getAttribute("href");
  assert.equal(toMain, `${site}play?room=main&${udp}`);
  await page.goto(`${site}play/?room=den`);
  await server.hasClients("den", 1);
  await until("the address", () => page.url().startsWith(`${site}play?room=den`) && page.url().endsWith(udp));
});

test("the link for friends names the public address and port, wherever its page was opened", async (t) => {
  const server = await startServer(t, ["--public-url=https://example.org/games/", "--public-port=9000"]);
  const page = await visit(await openBrowser(t), server.url);
  assert.equal(await makeRoom(page), "https://example.org/games/play?lobby=1&room=den&udp=9000");
  assert.equal(await page.locator("#room-status").innerText(), "");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await server.hasClients("den", 1);
});
