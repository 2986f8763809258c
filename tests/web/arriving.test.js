// What a newcomer meets, and what their browser keeps.

import assert from "node:assert/strict";
import test from "node:test";
import { inspect, openBrowser, picture, press, shows, start, startServer, until, visit } from "./rig.js";

/** @import { Page } from "playwright-core" */

/** The names of the replays that the browser has kept. @param {Page} page */
const keptReplays = (page) => page.evaluate(() => new Promise((resolve) => {
  indexedDB.open("kirkwood.replays").onsuccess = ({ target }) => {
    target.result.transaction("pieces").objectStore("pieces").getAllKeys().onsuccess = (event) =>
      resolve([...new Set(event.target.result.map(([name]) => name))]);
  };
}));

/** From the main menu. @param {Page} page */
async function startCampaign(page) {
  await shows(page, "Main menu");
  await press(page, "Enter Enter Space Enter");
  await shows(page, "First Light");
}

test("a name is asked once, stops at its limit, and Play on an empty server brings rivals", async (t) => {
  const server = await startServer(t);
  const context = await openBrowser(t, { newcomer: true });
  const page = await visit(context, `${server.url}play?room=main`);
  const field = page.getByLabel("Your name");
  await field.pressSequentially("Александра Владимировна");
  assert.equal(await field.inputValue(), "Александра Влади");
  await press(page, "Enter");
  await until("three rivals", async () => (await server.room("main"))?.bots === 3);
  await visit(context, page.url());
  await until("one to give way", async () => (await server.room("main")).bots === 2);
  assert.ok(server.admin("players").players.some((player) => player.name === "Александра Влади"));
});

test("a full room's link offers to watch", async (t) => {
  const server = await startServer(t, ["--max-players=1"]);
  start(t, "kirkwood-bots", [server.udp]);
  await server.hasClients("main", 1);
  const page = await visit(await openBrowser(t), `${server.url}play?room=main`);
  await page.getByRole("button", { name: "Watch" }).click();
  await until("a spectator", () => server.admin("players").players.some((player) => player.spectator));
});

test("the front page makes a room with teams and a password, which its link does not hold", async (t) => {
  const server = await startServer(t);
  const page = await visit(await openBrowser(t), server.url);
  await page.getByLabel("Name", { exact: true }).fill("den");
  await page.getByLabel("Teams").selectOption("1");
  await page.getByLabel("Room's password").fill("sesame");
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "Lobby");
  assert.doesNotMatch(page.url(), /sesame/);
  assert.match(await until("the replay", () => server.replays().map((file) => JSON.stringify(inspect("info", "--json", file))).join()), /"teams":true/);

  const guest = await visit(await openBrowser(t), page.url());
  await guest.getByRole("alert").getByText(/^This room has a password/).waitFor();
  await guest.keyboard.type("sesame\n");
  await server.hasClients("den", 2);
});

test("a stalled tab keeps its ship when a second opens", async (t) => {
  const server = await startServer(t, ["--mode=field", "--asteroids=0"]);
  const context = await openBrowser(t);
  const first = await visit(context, `${server.url}play?room=main`);
  await shows(first, "Field");
  const session = await context.newCDPSession(first);
  await session.send("Debugger.enable");
  await session.send("Debugger.pause");
  const second = await visit(context, `${server.url}play?room=main`);
  await shows(second, "Field");
  assert.equal(await second.evaluate(() => sessionStorage.getItem("kirkwood.tab")), "2");
  await session.send("Debugger.resume");
  await until("two ships", async () => (await server.room("main")).players === 2);
});

test("a local game's replay outlasts a reload in mid-play and the way to Rooms, until it is deleted", async (t) => {
  const server = await startServer(t);
  const page = await visit(await openBrowser(t), `${server.url}play`);
  await startCampaign(page);
  await page.waitForTimeout(3000); // The length of the match.
  await page.reload();
  await startCampaign(page);
  await press(page, "Escape ArrowUp Enter");
  await page.waitForURL(server.url);
  const [older, newer] = await keptReplays(page);
  assert.ok(newer);

  await page.goto(`${server.url}play`);
  await shows(page, "Main menu");
  await press(page, "ArrowUp ArrowUp ArrowUp Enter ArrowDown Enter Enter");
  await page.getByText(/^Tick ([6-9]\d|\d{3}), verified/).waitFor({ state: "attached" });
  await press(page, "Escape Enter ArrowUp Enter ArrowDown Enter");
  await press(page, "Enter Enter");
  await until("the newer one to go", async () => (await keptReplays(page)).join() === older);
});

test("the oldest replays go once they add up to over 32 MB", async (t) => {
  const server = await startServer(t);
  const page = await visit(await openBrowser(t), `${server.url}play`);
  await shows(page, "Main menu");
  await page.evaluate(() => new Promise((resolve) => {
    indexedDB.open("kirkwood.replays").onsuccess = ({ target }) => {
      const transaction = target.result.transaction("pieces", "readwrite");
      for (const day of [1, 2, 3]) {
        transaction.objectStore("pieces").put({ name: `${day}.kwr`, start: 0, time: day * 864e5, bytes: new Uint8Array(16e6) });
      }
      transaction.oncomplete = resolve;
    };
  }));
  await page.reload();
  await until("the oldest to go", async () => (await keptReplays(page)).join() === "2.kwr,3.kwr");
});

test("a browser that keeps nothing is told so, and plays", async (t) => {
  const server = await startServer(t);
  const context = await openBrowser(t, { newcomer: true });
  await context.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("Access is denied", "SecurityError"); } });
    }
  });
  const page = await visit(context, `${server.url}play?room=main`);
  await page.getByRole("button", { name: "Join" }).click();
  await page.getByRole("status").getByText(/does not let the game keep your progress/).waitFor({ state: "attached" });
  await server.hasClients("main", 1);
  await picture(page, "no-storage");
});

test("a photo that is dropped on a match is refused, and the match goes on", async (t) => {
  const server = await startServer(t, ["--mode=field", "--asteroids=0"]);
  const page = await visit(await openBrowser(t), `${server.url}play?room=main`);
  await shows(page, "Field");
  await page.locator("#file").setInputFiles({ name: "cat.jpg", mimeType: "image/jpeg", buffer: Buffer.alloc(5000, 0xff) });
  await page.getByRole("status").getByText(/not a .*replay/).waitFor({ state: "attached" });
  await server.runsTicks("main", 60);
  assert.equal((await server.room("main")).clients, 1);
  await shows(page, "Field");
});
