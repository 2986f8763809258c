// What lasts between visits. The program keeps the desktop's files in memory, and this copies them
// to and from localStorage, under "kirkwood." and their names.

/** @import { FileSystem } from "./kirkwood.js" */

const HOME = "/home/web_user";
/** A tab that draws slowly answers only between its frames. */
const TAB_ANSWER_MS = 500;

/**
 * A browser may refuse storage, or be out of it. The game then plays on, and forgets.
 * @param {"localStorage" | "sessionStorage"} kind
 */
function store(kind) {
  return {
    /** @param {string} name */
    get(name) {
      try {
        return window[kind].getItem(`kirkwood.${name}`);
      } catch {
        return null;
      }
    },
    /**
     * @param {string} name
     * @param {string} value
     */
    set(name, value) {
      try {
        window[kind].setItem(`kirkwood.${name}`, value);
      } catch {
        console.warn(`this browser does not let the game keep its ${name}`);
      }
    },
  };
}

export const lasting = store("localStorage");
/** This survives a reload, and goes with the tab. */
export const ofThisTab = store("sessionStorage");

/**
 * The first tab's token is the player's secret in every tab, until they bring another here. Call
 * this well before reading it, so that tabs which each make one at once have come to see the same.
 */
export function makeSureOfSecret() {
  if (lasting.get("token.1") !== null) return;
  const bytes = [...crypto.getRandomValues(new Uint8Array(32))];
  lasting.set("token.1", `${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}\n`);
}

/**
 * Two tabs with one token would take each other's ships, so each has a number, and each number a
 * token. A tab keeps its number over a reload; a new one takes the lowest that no other has. It
 * claims a number aloud, and has it once nobody has objected for a while.
 * @returns {Promise<number>}
 */
export function claimTabNumber() {
  const channel = new BroadcastChannel("kirkwood.tabs");
  const taken = new Set();
  const before = Number(ofThisTab.get("tab"));
  let number = before > 0 ? before : 1;
  // Of two that claim one number, the lower rank gets it, and one that is reloading goes first.
  const rank = Math.random() + (before > 0 ? 0 : 1);
  let settled = false;
  let timer = 0;
  return new Promise((resolve) => {
    const claim = () => {
      channel.postMessage({ number, rank });
      clearTimeout(timer);
      timer = setTimeout(() => {
        settled = true;
        ofThisTab.set("tab", String(number));
        resolve(number);
      }, TAB_ANSWER_MS);
    };
    // A message is a question, the number of a tab that has one, or a claim.
    channel.onmessage = ({ data }) => {
      if (settled) {
        if (typeof data !== "number") channel.postMessage(number);
        return;
      }
      if (data === "who") return channel.postMessage({ number, rank });
      if (typeof data === "number") taken.add(data);
      if (data.rank < rank) taken.add(data.number);
      if (!taken.has(number)) return;
      for (number = 1; taken.has(number); ) ++number;
      claim();
    };
    channel.postMessage("who");
    claim();
  });
}

/**
 * Puts the kept files in place, and returns a function that keeps them again.
 * @param {FileSystem} files
 * @param {number} tabNumber
 */
export function restoreProfile(files, tabNumber) {
  const paths = Object.entries({
    "settings.toml": `${HOME}/.config/kirkwood/settings.toml`,
    "progress.toml": `${HOME}/.local/share/kirkwood/progress.toml`,
    "progress-easy.toml": `${HOME}/.local/share/kirkwood/progress-easy.toml`,
    "progress-hard.toml": `${HOME}/.local/share/kirkwood/progress-hard.toml`,
    identities: `${HOME}/.local/share/kirkwood/identities`,
    [`token.${tabNumber}`]: `${HOME}/.local/share/kirkwood/token`,
  });
  /** @type {Map<string, string>} */
  const known = new Map();
  const load = () => {
    for (const [name, path] of paths) {
      const text = lasting.get(name) ?? (name === "identities" ? lasting.get("token.1") : null);
      if (text === null) continue;
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, text);
      known.set(name, text);
    }
  };
  load();
  // The program merges what it saves with what another game has saved, as on the desktop.
  addEventListener("storage", load);
  return () => {
    for (const [name, path] of paths) {
      if (!files.analyzePath(path).exists) continue;
      const text = new TextDecoder().decode(files.readFile(path));
      if (text !== known.get(name)) lasting.set(name, text);
      known.set(name, text);
    }
  };
}
