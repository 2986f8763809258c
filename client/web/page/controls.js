// Which keys go to the game, mouse capture, and when taps are taken.

import { element, isCovered } from "./cover.js";

/** SDL takes every key that it sees, and these stay the browser's. @param {KeyboardEvent} event */
function isForBrowser(event) {
  const command = event.ctrlKey || event.metaKey;
  return isCovered() || event.target instanceof HTMLInputElement || event.key === "F5" || event.key === "F12" ||
    (command && !document.pointerLockElement && event.key.length === 1);
}

/**
 * Call it before the program starts. Returns a function to tell it when the game wants the mouse.
 * @param {HTMLCanvasElement} canvas
 * @param {(name: "pause" | "take_events") => void} call
 */
export function setUpControls(canvas, call) {
  for (const type of /** @type {const} */ (["keydown", "keypress"])) {
    addEventListener(type, (event) => isForBrowser(event) && event.stopImmediatePropagation(), true);
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // On the window, so that SDL, which listens on the canvas, has had it.
  addEventListener("touchend", (event) => event.target === canvas && call("take_events"));

  // A refusal is usual, as just after Esc, and the hint then asks for a click.
  const requestLock = canvas.requestPointerLock?.bind(canvas);
  canvas.requestPointerLock = () => Promise.resolve(requestLock?.()).catch(() => {});

  let wanted = false;
  const showHint = () => {
    element("mouse-hint", HTMLElement).hidden = !wanted || document.pointerLockElement === canvas;
  };
  document.addEventListener("pointerlockchange", () => {
    if (wanted && !document.pointerLockElement) call("pause");
    showHint();
  });
  /** @param {boolean} wants */
  return (wants) => {
    wanted = wants;
    showHint();
  };
}
