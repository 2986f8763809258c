// The operator's page.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import test from "node:test";
import { openBrowser, picture, start, startServer, tempFolder, until, visit } from "./rig.js";

const MARKUP = `<img src=x onerror=alert(1)>&"é`;

/** @param {import("./rig.js").Scope} scope */
async function signedIn(scope) {
  const folder = tempFolder(scope);
  const config = `${folder}/server.toml`;
  fs.writeFileSync(config, `admin_token_file = "token"\n[[rooms]]\nname = "club"\nlevels = [8, 3]\nlisted = false\n`);
  const server = await startServer(scope, ["--config", config]);
  const context = await openBrowser(scope, { viewport: { width: 1100, height: 760 } });
  const origin = `http://${server.operator}`;
  const page = await visit(context, `${origin}/admin`);
  page.on("request", (request) => assert.match(request.url(), new RegExp(`^(blob:)?${origin}/admin/|^blob:`)));
  /** @param {string} token */
  const signIn = async (token) => {
    await page.getByLabel("admin token").fill(token);
    await page.keyboard.press("Enter");
  };
  await signIn("not the token");
  await page.getByText("not this server's admin token").waitFor();
  assert.equal(await page.getByText("club").count(), 0);
  await picture(page, "admin-sign-in");
  await signIn(` ${fs.readFileSync(`${folder}/token`, "utf8")}`);
  await page.getByRole("cell", { name: "club" }).waitFor();
  return { server, context, page, config };
}

/**
 * Presses a button, fills in the dialog that opens, and confirms.
 * @param {import("playwright-core").Locator} place
 * @param {string} button
 * @param {Record<string, string>} answers
 */
async function act(place, button, answers = {}) {
  await place.getByRole("button", { name: button }).first().click();
  const dialog = place.page().getByRole("dialog");
  for (const [name, text] of Object.entries(answers)) await dialog.locator(`input[name=${name}]`).fill(text);
  await picture(place.page(), `admin-${button.split(" ")[0].toLowerCase()}`);
  await dialog.locator(".main").click();
}

