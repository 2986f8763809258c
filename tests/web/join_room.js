// Usage: node join_room.js LINK
//
// Follows a room's link as a newcomer, and plays there until it is stopped. docker/check-together.sh uses it.

import { openBrowser, visit } from "./rig.js";

const page = await visit(await openBrowser({ after() {} }, { newcomer: true }, ["--no-proxy-server"]), process.argv[2]);
await page.locator("#name").fill("Browser");
await page.getByRole("button", { name: "Join" }).click();
