// Between the page and the WebAssembly program. page_calls.hpp declares what the program calls
// here, and exports.cpp defines what this calls there.

import startProgram from "./kirkwood.js";
import { GameSocket } from "./socket.js";
import { restoreProfile } from "./storage.js";

/** @import { Program } from "./kirkwood.js" */

/**
 * What the program tells the page; see client/app/browser.hpp.
 * @typedef {object} PageHooks
 * @property {() => void} showMenu
 * @property {(room: string, password: string, roomPassword: string, players: number,
 *   kind: {lobby: boolean, unlisted: boolean, locked: boolean}) => void} showRoom
 * @property {(tick: number, paused: boolean, verified: boolean) => void} showReplay
 * @property {(name: string) => void} showName
 * @property {(title: string, message: string) => void} offerRetry
 * @property {(wanted: boolean) => void} wantMouse
 * @property {() => void} chooseReplay
 * @property {(message: string) => void} notify
 */

const FONT_FOLDER = "/usr/share/fonts";

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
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
 * @param {Record<string, Uint8Array>} downloads
 * @param {number} tabNumber
 * @param {PageHooks} hooks
 */
export async function loadGame(canvas, downloads, tabNumber, hooks) {
  let stopped = false;
  let frame = 0;
  let timer = 0;

  /**
   * @param {string} name
   * @param {...(string | number | boolean | Uint8Array)} values
   */
  const call = (name, ...values) => {
    if (stopped) return false;
    const types = values.map((value) => (value instanceof Uint8Array ? "array" : typeof value));
    try {
      return program.ccall(`kirkwood_${name}`, "boolean", types, values);
    } catch (error) {
      stop("The game has stopped", "It ran out of memory, or met a fault of its own.");
      throw error;
    }
  };
  const socket = new GameSocket(
    (datagram) => call("receive", datagram, datagram.length),
    (open) => call("note_socket", open),
  );
  /** @type {PageHooks["offerRetry"]} */
  const stop = (title, message) => {
    stopped = true;
    socket.close();
    hooks.offerRetry(title, message);
  };
  /** @param {number} address */
  const text = (address) => program.UTF8ToString(address);

  /** @type {Record<string, (...values: number[]) => unknown>} */
  const page = {
    page_request_frame() {
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        call("frame");
      });
    },
    page_set_timer(delayMs) {
      clearTimeout(timer);
      if (delayMs >= 0) timer = setTimeout(() => call("timer"), Math.ceil(delayMs));
    },
    page_open_socket: () => socket.open(),
    page_close_socket: () => socket.close(),
    page_send: (address, size) => socket.send(program.HEAPU8.slice(address, address + size)),
    page_show_menu: hooks.showMenu,
    page_show_room: (room, password, roomPassword, players, lobby, unlisted, locked) =>
      hooks.showRoom(text(room), text(password), text(roomPassword), players,
        { lobby: lobby !== 0, unlisted: unlisted !== 0, locked: locked !== 0 }),
    page_show_replay: (tick, paused, verified) => hooks.showReplay(tick, paused !== 0, verified !== 0),
    page_show_name: (name) => hooks.showName(text(name)),
    page_offer_retry: (title, message) => stop(text(title), text(message)),
    page_want_mouse: (wanted) => hooks.wantMouse(wanted !== 0),
    page_keep_profile: () => keepProfile(),
    page_save_file: (path) => saveAsFile(text(path).replace(/.*\//, ""), program.FS.readFile(text(path))),
    page_copy_text: (address) => copyText(text(address)),
    page_choose_replay: hooks.chooseReplay,
    page_go_to_front_page: () => location.assign("./"),
  };

  const { "kirkwood.wasm": wasmBinary, ...fonts } = downloads;
  /** @type {Program} */
  const program = await startProgram({
    canvas,
    wasmBinary,
    page,
    printErr: (line) => hooks.notify(line.replace(/^kirkwood-client: /, "")),
  });
  program.FS.mkdirTree(FONT_FOLDER);
  for (const [name, bytes] of Object.entries(fonts)) {
    program.FS.writeFile(`${FONT_FOLDER}/${name}`, bytes, { canOwn: true });
  }
  const keepProfile = restoreProfile(program.FS, tabNumber);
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
     * @param {string} tick
     */
    watch(name, bytes, tick) {
      if (replayPath) program.FS.unlink(replayPath);
      replayPath = `/tmp/${name.replace(/^\.+|[/\0]/g, "_").slice(-60)}`;
      program.FS.writeFile(replayPath, bytes, { canOwn: true });
      call("watch", replayPath, tick);
    },
  };
}
