// Usage: node bench.js FOLDER
//
// What a link costs a player: bytes to download, and time to a seat. docs/performance.md has the method.

import fs from "node:fs";
import { openBrowser, shows, startServer } from "./rig.js";

const RUNS = 5;

/** With a new server and a new browser, so that nothing is cached or compressed yet. */
async function followLink() {
  const cleanUps = [];
  const scope = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
  try {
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
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

const runs = [];
while (runs.length < RUNS) runs.push(await followLink());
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
fs.writeFileSync(`${process.argv[2]}/browser.json`, JSON.stringify({ runs, targets }, null, 2));
process.exitCode = targets.every(({ met }) => met) ? 0 : 1;
