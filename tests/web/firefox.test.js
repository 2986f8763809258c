// The main path in Firefox, as Debian builds it.

import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openFirefox, picture, press, recordedPlayer, shows, startServer, until, visit } from "./rig.js";

test("Firefox joins by the front page, scores, and is back soon after a long restart and a reload", async (t) => {
  const flags = ["--bots=0", "--level=1", "--seed=1"];
  const first = await startServer(t, flags);
  const page = await visit(await openFirefox(t), first.url);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("button", { name: "Join" }).waitFor();
  await page.keyboard.type("Ada");
  await press(page, "Enter");
  await shows(page, "First Light");
  await page.keyboard.down("Space");
  await until("a score", () => recordedPlayer(first.replays()[0], "Ada")?.score > 0);
  await page.keyboard.up("Space");
  await picture(page, "firefox");

  // Each WebSocket that failed would make Firefox delay the next for longer.
  await page.evaluate(() => {
    window.sockets = 0;
    window.WebSocket = new Proxy(WebSocket, { construct: (type, values) => (++window.sockets, new type(...values)) });
  });
  await first.stop();
  await sleep(10_000); // The length of the outage.
  assert.equal(await page.evaluate(() => window.sockets), 0);
  const second = await startServer(t, [...flags, `--web-port=${first.port}`], first.folder);
  await second.hasClients("main", 1);
  await page.reload();
  await shows(page, "First Light");
  assert.deepEqual(second.admin("players").players.map((player) => player.name), ["Ada"]);
});
