// Usage: node bench.js FOLDER
//
// What a link costs a player: bytes to download, and time to a seat; and how long the viewer seeks.
// docs/performance.md has the method.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { BIN, openBrowser, shows, startServer, visit } from "./rig.js";

const RUNS = 5;

/** Runs `work`, and then ends all that it started. */
async function scoped(work) {
  const cleanUps = [];
  try {
    return await work({ after: (cleanUp) => cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

/** With a new server and a new browser, so that nothing is cached or compressed yet. */
async function followLink(scope) {
  const server = await startServer(scope);
  const page = await (await openBrowser(scope, { viewport: { width: 1280, height: 720 } })).newPage();
  const requests = [];
  page.on("requestfinished", (request) => requests.push(request.sizes()));
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  await page.goto(`${server.url}play?room=main`, { waitUntil: "commit" });
  await server.hasClients("main", 1);
  const seat = seconds();
  await shows(page, (await server.room("main")).level_name);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const picture = seconds();
  const bytes = (await Promise.all(requests)).reduce((sum, sizes) => sum + sizes.responseBodySize + sizes.responseHeadersSize, 0);
  return { megabytes: bytes / 1e6, seat, picture };
}

/** Seconds for the longest seek, which is to the tick before a keyframe, and then for 5 s back. */
async function seek(scope, ...match) {
  const server = await startServer(scope, ["--publish-replays"]);
  execFileSync(`${BIN}/kirkwood-replay`,
    ["record", "-o", `${server.folder}/match.kwr`, "--ticks=10800", "--bots=8", "--seed=77", ...match]);
  const page = await visit(await openBrowser(scope), `${server.url}watch?replay=match.kwr&tick=7200`);
  const reaches = (tick) => page.waitForFunction(
    (text) => document.getElementById("replay-status")?.textContent?.startsWith(text), `Tick ${tick},`, { polling: 5 });
  await reaches(7200);
  const seconds = [];
  for (const [key, tick] of [[",", 7199], ["ArrowLeft", 6899]]) {
    const start = performance.now();
    await page.keyboard.press(String(key));
    await reaches(tick);
    seconds.push((performance.now() - start) / 1000);
  }
  return seconds;
}

const runs = [];
while (runs.length < RUNS) runs.push(await scoped(followLink));
/** @param {"megabytes" | "seat" | "picture"} key */
const worst = (key) => Math.max(...runs.map((run) => run[key]));
const targets = [
  { measure: "Download, MB", value: worst("megabytes"), target: 2.5 },
  { measure: "From link to seat, s", value: worst("seat"), target: 5 },
  { measure: "From link to the first picture of the match, s", value: worst("picture"), target: null },
].map((row) => ({ ...row, met: row.target === null || row.value <= row.target }));

console.log(`\n| The worst of ${RUNS} | Value | At most |\n|---|---:|---:|`);
for (const { measure, value, target, met } of targets) {
  console.log(`| ${measure} | ${value.toFixed(2)} | ${target ?? ""}${met ? "" : ", missed"} |`);
}
const seeks = {
  Versus: await scoped((scope) => seek(scope, "--mode=versus", "--teams")),
  "20,000 asteroids": await scoped((scope) => seek(scope, "--mode=field", "--asteroids=20000")),
};
console.log("\n| Match | The longest seek, s | Then 5 s back |\n|---|---:|---:|");
for (const [match, [far, back]] of Object.entries(seeks)) console.log(`| ${match} | ${far.toFixed(2)} | ${back.toFixed(2)} |`);
fs.writeFileSync(`${process.argv[2]}/browser.json`, JSON.stringify({ runs, targets, seeks }, null, 2));
process.exitCode = targets.every(({ met }) => met) ? 0 : 1;