test("the operator's page keeps up, keeps names as text, and each button acts", async (t) => {
  const { server, page, config } = await signedIn(t);
  const [panel, rooms, players, bans] = ["#panel", "#rooms", "#players", "#bans"].map((each) => page.locator(each));
  const bots = start(t, "kirkwood-bots", [server.udp, "--clients=3", "--room", MARKUP]);
  await until("three players", async () => (await players.getByRole("cell", { name: MARKUP, exact: true }).count()) === 3);
  assert.equal(await panel.locator("img").count(), 0);

  await act(players, "Kick", { reason: MARKUP });
  await server.hasClients(MARKUP, 2);
  await act(rooms, "Level", { level: "13" });
  await page.getByText("there is no level 13").waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await rooms.getByRole("button", { name: "Level" }).first().click();
  await page.getByRole("combobox").selectOption({ label: "7 · Flatland" });
  await page.getByRole("button", { name: "Change" }).click();
  await rooms.getByText("Flatland").waitFor();
  await server.hasClients(MARKUP, 2);
  await act(rooms, "Notice", { text: "Last round" });
  await page.getByText(`said "Last round" in 1 room`).waitFor();
  await act(panel, "Ban an address", { target: "192.0.2.0/24", for: "7d", reason: MARKUP });
  await bans.getByRole("cell", { name: MARKUP, exact: true }).waitFor();
  await page.locator("#replays").getByRole("button").waitFor();
  await picture(page, "admin");

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save", exact: true }).click()]);
  assert.deepEqual(fs.readFileSync(await download.path()), fs.readFileSync(`${server.folder}/${download.suggestedFilename()}`));
  await act(players, "Ban");
  await server.hasClients(MARKUP, 1);
  await act(panel, "Ban an address", { target: "127.0.0.1" });
  await until("the bots to be told", () => bots.log.includes("you are banned"));
  await until("the page to be closed to the address", async () => (await fetch(server.url)).status === 403);
  await act(bans.getByRole("row", { name: "Everyone at 127.0.0.1" }), "Unban");
  await until("the ban to be lifted", async () => (await fetch(server.url)).ok);
  await act(bans.getByRole("row", { name: "Newcomers from 127.0.0.1" }), "Unban");
  await until("one ban to be left", async () => (await bans.getByRole("row").count()) === 1);

  const member = start(t, "kirkwood-bots", [server.udp, "--room=club"]);
  await server.hasClients("club", 1);
  await act(rooms.getByRole("row", { name: "club" }), "Close");
  await until("the bot to be told", () => member.log.includes("closed the room"));
  fs.appendFileSync(config, `[[rooms]]\nname = "second"\n`);
  await act(panel, "Reload");
  await rooms.getByText("second").waitFor();
  await page.setViewportSize({ width: 360, height: 640 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await picture(page, "admin-phone");
  await act(panel, "Drain");
  await page.getByText("the server does not answer").waitFor();
});

test("a complaint is followed up after the player has left", async (t) => {
  const { server, page } = await signedIn(t);
  const [players, visits, bans, sleeping] = ["#players", "#visits", "#bans", "#sleeping"].map((each) => page.locator(each));
  const troll = start(t, "kirkwood-bots", [server.udp, "--name", MARKUP, "--room=den"]);
  const other = start(t, "kirkwood-bots", [server.udp, "--name=Bob"]);
  start(t, "kirkwood-bots", [server.udp, "--name=Zoë"]);
  await until("three visits", async () => (await visits.getByText("Still here").count()) === 3);

  await players.getByRole("row", { name: "Bob" }).getByRole("button", { name: "Ban" }).click();
  await Promise.all([troll.stop(), other.stop()]);
  await until("both to have left", async () => (await visits.getByText("Still here").count()) === 1);
  await page.getByRole("dialog").locator(".main").click();
  await bans.getByRole("cell", { name: "Bob" }).waitFor();

  /** @type {(label: string, text: string, rows: number) => Promise<void>} */
  const finds = async (label, text, rows) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await until(`${rows} visits for ${text}`, async () => (await visits.getByRole("row").count()) === rows);
  };
  await finds("Came by", "2020-01-01T20:00", 0);
  await finds("Came by", "", 3);
  await finds("Room", "MAIN", 2);
  await finds("Room", "", 3);
  await finds("Name, or player id", "alert(1)>&", 1);
  await act(visits, "Ban", { for: "7d", reason: "Ramming" });
  await bans.getByRole("cell", { name: MARKUP, exact: true }).waitFor();
  await finds("Name, or player id", "", 3);
  await sleeping.getByRole("cell", { name: "den" }).waitFor();
  assert.equal(await page.locator("#panel img").count(), 0);
  await picture(page, "admin-complaint");
  await page.setViewportSize({ width: 360, height: 640 });
  await picture(page, "admin-complaint-phone");
  for (const button of await page.locator("#panel").getByRole("button").all()) {
    const box = await button.boundingBox();
    assert.ok(box && box.x + box.width <= 360);
  }

  const [backup] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save a backup" }).click()]);
  assert.match(fs.readFileSync(await backup.path(), "latin1"), /^SQLite format 3.*Bob/s);
  await finds("Name, or player id", await visits.getByRole("row", { name: "Bob" }).getByRole("cell").nth(1).innerText(), 1);
  await act(visits, "Forget");
  await page.getByText("their ban stays").waitFor();
  await visits.getByRole("row").waitFor({ state: "detached" });
  await act(sleeping, "Close");
  await page.getByText("Sleeping rooms").waitFor({ state: "hidden" });
});

test("a drain shows what it waits for, takes a deadline, and is cancelled", async (t) => {
  const { server, page } = await signedIn(t);
  const panel = page.locator("#panel");
  start(t, "kirkwood-bots", [server.udp, "--room=club"]);
  await server.hasClients("club", 1);
  await act(panel, "Drain");
  await panel.getByText("once the round has ended in club.").waitFor();
  await act(panel, "Set a deadline", { within: "10m" });
  await panel.getByText(/ended in club, or in 9 min \d+ s/).waitFor();
  await picture(page, "admin-draining");
  await act(panel, "Keep running");
  await panel.getByRole("heading", { name: "Draining" }).waitFor({ state: "hidden" });
  assert.ok((await fetch(`http://${server.operator}/readyz`)).ok);

  server.stop("SIGSTOP");
  await page.getByText("the server does not answer").waitFor();
  server.stop("SIGCONT");
  await page.getByText("the server does not answer").waitFor({ state: "hidden" });
});

test("a second Enter does not post a command again", async (t) => {
  const { page } = await signedIn(t);
  const held = [];
  await page.route("**/admin/say", (route) => held.push(route));
  await act(page.locator("#rooms"), "Notice", { text: "Once" });
  await page.getByRole("dialog").locator("[name=text]").press("Enter");
  await page.getByRole("button", { name: "Cancel" }).click();
  await (await until("the post", () => held[0])).abort();
  await page.locator("#outcome").getByText("does not answer").waitFor();
  assert.equal(held.length, 1);
});

test("a page on another site cannot act through a signed-in browser, and signing out clears the page", async (t) => {
  const { server, context, page } = await signedIn(t);
  const admin = `http://${server.operator}/admin`;
  const other = http.createServer((_, reply) => reply.setHeader("Content-Type", "text/html").end(`<iframe src="${admin}/"></iframe>`));
  t.after(() => (other.close(), other.closeAllConnections()));
  await once(other.listen(0, "127.0.0.1"), "listening");
  const stranger = await visit(context, `http://127.0.0.1:${other.address().port}/`);
  const [, withToken] = await stranger.evaluate((url) => Promise.all([{ mode: "no-cors", credentials: "include" }, { headers: { Authorization: "Bearer guess" } }]
    .map((options) => fetch(url, { method: "POST", ...options }).then((reply) => reply.type, () => "blocked"))), `${admin}/drain`);
  assert.equal(withToken, "blocked");
  assert.equal(await stranger.frameLocator("iframe").getByText("Kirkwood admin").count(), 0);
  // A page never sees the reply to its plain post, so only the server can say that no drain began.
  assert.equal((await (await fetch(`http://${server.operator}/status`)).json()).drain, null);
  assert.ok((await fetch(`http://${server.operator}/readyz`)).ok);

  await page.reload();
  await page.getByRole("button", { name: "Sign out" }).click();
  assert.equal(await page.getByText("club").count(), 0);
  await page.reload();
  await page.getByLabel("admin token").waitFor();
});
