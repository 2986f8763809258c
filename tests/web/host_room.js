// Usage: node host_room.js FRONT_PAGE
//
// Makes the room "friends" on that server, prints the link that the page offers, and plays there until
// it is stopped. docker/check-image.sh uses it.

import { openBrowser, visit } from "./rig.js";

const page = await visit(await openBrowser({ after() {} }, {}, ["--no-proxy-server"]), process.argv[2]);
await page.locator("#new-room [name=room]").fill("friends");
await page.getByRole("button", { name: "Copy the link" }).click();
await page.getByRole("button", { name: /^(Copied|Copy it now)$/ }).waitFor();
console.log(await page.locator("#link").inputValue());
await page.getByRole("button", { name: "Play", exact: true }).click();
