// One player in every tab, and on another device.

import assert from "node:assert/strict";
import test from "node:test";
import { openBrowser, picture, press, shows, startServer, until, visit } from "./rig.js";

/** @import { BrowserContext, Page } from "playwright-core" */

const QUIET = ["--mode=field", "--asteroids=0"];
const TINY = { viewport: { width: 320, height: 200 } };
/** The bytes 0 to 31, as a token and as a code. */
const TOKEN = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f\n";
const CODE = "000G-40R4-0M30-E209-185G-R38E-1W81-24GK-2GAH-C5RR-34D1-P70X-3RFV-XFQP";

/** @type {(page: Page, name: string) => Promise<string | null>} */
const kept = (page, name) => page.evaluate((key) => localStorage.getItem(`kirkwood.${key}`), name);

/** @param {Awaited<ReturnType<typeof startServer>>} server */
function playerIds(server) {
  const ids = server.admin("players").players.map((player) => player.player_id);
  for (const id of ids) assert.match(id, /^[0-9a-f]{20}$/);
  return ids;
}

/** @type {(context: BrowserContext, url: string, name: string) => Promise<void>} */
async function keepToken(context, url, name) {
  const page = await visit(context, url);
  await page.evaluate(([key, token]) => localStorage.setItem(`kirkwood.${key}`, token), [name, TOKEN]);
  await page.close();
}

test("fresh tabs that open at once are ships of one player", async (t) => {
  const server = await startServer(t, QUIET);
  const context = await openBrowser(t, TINY);
  const pages = await Promise.all([1, 2, 3].map(() => context.newPage()));
  // None starts before all have asked for their scripts.
  const held = [];
  await context.route("**/play.js", (route) => held.push(route) === 3 && held.forEach((each) => each.continue()));
  await Promise.all(pages.map((page) => page.goto(`${server.url}play?room=main`)));
  await until("three ships", () => playerIds(server).length === 3);
  const ids = playerIds(server);
  assert.deepEqual(ids, [ids[0], ids[0], ids[0]]);
});

test("a browser that has only a second tab's token keeps it, and is one player from then on", async (t) => {
  const server = await startServer(t, QUIET);
  const context = await openBrowser(t, TINY);
  await keepToken(context, server.url, "token.2");
  const second = await visit(context, server.url);
  await second.evaluate(() => sessionStorage.setItem("kirkwood.tab", "2"));
  await second.goto(`${server.url}play?room=main`);
  await server.hasClients("main", 1);
  await visit(context, `${server.url}play?room=main`);
  await server.hasClients("main", 2);
  const ids = playerIds(server);
  assert.deepEqual(ids, [ids[0], ids[0]]);
  assert.equal(await kept(second, "token.2"), TOKEN);
});

test("a link takes an old token's identity to another browser, which asks first and flies its own ship", async (t) => {
  const server = await startServer(t, QUIET);
  const home = await openBrowser(t, { permissions: ["clipboard-read"] });
  await keepToken(home, server.url, "token.1");
  const first = await visit(home, `${server.url}play`);
  await shows(first, "Main menu");
  await press(first, "ArrowUp ArrowUp Enter ArrowUp Enter");
  await shows(first, "Identity");
  await picture(first, "identity");
  await press(first, "Enter");
  await shows(first, "Your code");
  await picture(first, "identity-code");
  await press(first, "Enter ArrowDown ArrowDown Enter");
  const link = await until("the link", () => first.evaluate(() => navigator.clipboard.readText()));
  assert.equal(link, `${server.url}play#identity=${CODE}`);

  const away = await openBrowser(t);
  const requests = [];
  away.on("request", (request) => requests.push(request.allHeaders().catch(() => request.headers())
    .then((headers) => request.url() + JSON.stringify(headers))));
  const second = await visit(away, link);
  await shows(second, "Change your identity?");
  await picture(second, "identity-question");
  const { entries } = await (await away.newCDPSession(second)).send("Page.getNavigationHistory");
  assert.deepEqual(entries.map((entry) => entry.url), ["about:blank", `${server.url}play`]);
  await press(second, "Enter");
  await shows(second, "Main menu");
  assert.equal(await kept(second, "identities"), null);

  // In a tab that is on the page already, a link loads nothing.
  await second.goto(link.slice(0, -1) + "0");
  await shows(second, "Cannot use that code");
  await press(second, "Enter");
  await second.goto(link);
  await shows(second, "Change your identity?");
  assert.equal(second.url(), `${server.url}play`);
  await press(second, "ArrowDown Enter");
  assert.equal(await until("the save", () => kept(second, "identities")), TOKEN + await kept(second, "token.1"));

  for (const page of [first, second]) await page.goto(`${server.url}play?room=main`);
  await server.hasClients("main", 2);
  const ids = playerIds(server);
  assert.deepEqual(ids, [ids[0], ids[0]]);
  assert.equal((await server.room("main")).players, 2);
  for (const text of [server.log, ...await Promise.all(requests)]) assert.doesNotMatch(text, /40R4|0102030405/);
});

test("a link's code leaves the address although the page cannot load, and is asked about once it can", async (t) => {
  const server = await startServer(t, QUIET);
  const context = await openBrowser(t, TINY);
  await context.route("**/play.js", (route) => route.abort());
  const page = await visit(context, `${server.url}play#identity=${CODE}`);
  await page.getByRole("heading", { name: "Cannot load" }).waitFor();
  assert.equal(await page.evaluate(() => location.hash), "");
  await context.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await shows(page, "Change your identity?");
  assert.equal(page.url(), `${server.url}play`);
});
