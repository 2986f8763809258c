// The address of a private room never leads to a less private one.

import assert from "node:assert/strict";
import test from "node:test";
import { openBrowser, press, shows, startServer, until, visit } from "./rig.js";

/** @import { Page } from "playwright-core" */

/** @param {{url: string}} server */
const listedRooms = async (server) => (await (await fetch(`${server.url}api/rooms`)).json()).rooms;

/** @param {Page} page In a lobby, whose last button leaves it. */
const leave = (page) => press(page, "ArrowUp Enter");

test("an emptied room from the menu stays as private, and once it is gone its address makes it so again or not at all", async (t) => {
  const name = "Player 1's room";
  const server = await startServer(t);
  const context = await openBrowser(t);
  const page = await visit(context, `${server.url}play`);
  await shows(page, "Main menu");
  await press(page, "ArrowDown ArrowDown Enter");
  await shows(page, "Kirkwood");
  await press(page, "ArrowDown Enter ArrowUp Enter");
  await shows(page, "Password");
  await page.keyboard.type("sesame");
  await press(page, "Enter ArrowUp Enter ArrowDown ArrowDown Enter Space Enter");
  await shows(page, "Lobby");
  await until("the address", () => page.url().includes("locked=1"));
  const address = page.url();
  await leave(page);
  await until("the room to close", async () => !(await server.room(name)));

  // Only the first tab knows the password.
  const other = await visit(context, address);
  await other.getByRole("alert").getByText(/^This room has a password/).waitFor();
  await other.keyboard.type("sesamy\n");
  await other.getByRole("alert").getByText(/not this room's/).waitFor();
  assert.equal(await server.room(name), undefined);
  await other.keyboard.type("sesame\n");
  await shows(other, "Lobby");
  assert.deepEqual(await listedRooms(server), []);

  server.admin("close", name);
  await other.getByRole("alert").getByText(/operator closed the room/).waitFor();
  await other.evaluate(() => sessionStorage.clear());
  await other.reload();
  await other.getByRole("alert").getByText(/has no room named/).waitFor();
  assert.equal(await server.room(name), undefined);

  await page.goto(address);
  await shows(page, "Lobby");
  assert.deepEqual(await listedRooms(server), []);
  await other.reload();
  await other.getByRole("alert").getByText(/^This room has a password/).waitFor();
});

test("a guest who came by the name alone gets an address that keeps the room unlisted", async (t) => {
  const server = await startServer(t);
  const context = await openBrowser(t);
  const maker = await visit(context, `${server.url}play?room=den&lobby=1&unlisted=1`);
  await shows(maker, "Lobby");
  const guest = await visit(context, `${server.url}play?room=den`);
  await shows(guest, "Lobby");
  await until("the address", () => guest.url().includes("unlisted=1"));
  const address = guest.url();
  await leave(guest);
  await leave(maker);
  await until("the room to close", async () => !(await server.room("den")));

  await guest.goto(address);
  await server.hasClients("den", 1);
  assert.deepEqual(await listedRooms(server), []);
});
