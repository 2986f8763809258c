// A drain, as the players of a room that has to wait for another see it.

import assert from "node:assert/strict";
import test from "node:test";
import { openBrowser, picture, press, shows, start, startServer, until } from "./rig.js";

test("a page waits out a drain, plays on if it is cancelled, and across a reload comes back after the restart", async (t) => {
  const flags = ["--mode=versus"];
  const server = await startServer(t, flags);
  start(t, "kirkwood-bots", [server.udp]);
  await server.hasClients("main", 1);
  const page = await (await openBrowser(t)).newPage();
  await until("main's round", async () => (await server.room("main")).tick > 10 * 60);
  /** A room pauses once everyone in its lobby is ready. @param {string} room */
  const waitIn = async (room) => {
    await page.goto(`${server.url}play?room=${room}&lobby=1&bots=1`);
    await shows(page, "Lobby");
    server.admin("drain");
    await picture(page, "drain-notice");
    await press(page, "Enter");
    await until("the pause", async () => {
      const before = (await server.room(room)).tick;
      await server.runsTicks("main", 90);
      return before === (await server.room(room)).tick;
    });
    await picture(page, "drain-wait");
  };

  await waitIn("first");
  server.admin("drain", "--cancel");
  await shows(page, (await server.room("first")).level_name);

  await waitIn("den");
  await server.runsTicks("main", 16 * 60); // longer than any limit on silence
  await page.reload();
  await until("the return", () => server.log.match(/"den".* joined$/gm).length === 2);
  await shows(page, "Connecting");
  await server.runsTicks("main", 60); // for its first notice to wait
  await picture(page, "drain-reloaded");

  await server.stop();
  const restarted = await startServer(t, [...flags, `--web-port=${server.port}`], server.folder);
  await restarted.hasClients("den", 1);
  await restarted.runsTicks("den", 30);
  assert.equal((await restarted.room("den")).players, 1);
});
