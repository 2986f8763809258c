// A replay's best moment by link, and a clip as a video.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { CORPUS, inspect, openBrowser, picture, press, shows, startServer, until, visit } from "./rig.js";

const FIGHT = `${CORPUS}/versus-to-score.kwr`;

/** @param {import("./rig.js").Scope} scope */
async function linkToFight(scope) {
  const server = await startServer(scope, ["--publish-replays"]);
  fs.copyFileSync(FIGHT, `${server.folder}/fight.kwr`);
  return `${server.url}watch?replay=fight.kwr`;
}

test("a link opens on a replay's best moment, and on the ship that made it", async (t) => {
  const [best] = inspect("highlights", "--json", FIGHT).highlights;
  const page = await visit(await openBrowser(t), `${await linkToFight(t)}&highlight=1`);
  await page.getByText(best.description).waitFor();
  await page.getByText(/^Tick [1-9]/).waitFor({ state: "attached" });
  await press(page, "Space");
  const query = () => new URL(page.url()).searchParams;
  await until("the moment", () => query().has("seat"));
  assert.ok(Number(query().get("tick")) >= best.from && Number(query().get("tick")) < best.to + 600);
  assert.equal(query().get("seat"), String(best.seat));
  await picture(page, "highlight");
});

test("a clip is saved as a video with its sound, and one that is cancelled is not", async (t) => {
  const page = await visit(await openBrowser(t), `${await linkToFight(t)}&tick=600`);
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await shows(page, "Replay, paused");
  for (const cancels of [true, false]) {
    await press(page, "m ArrowRight m");
    await shows(page, "Clip");
    await picture(page, "clip");
    await press(page, "ArrowDown Enter");
    await page.getByLabel("Recording").waitFor();
    if (cancels) await page.getByRole("button", { name: "Cancel" }).click();
    if (!cancels) await picture(page, "clip-recording");
    await page.getByLabel("Recording").waitFor({ state: "hidden" });
  }
  await until("the downloads", () => downloads.length === 3);
  assert.deepEqual(downloads.map((each) => each.suggestedFilename()), ["fight-clip.kwr", "fight-clip2.kwr", "fight-clip2.webm"]);

  const file = await downloads[2].path();
  const decoded = (/** @type {string} */ format) =>
    spawnSync("ffmpeg", ["-loglevel", "error", "-i", file, ...format.split(" "), "-"], { maxBuffer: 1 << 26 }).stdout;
  const frames = decoded("-r 2 -s 32x18 -pix_fmt gray -f rawvideo");
  assert.ok(frames.length >= 9 * 32 * 18, "about five seconds");
  assert.notDeepEqual(frames.subarray(0, 32 * 18), frames.subarray(-32 * 18));
  assert.ok(decoded("-ac 1 -ar 8000 -f u8").some((sample) => Math.abs(sample - 128) > 4), "a sound");
});
