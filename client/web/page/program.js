// Starts the WebAssembly program, and gives it a timer and a socket. page_calls.hpp declares what
// the program calls in the page, and exports.cpp defines what the page calls there.

import { Refusal } from "./download.js";
import startModule from "./kirkwood.js";
import { GameSocket } from "./socket.js";

/** @import { Program } from "./kirkwood.js" */

/**
 * Why the program cannot go on, as far as a page acts on it. The message is only for the player.
 * @typedef {"server-password" | "room-password" | "room-full" | "other"} Cause
 * @typedef {(title: string, message: string, cause?: Cause) => void} OfferRetry
 * @typedef {Record<string, (...values: number[]) => unknown>} PageCalls
 */

const TOO_OLD = "This browser is too old. The game needs Chrome 104, Firefox 114, Safari 16.4 or newer.";

/** The host and the port of the server that served this page. */
export const SERVER = /** @type {const} */ ([
  location.hostname.replace(/[[\]]/g, ""), // as around an IPv6 address
  Number(location.port || (location.protocol === "https:" ? 443 : 80)),
]);

/** Text goes on the program's stack, and none is of use beyond this length. @param {string | null} text */
export const bounded = (text) => (text ?? "").slice(0, 1024);

/**
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @param {{calls: PageCalls, offerRetry: OfferRetry, notify(message: string): void,
 *   canvas?: HTMLCanvasElement}} host `calls` are the rest of page_calls.hpp, as far as it needs them.
 */
export async function startProgram(wasm, { calls, offerRetry, notify, canvas }) {
  let stopped = false;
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
  /** @type {OfferRetry} */
  const stop = (title, message, cause) => {
    stopped = true;
    socket.close();
    offerRetry(title, message, cause);
  };
  /** @param {number} address */
  const text = (address) => program.UTF8ToString(address);

  /** @type {PageCalls} */
  const page = {
    ...calls,
    page_set_timer(delayMs) {
      clearTimeout(timer);
      if (delayMs >= 0) timer = setTimeout(() => call("timer"), Math.ceil(delayMs));
    },
    page_open_socket: () => socket.open(),
    page_close_socket: () => socket.close(),
    page_send: (address, size) => socket.send(program.HEAPU8.slice(address, address + size)),
    page_offer_retry: (title, message, cause) => stop(text(title), text(message), /** @type {Cause} */ (text(cause))),
  };

  /** @type {Program} */
  const program = await new Promise((resolve, reject) => {
    startModule({
      canvas,
      page,
      printErr: (line) => notify(line.replace(/^kirkwood-client: /, "")),
      // Left to itself, Emscripten would turn the kind of error into text.
      instantiateWasm(imports, accept) {
        WebAssembly.instantiate(wasm, imports).then(({ instance }) => accept(instance)).catch((error) =>
          reject(error instanceof WebAssembly.CompileError ? new Refusal(TOO_OLD) : error));
      },
    }).then(resolve, reject);
  });
  return { files: program.FS, call, stop, text, memory: () => program.HEAPU8, sound: () => program.SDL2?.audio?.scriptProcessorNode };
}
