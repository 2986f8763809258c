// The front page, and replays by link and from files.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { fingersOn, phone } from "./phone.js";
import { CORPUS, inspect, openBrowser, picture, press, shows, start, startServer, until, visit } from "./rig.js";

/**
 * @param {import("./rig.js").Scope} scope
 * @param {string[]} flags
 */
async function serverWithReplay(scope, flags = []) {
  const server = await startServer(scope, ["--publish-replays", ...flags]);
  fs.copyFileSync(`${CORPUS}/level-01.kwr`, `${server.folder}/first light #1.kwr`);
  return server;
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
function saysOfReplay(page, text) {
  return until(text, async () => (await page.textContent("#replay-status")).startsWith(`${text},`));
}

test("the front page keeps names as text, keeps up, and fits a phone, where watching works", async (t) => {
  const server = await serverWithReplay(t, ["--server-name=The <Belt>"]);
  const page = await visit(await openBrowser(t, phone(360, 640)), server.url);
  assert.equal(await page.title(), "The <Belt>");
  const name = `<img src=x>&"'WWWWWWWWWWWWWWWWé`;
  start(t, "kirkwood-bots", [server.udp, "--seats=2", "--room", name]);
  const card = page.locator(".room", { has: page.getByRole("heading", { name, exact: true }) });
  await card.getByText("Pilot 2").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await picture(page, "front-phone");

  await card.getByRole("link", { name: "Watch" }).tap();
  await server.hasClients(name, 2);
  assert.equal((await server.room(name)).players, 2);
  await shows(page, (await server.room(name)).level_name);
  // The spectator's buttons are in two rows at the foot: Ship is the first, and Menu the last.
  const { width, height } = page.viewportSize();
  const fingers = await fingersOn(page);
  await fingers.tap(width / 8, height - 68);
  await server.runsTicks(name, 240);
  await picture(page, "watch-phone");
  await fingers.tap(5 * width / 8, height - 24);
  await shows(page, "Menu");
});

test("a new room's link makes the room that was chosen", async (t) => {
  const server = await serverWithReplay(t, ["--password=sesame"]);
  const context = await openBrowser(t, { permissions: ["clipboard-read"] });
  const page = await visit(context, server.url);
  await picture(page, "front-password");
  await page.getByLabel("password").fill("sesame");
  await press(page, "Enter");
  await page.getByLabel("Name", { exact: true }).fill("our room & co");
  await page.getByLabel("Mode").selectOption("campaign");
  await page.getByLabel("Bots").fill("2");
  await page.getByRole("button", { name: "Copy the link" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  await picture(page, "front");
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await server.hasClients("our room & co", 1);
  const { mode, bots } = await server.room("our room & co");
  assert.deepEqual({ mode, bots }, { mode: "campaign", bots: 2 });
});

test("a linked replay opens at its tick, and verifies as it plays", async (t) => {
  const server = await serverWithReplay(t, ["--password=sesame"]);
  const link = `${server.url}watch?replay=first+light+%231.kwr&tick=`;
  const context = await openBrowser(t);
  // With a pad, the game looks at how things stand many times a second.
  const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 0, axes: [], buttons: [] };
  await context.addInitScript((one) => (navigator.getGamepads = () => [one]), pad);
  const page = await visit(context, `${link}777`);
  await page.getByLabel("Password").fill("sesame");
  await press(page, "Enter");
  await saysOfReplay(page, "Tick 777, verified");
  await picture(page, "replay");
  await press(page, ".");
  await until("the address to follow", () => page.url() === `${link}778&seat=0`);
  await press(page, "ArrowUp ArrowUp Space");
  await saysOfReplay(page, `Tick ${inspect("info", "--json", `${CORPUS}/level-01.kwr`).last_tick}, verified`);

  await page.goto(`${server.url}watch?replay=missing.kwr`);
  await page.getByText("no such replay").waitFor();
});

test("a dropped file plays, and damage in it is told", async (t) => {
  const server = await startServer(t);
  const page = await visit(await openBrowser(t), `${server.url}watch`);
  await page.getByText("Drop a .kwr file").waitFor();
  await picture(page, "watch-drop");
  const drop = (bytes) => page.evaluate((numbers) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(numbers)], "dropped.kwr"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, [...bytes]);
  const replay = fs.readFileSync(`${CORPUS}/level-01.kwr`);
  await drop(replay);
  await shows(page, "Replay");
  await press(page, "End");
  await saysOfReplay(page, "Tick 1200, verified");

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], "huge.kwr"));
    Object.defineProperty(dataTransfer.files[0], "size", { value: 1e9 });
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await page.getByText("up to 512 MiB").waitFor();
  await page.getByRole("button", { name: "OK" }).click();
  await press(page, "Home");
  await saysOfReplay(page, "Tick 0, verified");

  replay[replay.length >> 2] ^= 1;
  await drop(replay);
  await press(page, "ArrowUp ArrowUp ArrowUp");
  await saysOfReplay(page, "Tick 1200, damaged");
  await picture(page, "replay-damaged");

  await drop(Buffer.from("a shopping list"));
  await page.getByRole("status").getByText(/dropped\.kwr.* not a .*replay/).waitFor({ state: "attached" });
  await saysOfReplay(page, "Tick 1200, damaged");
});
