// For the front page: makes a room in the player's name. See room_maker.hpp.

import { download, Refusal } from "./download.js";
import { bounded, SERVER, startProgram } from "./program.js";
import { lasting, makeSureOfSecret, ofThisTab, restoreProfile, roomPasswordKey } from "./storage.js";

/** @import { Cause } from "./program.js" */

/**
 * Resolves with null once the room is made, or else with why it is not.
 * @param {string} query That of the room's link.
 * @param {string} password The server's.
 * @param {string} roomPassword
 * @returns {Promise<{message: string, cause?: Cause} | null>}
 */
export function makeRoom(query, password, roomPassword) {
  makeSureOfSecret();
  return new Promise((resolve) => {
    const make = async () => {
      const { files, call } = await startProgram(await download("kirkwood.wasm"), {
        calls: {
          page_room_made() {
            ofThisTab.set(roomPasswordKey(new URLSearchParams(query).get("room")), roomPassword);
            resolve(null);
          },
        },
        offerRetry: (_title, message, cause) => resolve({ message, cause }),
        notify: console.warn,
      });
      restoreProfile(files, 1);
      call("make_room", ...SERVER, bounded(query), bounded(lasting.get("name")), bounded(password), bounded(roomPassword));
    };
    make().catch((error) =>
      resolve({ message: error instanceof Refusal ? error.message : `The game met a fault of its own: ${error}` }));
  });
}
