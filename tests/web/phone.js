// A phone for the browser tests: Chromium with a touch screen, whose fingers are real touches.

import { setTimeout as sleep } from "node:timers/promises";

/** @import { Page } from "playwright-core" */

/** @param {number} width @param {number} height In points. */
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** @param {Page} page */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  /** @type {Map<number, {id: number, x: number, y: number}>} */
  const down = new Map();
  /** @param {"touchStart" | "touchMove" | "touchEnd"} type */
  const send = (type, touchPoints = [...down.values()]) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const fingers = {
    /** @param {number} id @param {number} x @param {number} y */
    async press(id, x, y) {
      down.set(id, { id, x, y });
      await send("touchStart");
    },
    /** @param {number} id @param {number} right @param {number} lower */
    async drag(id, right, lower, steps = 5) {
      for (let step = 0; step < steps; ++step) {
        const { x, y } = down.get(id);
        down.set(id, { id, x: x + right / steps, y: y + lower / steps });
        await send("touchMove");
        await sleep(30);
      }
    },
    /** @param {number} id */
    async lift(id) {
      await send("touchEnd", [down.get(id)]);
      down.delete(id);
    },
    /** It waits for a frame first, since the game finds a button where it last drew it. @param {number} x @param {number} y */
    async tap(x, y) {
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      await fingers.press(9, x, y);
      await fingers.lift(9);
    },
  };
  return fingers;
}
