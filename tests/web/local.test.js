// Games that run in the tab itself.

import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect, openBrowser, picture, press, shows, startServer, tempFolder, until, visit } from "./rig.js";

/** Runs in the page: one gamepad, and counts of drawing and of timers. */
function instrument() {
  window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
  window.work = 0;
  for (const [owner, name] of [[WebGL2RenderingContext.prototype, "clear"], [window, "setTimeout"]]) {
    const original = owner[name];
    owner[name] = function (...values) {
      ++window.work;
      return original.apply(this, values);
    };
  }
}

/**
 * @param {import("playwright-core").Page} page
 * @param {number} index In the standard mapping.
 * @param {boolean} pressed
 */
function setButton(page, index, pressed) {
  return page.evaluate(([button, down]) => {
    window.pad.buttons[button] = { pressed: down, value: Number(down) };
    ++window.pad.timestamp;
    return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  }, [index, pressed]);
}

/** @param {import("playwright-core").Page} page */
function isIdle(page) {
  return until("the page to rest", async () => {
    const before = await page.evaluate(() => window.work);
    await sleep(1000);
    return before === (await page.evaluate(() => window.work));
  });
}

test("a keyboard and a pad share the campaign, and its replay is saved as a file", async (t) => {
  const server = await startServer(t);
  const context = await openBrowser(t);
  await context.addInitScript(instrument);
  await context.addInitScript(() => (navigator.getGamepads = () => [window.pad]));
  const page = await visit(context, `${server.url}play`);
  await shows(page, "Main menu");
  await picture(page, "menu");
  await press(page, "Enter Enter");
  await shows(page, "Who is playing?");
  await press(page, "Space");
  for (const down of [true, false]) await setButton(page, 0, down);
  await picture(page, "seats");
  for (const down of [true, false]) await setButton(page, 9, down);
  await shows(page, "First Light");
  await setButton(page, 7, true);
  await sleep(8000); // The length of the match, which runs by the real clock.
  await picture(page, "split-screen");
  await setButton(page, 7, false);

  await press(page, "Escape");
  await shows(page, "Paused");
  await press(page, "ArrowUp ArrowUp Enter");
  await shows(page, "Main menu");
  await press(page, "ArrowDown ArrowDown ArrowDown Enter");
  await shows(page, "Replays");
  await picture(page, "replays");
  const download = page.waitForEvent("download");
  await press(page, "Enter ArrowDown Enter");
  const file = `${tempFolder(t)}/${(await download).suggestedFilename()}`;
  await (await download).saveAs(file);

  assert.equal(inspect("verify", "--json", file).files[0].status, "ok");
  const { players, last_tick } = inspect("info", "--json", file);
  assert.equal(players.length, 2);
  const owners = [1, 2, 3].flatMap((back) => inspect("dump", file, `--tick=${last_tick - 30 * back}`).shots.map((shot) => shot.owner));
  assert.deepEqual(new Set(owners), new Set([1]));
});

test("a hidden tab stops a local game and does nothing until it is shown", async (t) => {
  const server = await startServer(t);
  const context = await openBrowser(t);
  await context.addInitScript(instrument);
  const page = await visit(context, `${server.url}play`);
  await shows(page, "Main menu");
  await press(page, "Enter Enter Space Enter");
  await shows(page, "First Light");
  // A headless browser never hides a tab, so this tells the page what a real one would.
  const setHidden = (hidden) => page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
  await setHidden(true);
  await shows(page, "Paused");
  await isIdle(page);
  await setHidden(false);
  await press(page, "Enter");
  await shows(page, "First Light");
});

test("settings, progress and the token last", async (t) => {
  const server = await startServer(t);
  const context = await openBrowser(t);
  const page = await visit(context, `${server.url}play`);
  await shows(page, "Main menu");
  const kept = (name) => page.evaluate((key) => localStorage.getItem(`kirkwood.${key}`), name);
  const volume = async () => Number((await kept("settings.toml"))?.match(/volume = (\S+)/)[1]);
  const lowerVolume = async () => {
    await press(page, "ArrowUp ArrowUp Enter");
    await shows(page, "Settings");
    await picture(page, "settings");
    await press(page, "ArrowLeft Escape");
    await shows(page, "Main menu");
    return volume();
  };
  const first = await lowerVolume();
  const token = await kept("token.1");
  assert.match(token, /^[0-9a-f]{64}\n$/);
  const other = await visit(context, server.url);
  await other.evaluate(() => localStorage.setItem("kirkwood.progress.toml", "format = 1\nunlocked = 3\n"));
  await other.close();

  await page.reload();
  await shows(page, "Main menu");
  assert.ok((await lowerVolume()) < first);
  assert.equal(await kept("token.1"), token);
  await page.reload();
  await shows(page, "Main menu");
  await press(page, "Enter ArrowDown ArrowDown Enter Space Enter");
  await shows(page, "Heavy Going");
  assert.match(await until("the save", async () => (await kept("progress.toml")).match(/last_level = 3/)?.input), /unlocked = 3/);
});

test("a name that is changed in the game replaces the front page's", async (t) => {
  const server = await startServer(t);
  const page = await visit(await openBrowser(t), server.url);
  await page.getByLabel("Your name").fill("Ann");
  await page.goto(`${server.url}play`);
  await shows(page, "Main menu");
  await press(page, "Enter Enter");
  await shows(page, "Who is playing?");
  await press(page, "Space ArrowUp Enter");
  await shows(page, "Ann");
  await page.keyboard.type("a\n");
  await shows(page, "Who is playing?");
  await page.goto(server.url);
  assert.equal(await page.getByLabel("Your name").inputValue(), "Anna");
});
