// Results, from a round that people play to the pages and the replay that show it.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { phone } from "./phone.js";
import { CORPUS, openBrowser, picture, press, shows, start, startServer, until, visit } from "./rig.js";

const NAME = "<b>Ann</b> & Co";

/**
 * @param {import("playwright-core").Page} page
 * @param {RegExp} claims
 */
const claimsOfReplay = (page, claims) => until(String(claims), async () => claims.test(await page.textContent("#replay-status")));

test("a round is on the pages while its room plays on, and opens on the player's ship", async (t) => {
  const server = await startServer(t, ["--publish-replays", "--time-limit=8", "--bots=0"]);
  const api = async (/** @type {string} */ route) => (await fetch(`${server.url}api/${route}`)).json();
  const players = [];
  for (const name of ["Bo", NAME]) {
    const context = await openBrowser(t, { viewport: { width: 640, height: 360 }, newcomer: true });
    await context.addInitScript((wanted) => location.pathname === "/play" && localStorage.setItem("kirkwood.name", wanted), name);
    players.push(await visit(context, `${server.url}play?room=main`));
    await server.hasClients("main", players.length);
  }
  start(t, "kirkwood-bots", [server.udp, "--name=Robo"]);
  await until("ratings", async () => (await api("standings")).players.filter(({ rating }) => rating !== null).length === 2);
  await picture(players[1], "results-rating");
  for (const page of players) await page.close();

  const page = await visit(await openBrowser(t, phone(360, 640)), server.url);
  const fits = async (/** @type {string} */ name) => {
    await page.waitForLoadState();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
    await picture(page, `results-${name}`);
  };
  for (const link of ["Rounds", "Records", "Daily challenge", "Standings"]) {
    await page.getByRole("link", { name: link, exact: true }).tap();
    await page.locator("[aria-current]", { hasText: link }).waitFor();
    await fits(link);
  }
  assert.match(await page.getByRole("row", { name: "Robo" }).innerText(), /Robo bot\s+–/);
  await page.getByRole("link", { name: NAME }).tap();
  await page.getByRole("heading", { name: NAME, exact: true }).waitFor();
  await fits("player");

  assert.match(await page.getByRole("link", { name: "Best moment" }).first().getAttribute("href"), /watch\?replay=round-.*&highlight=1$/);
  await page.getByRole("link", { name: "Watch" }).first().tap();
  const { signing_key } = await (await fetch(`http://${server.operator}/status`)).json();
  await claimsOfReplay(page, new RegExp(`verified, stock rules · signed by ${signing_key.slice(0, 8)} · flown by a person`));
  await picture(page, "results-viewer");
  assert.equal(new URL(page.url()).searchParams.get("seat"), "1");
  await press(page, "End"); // She joined after the round began.
  await until("the paused moment", () => /tick=\d+&seat=1$/.test(page.url()));
});

test("the daily challenge's link gives an attempt of one's own, also after a reload", async (t) => {
  const server = await startServer(t, ["--publish-replays"]);
  const { level_name } = await (await fetch(`${server.url}api/daily`)).json();
  const page = await visit(await openBrowser(t), `${server.url}daily`);
  await page.getByRole("link", { name: "Play" }).click();
  await shows(page, level_name);
  await page.reload();
  await shows(page, level_name);
  const [player, ...others] = server.admin("players").players;
  assert.deepEqual([player.room, others], [`daily:${player.player_id}`, []]);
});

test("the viewer owns up to modified rules, and to damage that was never played", async (t) => {
  const server = await startServer(t, ["--publish-replays"]);
  fs.copyFileSync(`${CORPUS}/carnage.kwr`, `${server.folder}/modified.kwr`);
  const bytes = fs.readFileSync(`${CORPUS}/level-01.kwr`);
  bytes[bytes.length >> 1] ^= 0xff;
  fs.writeFileSync(`${server.folder}/flipped.kwr`, bytes);
  const context = await openBrowser(t);
  const page = await visit(context, `${server.url}watch?replay=modified.kwr&tick=60`);
  await claimsOfReplay(page, /verified, MODIFIED RULES · unsigned · flown by a (bot|program)/);
  await picture(page, "results-modified");
  await page.goto(`${server.url}watch?replay=flipped.kwr&tick=1`);
  await claimsOfReplay(page, /^Tick 1, damaged/);
});
