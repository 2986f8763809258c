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
 * Two tabs with one token would take each other's ships, so each has a number, and each number a
 * token. A tab keeps its number over a reload; a new one takes the lowest that no other answers to.
 * @returns {Promise<number>}
 */
export async function claimTabNumber() {
  const channel = new BroadcastChannel("kirkwood.tabs");
  const taken = new Set();
  let own = 0;
  channel.onmessage = ({ data }) => {
    if (data !== "who") taken.add(data);
    else if (own > 0) channel.postMessage(own);
  };
  channel.postMessage("who");
  await new Promise((resolve) => setTimeout(resolve, TAB_ANSWER_MS));
  own = Number(ofThisTab.get("tab"));
  if (!(own > 0) || taken.has(own)) for (own = 1; taken.has(own); ) ++own;
  channel.postMessage(own);
  ofThisTab.set("tab", String(own));
  return own;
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
    [`token.${tabNumber}`]: `${HOME}/.local/share/kirkwood/token`,
  });
  /** @type {Map<string, string>} */
  const known = new Map();
  const load = () => {
    for (const [name, path] of paths) {
      const text = lasting.get(name);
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
