// The replays of games played in this browser. The program records them in memory, as files that
// only grow, and this copies what each has gained to IndexedDB.

import { HOME, noteStorageFailure } from "./storage.js";

/** @import { FileSystem } from "./kirkwood.js" */
/** @typedef {{name: string, start: number, time: number, bytes: Uint8Array<ArrayBuffer>}} Piece */

const FOLDER = `${HOME}/.local/share/kirkwood/replays`;
const STORE = "pieces";
/** Beyond this, the oldest go. */
const MOST_BYTES = 32_000_000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** Null if the browser keeps nothing. */
export async function loadKeptReplays() {
  try {
    const opening = indexedDB.open("kirkwood.replays");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: ["name", "start"] });
    const database = await resultOf(opening);
    /** @type {Piece[]} By name, and then in their order. */
    const pieces = await resultOf(database.transaction(STORE).objectStore(STORE).getAll());
    return { database, pieces };
  } catch {
    noteStorageFailure();
    return null;
  }
}

/**
 * Puts the kept replays in place, and returns a function that keeps what has changed since.
 * @param {FileSystem} files
 * @param {Awaited<ReturnType<typeof loadKeptReplays>>} kept
 * @returns {() => Promise<void>}
 */
export function restoreReplays(files, kept) {
  files.mkdirTree(FOLDER);
  if (!kept) return async () => {};
  const { database, pieces } = kept;
  /** @type {Map<string, number>} How much of each file is in the database. */
  const sizes = new Map();
  for (const { name, start, time, bytes } of pieces.splice(0)) {
    if (start !== (sizes.get(name) ?? 0)) {
      // What follows a gap is of no use.
      database.transaction(STORE, "readwrite").objectStore(STORE).delete([name, start]);
      continue;
    }
    const file = files.open(`${FOLDER}/${name}`, "a");
    files.write(file, bytes, 0, bytes.length);
    files.close(file);
    files.utime(`${FOLDER}/${name}`, time, time);
    sizes.set(name, start + bytes.length);
  }

  /** The newest files that fit. Older ones are deleted, and one that is too long by itself keeps its start. */
  const chooseFiles = () => {
    const all = files.readdir(FOLDER).filter((name) => /^[^.].*\.kwr$/.test(name))
      .map((name) => ({ name, ...files.stat(`${FOLDER}/${name}`) }))
      .sort((one, other) => other.mtime.getTime() - one.mtime.getTime());
    let total = 0;
    return all.filter(({ name, size }) => {
      total += Math.min(size, MOST_BYTES);
      if (total > MOST_BYTES) files.unlink(`${FOLDER}/${name}`);
      return total <= MOST_BYTES;
    });
  };

  /** @param {IDBObjectStore} store @param {string} name @param {number} size @param {number} time */
  const append = (store, name, size, time) => {
    const start = sizes.get(name) ?? 0;
    const bytes = new Uint8Array(size - start);
    const file = files.open(`${FOLDER}/${name}`, "r");
    files.read(file, bytes, 0, bytes.length, start);
    files.close(file);
    store.put({ name, start, time, bytes });
    sizes.set(name, size);
  };

  return async () => {
    const chosen = chooseFiles();
    const gone = [...sizes.keys()].filter((name) => !chosen.some((file) => file.name === name));
    const grown = chosen.filter(({ name, size }) => Math.min(size, MOST_BYTES) > (sizes.get(name) ?? 0));
    if (gone.length + grown.length === 0) return;
    const before = new Map(sizes);
    try {
      const transaction = database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      for (const name of gone) {
        store.delete(IDBKeyRange.bound([name, 0], [name, Infinity]));
        sizes.delete(name);
      }
      for (const { name, size, mtime } of grown) append(store, name, Math.min(size, MOST_BYTES), mtime.getTime());
      transaction.commit(); // now, since the page may be closing
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
    } catch {
      // The next call tries the same again.
      sizes.clear();
      for (const [name, size] of before) sizes.set(name, size);
      noteStorageFailure();
    }
  };
}
