// Playing on a phone. What the fingers did is read from the server.

import assert from "node:assert/strict";
import test from "node:test";
import { fingersOn, phone } from "./phone.js";
import { inspect, openBrowser, picture, shows, startServer, until, visit } from "./rig.js";

const NAME = "李小龙";
/** The buttons at the top right are this far apart. */
const BUTTON_WIDTH = 57;

for (const [width, height] of [[844, 390], [390, 720]]) {
  test(`a phone of ${width} by ${height} names itself, chats, gets ready, scores, flies and votes`, async (t) => {
    const server = await startServer(t, ["--warm-up", "--bots=0", "--level=1,5,9", "--time-limit=15", "--seed=1"]);
    const page = await visit(await openBrowser(t, { ...phone(width, height), newcomer: true }), server.url);
    await page.getByRole("link", { name: "Play", exact: true }).tap();
    await page.getByLabel("Your name").fill(NAME);
    await page.getByRole("button", { name: "Join" }).tap();
    await shows(page, "Lobby");
    assert.deepEqual(server.admin("players").players.map((player) => player.name), [NAME]);
    await picture(page, `phone-${width}-lobby`);

    const fingers = await fingersOn(page);
    if (height > width) {
      await fingers.tap(100, 361);
      await page.getByRole("textbox", { name: "Your name" }).fill("Ада");
      await page.getByRole("button", { name: "Done" }).tap();
      await until("the new name", () => server.admin("players").players[0]?.name === "Ада");
    }
    const goBack = () => fingers.tap(width > height ? 420 : 340, 26);
    /** @param {number} place From the right. */
    const tapButton = (place) => fingers.tap(width - BUTTON_WIDTH * (place + 0.5), 22);
    await goBack();
    await shows(page, "First Light");
    await tapButton(1);
    await shows(page, "Chat");
    await fingers.tap(100, 95);
    const field = page.getByLabel("Type a message");
    await until("the phone's keyboard", () => field.evaluate((input) => input === document.activeElement));
    await page.keyboard.type("hello w\n");
    await shows(page, "Chat");
    await goBack();
    await shows(page, "First Light");
    await tapButton(2);

    // A ship starts with a rock ahead, so a thumb at rest is enough.
    const [replay] = server.replays();
    await fingers.press(1, 0.6 * width, 0.4 * height);
    await until("a score", () => inspect("info", "--json", replay)?.players?.[0]?.score > 0);

    await fingers.press(2, 0.2 * width, 0.6 * height);
    await fingers.press(3, width - 43, height - 148);
    await fingers.drag(2, 0, -60);
    await until("all three fingers in one tick", async () => {
      await fingers.drag(1, 10, 0, 2);
      const { tick } = await server.room("main");
      const ship = inspect("dump", `--tick=${tick - 90}`, replay)?.ships[0];
      return ship?.boost < 0.9 && Math.hypot(...ship.velocity_mps) > 20 && ship.spin_radps[1] < 0;
    });
    await picture(page, `phone-${width}-flying`);
    for (const id of [1, 2, 3]) await fingers.lift(id);

    // The middle of the ballot's three is not the next in turn.
    const next = await until("the next round", async () => {
      await fingers.tap(width / 2, height - 28);
      const { level_name: level } = await server.room("main");
      return level !== "First Light" && level;
    });
    assert.equal(next, "Pressure Cooker");

    await page.reload();
    await shows(page, next);
  });
}

test("the game keeps within a phone's safe area, and the page can go on its home screen", async (t) => {
  const server = await startServer(t);
  const page = await (await openBrowser(t, phone(844, 390))).newPage();
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 47, right: 47, bottom: 21 } });
  await page.goto(`${server.url}play`);
  await shows(page, "Main menu");
  assert.deepEqual(await page.locator("#canvas").boundingBox(), { x: 47, y: 0, width: 750, height: 369 });
  await (await fingersOn(page)).tap(47 + 60, 155);
  await shows(page, "Campaign");

  const { url, data, errors } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const manifest = JSON.parse(data);
  assert.equal(new URL(manifest.start_url, url).href, server.url);
  for (const { src, sizes } of manifest.icons) {
    const png = Buffer.from(await (await fetch(new URL(src, url))).arrayBuffer());
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
});
