// Between the game's page and the program: frames, fonts, the profile, files and the clipboard.

import { restoreReplays } from "./kept_replays.js";
import { bounded, startProgram } from "./program.js";
import { restoreProfile } from "./storage.js";
import { measureText, paintText } from "./text_painter.js";
import { askForText, stopAskingForText } from "./typing.js";
import { showVideoProgress, startVideo } from "./video.js";

/**
 * What the program tells the page; see client/app/browser.hpp.
 * @typedef {object} PageHooks
 * @property {() => void} showMenu
 * @property {(room: string, password: string, roomPassword: string, players: number,
 *   kind: {lobby: boolean, unlisted: boolean, locked: boolean}) => void} showRoom
 * @property {(tick: number, paused: boolean, seat: number, claims: string) => void} showReplay
 * @property {(name: string) => void} showName
 * @property {import("./program.js").OfferRetry} offerRetry
 * @property {(wanted: boolean) => void} wantMouse
 * @property {() => void} chooseReplay
 * @property {(message: string) => void} notify
 */

const FONT_FOLDER = "/usr/share/fonts";
/** A page that crashes loses no more of a replay than this, and what the program had yet to write. */
const KEEP_REPLAYS_MS = 1000;

/**
 * @param {string} name
 * @param {BlobPart} bytes
 */
function saveAsFile(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Returns whether the browser allowed it. A page on plain HTTP has no navigator.clipboard.
 * @param {string} text
 */
function copyText(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Record<string, Uint8Array<ArrayBuffer>>} downloads
 * @param {number} tabNumber
 * @param {Parameters<typeof restoreReplays>[1]} keptReplays
 * @param {PageHooks} hooks
 */
export async function loadGame(canvas, downloads, tabNumber, keptReplays, hooks) {
  let frame = 0;
  let replaysKeptAt = 0;
  /** @type {ReturnType<typeof startVideo>} */
  let endVideo = null;
  /** @type {import("./program.js").PageCalls} */
  const calls = {
    page_request_frame() {
      frame ||= requestAnimationFrame((now) => {
        frame = 0;
        call("frame");
        if (now - replaysKeptAt < KEEP_REPLAYS_MS) return;
        replaysKeptAt = now;
        keepReplays();
      });
    },
    page_show_menu: hooks.showMenu,
    page_show_room: (room, password, roomPassword, players, lobby, unlisted, locked) =>
      hooks.showRoom(text(room), text(password), text(roomPassword), players,
        { lobby: lobby !== 0, unlisted: unlisted !== 0, locked: locked !== 0 }),
    page_show_replay: (tick, paused, seat, claims) => hooks.showReplay(tick, paused !== 0, seat, text(claims)),
    page_show_name: (name) => hooks.showName(text(name)),
    page_want_mouse: (wanted) => hooks.wantMouse(wanted !== 0),
    page_ask_for_text: (label, typed, maxBytes, secret) =>
      askForText({ label: text(label), text: text(typed), maxBytes, secret: secret !== 0 },
        (answer, accepted) => call("finish_text", bounded(answer), accepted)),
    page_stop_asking_for_text: stopAskingForText,
    page_measure_text: (address, size) => measureText(text(address), size),
    page_paint_text: (address, size, x, y, width, height, coverage) =>
      paintText(text(address), size, { x, y, width, height }, memory().subarray(coverage, coverage + width * height)),
    page_keep_profile() {
      keepProfile();
      keepReplays();
    },
    page_save_file: (path) => saveAsFile(text(path).replace(/.*\//, ""), files.readFile(text(path))),
    page_start_video: () => (endVideo = startVideo(canvas, sound(), () => call("go_back"))) !== null,
    page_show_video_progress: showVideoProgress,
    page_end_video(address) {
      const name = text(address);
      endVideo?.().then((video) => name && saveAsFile(name + (video.type.includes("mp4") ? ".mp4" : ".webm"), video));
    },
    page_copy_text: (address) => copyText(text(address)),
    page_choose_replay: hooks.chooseReplay,
    page_go_to_front_page: () => keepReplays().then(() => location.assign("./")),
  };

  const { "kirkwood.wasm": wasm, ...fonts } = downloads;
  const { offerRetry, notify } = hooks;
  const { files, call, stop, text, memory, sound } = await startProgram(wasm, { calls, offerRetry, notify, canvas });
  files.mkdirTree(FONT_FOLDER);
  for (const [name, bytes] of Object.entries(fonts)) {
    files.writeFile(`${FONT_FOLDER}/${name}`, bytes, { canOwn: true });
  }
  const keepProfile = restoreProfile(files, tabNumber);
  const keepReplays = restoreReplays(files, keptReplays);
  canvas.addEventListener("webglcontextlost", () =>
    stop("The game has stopped", "The browser took its graphics away, as it may when memory is short."),
  );
  // No goodbye goes to the server, so the seat is held for a reload.
  addEventListener("pagehide", () => call("save_profile"));

  let replayPath = "";
  return {
    call,
    /**
     * @param {string} name
     * @param {Uint8Array} bytes
     * @param {{tick?: string, seat?: string, highlight?: string}} start
     */
    watch(name, bytes, { tick = "", seat = "", highlight = "" } = {}) {
      // A replay that is on show stays open, and so lasts until it is closed.
      if (replayPath) files.unlink(replayPath);
      replayPath = `/tmp/${name.replace(/^\.+|[/\0]/g, "_").slice(-60)}`;
      files.writeFile(replayPath, bytes, { canOwn: true });
      call("watch", replayPath, bounded(tick), bounded(seat), bounded(highlight));
    },
  };
}
