// A drain, as the players of a room that has to wait for another see it.

import assert from "node:assert/strict";
import test from "node:test";
import { openBrowser, picture, press, shows, start, startServer, until, visit } from "./rig.js";

test("a page waits out a drain, also across a reload, and comes back after the restart", async (t) => {
  const flags = ["--mode=versus"];
  const server = await startServer(t, flags);
  start(t, "kirkwood-bots", [server.udp]);
  await server.hasClients("main", 1);
  const page = await visit(await openBrowser(t), `${server.url}play?room=den&lobby=1&bots=1`);
  await shows(page, "Lobby");
  const tick = async () => (await server.room("den")).tick;
  const pauses = () => until("the pause", async () => {
    const before = await tick();
    await server.runsTicks("main", 90);
    return before === await tick();
  });

  await until("main's round", async () => (await server.room("main")).tick > 10 * 60);
  // A room pauses before its round begins.
  server.admin("drain");
  await picture(page, "drain-notice");
  await press(page, "Enter");
  await pauses();
  await picture(page, "drain-wait");
  await server.runsTicks("main", 16 * 60); // longer than any limit on silence
  await page.reload();
  await until("the return", () => server.log.match(/Player 1.* joined$/gm).length === 2);
  await shows(page, "Connecting");
  await server.runsTicks("main", 60); // for its first notice to wait
  await picture(page, "drain-reloaded");

  await server.stop();
  const restarted = await startServer(t, [...flags, `--web-port=${server.port}`], server.folder);
  await restarted.hasClients("den", 1);
  await restarted.runsTicks("den", 30);
  assert.equal((await restarted.room("den")).players, 1);
});
