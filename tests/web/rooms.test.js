// Whose a room is, and what its people are told.

import assert from "node:assert/strict";
import test from "node:test";
import { openBrowser, picture, press, shows, startServer, until, visit } from "./rig.js";

test("a room is its maker's although a friend opens the link first, and a spectator whom they remove stays out", async (t) => {
  const server = await startServer(t);
  const maker = await visit(await openBrowser(t), server.url);
  await maker.getByLabel("Your name").fill("Ada");
  await maker.getByLabel("Name", { exact: true }).fill("den");
  const field = maker.getByLabel("The link for your friends");
  assert.equal(await field.inputValue(), "");
  await maker.getByRole("button", { name: "Copy the link" }).click();
  const link = await until("the link", () => field.inputValue());
  await picture(maker, "front-made");

  const friend = await visit(await openBrowser(t), server.url);
  await friend.getByLabel("Your name").fill("Bo");
  await friend.goto(link);
  await shows(friend, "Lobby");
  await maker.getByRole("button", { name: "Play" }).click();
  await shows(maker, "Lobby");

  await press(friend, "ArrowUp Enter");
  await server.hasClients("den", 1);
  await friend.goto(`${link}&spectate=1`);
  await server.hasClients("den", 2);
  await shows(friend, (await server.room("den")).level_name);
  await server.runsTicks("den", 60);
  await press(friend, "Enter");
  await shows(friend, "To everyone");
  await friend.keyboard.type("boo\n");
  await press(maker, "ArrowDown ArrowDown Enter");
  await shows(maker, "Players");
  await press(maker, "ArrowUp");
  await picture(maker, "players");
  await press(maker, "Enter");
  await shows(maker, "Bo");
  await press(maker, "ArrowDown Enter");
  await friend.getByRole("alert").getByText("The room's owner removed you.").waitFor();

  const secondTab = await visit(friend.context(), link);
  await secondTab.getByRole("alert").getByText("The room's owner removed you.").waitFor();
  assert.equal((await server.room("den")).clients, 1);
});

test("the front page says that a room's name is taken, or is none", async (t) => {
  const server = await startServer(t);
  const page = await visit(await openBrowser(t), server.url);
  await page.getByLabel("Who can find it").selectOption("1");
  for (const [name, button, words] of [["Main", "Play", /already has a room named/], ["   ", "Copy the link", /only spaces/]]) {
    await page.getByLabel("Name", { exact: true }).fill(name);
    await page.getByRole("button", { name: button }).click();
    await page.getByRole("status").getByText(words).waitFor();
    await picture(page, `front-refused-${name.trim()}`);
    assert.equal(await page.getByLabel("The link for your friends").inputValue(), "");
  }
  assert.equal(new URL(page.url()).pathname, "/");
  assert.equal(await server.room("main"), undefined);
});

test("a tab that was never given the server's password is asked for it when it makes a room", async (t) => {
  const server = await startServer(t, ["--password=sesame"]);
  const context = await openBrowser(t);
  const first = await visit(context, server.url);
  await first.getByLabel("Password").fill("sesame");
  await press(first, "Enter");
  await first.getByLabel("Your name").waitFor();
  const page = await visit(context, server.url);
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByLabel("This server's password").fill("sesame");
  await press(page, "Enter");
  await shows(page, "Lobby");
});

test("a locked room on a locked server asks for each password in turn", async (t) => {
  const server = await startServer(t, ["--password=outer"]);
  const context = await openBrowser(t);
  const maker = await visit(context, server.url);
  await maker.evaluate(() => {
    sessionStorage.setItem("kirkwood.password", "outer");
    sessionStorage.setItem("kirkwood.room-password.den", "inner");
  });
  await maker.goto(`${server.url}play?room=den&lobby=1`);
  await shows(maker, "Lobby");
  const guest = await visit(context, `${server.url}play?room=den`);
  for (const [words, password] of [[/server has a password/, "wrong"], [/^Wrong password\.$/, "outer"], [/^This room has a password/, "inner"]]) {
    await guest.getByRole("alert").getByText(words).waitFor();
    await guest.keyboard.type(`${password}\n`);
  }
  await server.hasClients("den", 2);
});
