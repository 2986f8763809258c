// Making a room, and organising a match in it, in a browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { BIN, openBrowser, picture, press, shows, start, startServer, until, visit } from "./rig.js";

test("the front page makes a lobby, whose owner chats, changes the match and starts it", async (t) => {
  const server = await startServer(t, ["--motd=Be <b>kind</b>", "--publish-replays"]);
  const page = await visit(await openBrowser(t), server.url);
  await page.getByText("Be <b>kind</b>").waitFor();
  await page.getByLabel("Name", { exact: true }).fill("den");
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "Lobby");
  await until("the link", () => page.url().includes(`udp=${server.udp.split(":")[1]}`));
  const listed = spawnSync(`${BIN}/kirkwood-bots`, [server.udp, "--list", "--json"], { encoding: "utf8" });
  assert.deepEqual(JSON.parse(listed.stdout), await (await fetch(`${server.url}api/rooms`)).json());

  await press(page, "ArrowDown Enter Enter");
  await shows(page, "Type a message");
  await page.keyboard.type("hello\n");
  await press(page, "Escape");
  await picture(page, "lobby");
  await press(page, "ArrowDown ArrowDown Enter ArrowDown ArrowRight ArrowUp ArrowUp Enter");
  await until("the new match", async () => (await server.room("den"))?.level_name === "Sentries");
  await shows(page, "Lobby");
  start(t, "kirkwood-bots", [server.udp, "--room=den"]);
  await server.hasClients("den", 2);
  await press(page, "Enter");
  await shows(page, "Sentries");
});

test("the menu makes a private room, which the front page hides and a link asks the password of", async (t) => {
  const server = await startServer(t);
  const context = await openBrowser(t, { permissions: ["clipboard-write"] });
  const page = await visit(context, `${server.url}play`);
  await shows(page, "Main menu");
  await press(page, "ArrowDown ArrowDown Enter");
  await shows(page, "Kirkwood");
  await picture(page, "server");
  await press(page, "ArrowDown Enter ArrowUp Enter");
  await shows(page, "Password");
  await page.evaluate(() => navigator.clipboard.writeText("sesame\n"));
  await press(page, "Control+v Enter ArrowUp Enter ArrowDown ArrowDown Enter Space Enter");
  await shows(page, "Lobby");
  assert.deepEqual((await (await fetch(`${server.url}api/rooms`)).json()).rooms, []);
  assert.doesNotMatch(await (await fetch(server.url)).text(), /s room/);

  await until("the link", () => page.url().includes("room="));
  const guest = await visit(context, page.url());
  await guest.getByRole("alert").getByText(/^This room has a password/).waitFor();
  await guest.keyboard.type("sesame\n");
  await server.hasClients("Player 1's room", 2);

  await guest.goto(`${server.url}play?room=open`);
  await server.hasClients("open", 1);
  const openRoom = async () => (await (await fetch(`${server.url}api/rooms`)).json()).rooms.find((room) => room.name === "open");
  assert.equal((await until("the list", openRoom)).locked, false);
});

test("the menu knows the password that the front page was given", async (t) => {
  const server = await startServer(t, ["--password=sesame"]);
  const page = await visit(await openBrowser(t), server.url);
  await page.getByLabel("Password").fill("sesame");
  await press(page, "Enter");
  await page.getByLabel("Your name").waitFor();
  await page.goto(`${server.url}play`);
  await shows(page, "Main menu");
  await press(page, "ArrowDown ArrowDown Enter");
  await shows(page, "Kirkwood");
  await press(page, "ArrowDown Enter");
  await shows(page, "Make a room");
});
