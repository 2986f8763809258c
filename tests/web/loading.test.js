// A download that fails is tried again or told, and never leaves the page at "Loading the game".

import assert from "node:assert/strict";
import test from "node:test";
import { openBrowser, picture, shows, startServer, visit } from "./rig.js";

/** @import { Route } from "playwright-core" */

/** @type {Record<string, (route: Route) => Promise<void>>} */
const FAULTS = {
  busy: (route) => route.fulfill({ status: 429, contentType: "text/plain", body: "too many requests\n" }),
  proxy: (route) => route.fulfill({ status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" }),
  network: (route) => route.abort(),
};

test("each kind of file is fetched again after each kind of fault", async (t) => {
  const server = await startServer(t);
  const context = await openBrowser(t);
  for (const faults of [
    { "play.js": "busy", "kirkwood.wasm": "busy", "DejaVuSans.ttf": "proxy", "DejaVuSans-Bold.ttf": "network" },
    { "kirkwood.js": "network" },
    { "play.css": "proxy" },
  ]) {
    const page = await context.newPage();
    const met = new Set();
    for (const [file, fault] of Object.entries(faults)) {
      await page.route(`**/${file}`, (route) => (met.has(file) ? route.continue() : (met.add(file), FAULTS[fault](route))));
    }
    await page.goto(`${server.url}play`);
    await page.waitForFunction(() => getComputedStyle(document.querySelector("canvas")).position === "fixed");
    await shows(page, "Main menu");
    assert.deepEqual([...met].sort(), Object.keys(faults).sort());
    await page.close();
  }
});

for (const [file, fault, words] of [
  ["play.js", "busy", "Part of the game did not arrive."],
  ["kirkwood.wasm", "proxy", "The server says: error 502."],
]) {
  test(`${file} that never comes is told, and can be tried again`, async (t) => {
    const server = await startServer(t);
    const context = await openBrowser(t);
    await context.route(`**/${file}`, FAULTS[fault]);
    const page = await visit(context, `${server.url}play?room=main`);
    await page.getByRole("alert").getByText(words).waitFor();
    await picture(page, `failed-${file}`);
    await context.unrouteAll();
    await page.getByRole("button", { name: "Try again" }).click();
    await server.hasClients("main", 1);
  });
}

test("a download that stalls is given up and tried again", async (t) => {
  const server = await startServer(t);
  const page = await (await openBrowser(t)).newPage();
  await page.clock.install();
  await page.route("**/kirkwood.wasm", () => {}, { times: 1 });
  const [first] = await Promise.all([page.waitForRequest("**/kirkwood.wasm"), page.goto(`${server.url}play`)]);
  await Promise.all([page.waitForEvent("requestfailed", (request) => request === first), page.clock.fastForward(21_000)]);
  await shows(page, "Main menu");
});
