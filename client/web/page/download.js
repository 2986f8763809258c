// Fetching the game and replays, with progress.

/** The program's memory ends at 2 GiB, and has to hold the match as well as the file. */
const MAX_REPLAY_BYTES = 512 * 1024 * 1024;

/** An error whose message is for the player. */
export class Refusal extends Error {}

/** @param {number} bytes */
export function checkReplaySize(bytes) {
  if (bytes > MAX_REPLAY_BYTES) {
    throw new Refusal("A browser can play replays of up to 512 MiB. Open this one in the desktop game.");
  }
}

/**
 * @param {string | URL} url
 * @param {RequestInit} [options]
 */
export function request(url, options) {
  return fetch(url, options).catch(lostServer);
}

/** @returns {never} */
export function lostServer() {
  throw new Refusal("The server does not answer.");
}

/**
 * @param {Response} reply
 * @param {(bytes: number) => void} onPiece
 * @returns {Promise<Uint8Array>}
 */
export async function readWhole(reply, onPiece) {
  if (!reply.ok || !reply.body) {
    const cause = (await reply.text()).trim().slice(0, 200);
    throw new Refusal(`The server says: ${cause || reply.status}.`);
  }
  const pieces = [];
  const reader = reply.body.getReader();
  for (;;) {
    const { value } = await reader.read().catch(lostServer);
    if (!value) return new Uint8Array(await new Blob(pieces).arrayBuffer());
    pieces.push(value);
    onPiece(value.length);
  }
}

/**
 * @param {Record<string, number>} sizes By name, for files beside this one.
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Record<string, Uint8Array>>}
 */
export async function downloadAll(sizes, onProgress) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
  let done = 0;
  const files = Object.keys(sizes).map(async (name) => {
    const reply = await request(new URL(name, import.meta.url));
    return [name, await readWhole(reply, (bytes) => onProgress((done += bytes) / total))];
  });
  return Object.fromEntries(await Promise.all(files));
}
