// What lasts between visits. The program keeps the desktop's files in memory, and this copies them
// to and from localStorage, under "kirkwood." and their names.

/** @import { FileSystem } from "./kirkwood.js" */

export const HOME = "/home/web_user";

/** @type {(value?: unknown) => void} */
export let noteStorageFailure = () => {};
/** Resolves the first time that the browser fails to keep something. */
export const storageFailure = new Promise((resolve) => (noteStorageFailure = resolve));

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
        noteStorageFailure();
      }
    },
  };
}

export const lasting = store("localStorage");
/** This survives a reload, and goes with the tab. */
export const ofThisTab = store("sessionStorage");

/** Each room has its own, or a room that this tab makes would be locked with another's. */
export const roomPasswordKey = (room = new URL(location.href).searchParams.get("room")) => `room-password.${room}`;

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
