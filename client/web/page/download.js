// Fetching the game and replays, with progress.

/** The program's memory ends at 2 GiB, and has to hold the match as well as the file. */
const MAX_REPLAY_BYTES = 512 * 1024 * 1024;
const MOST_RETRIES = 3;
/** Each further pause is twice as long. */
const FIRST_PAUSE_MS = 1000;
/** A download that brings nothing for this long has failed. */
const STALL_LIMIT_MS = 20_000;

/** An error whose message is for the player. */
export class Refusal extends Error {}
/** One that another try may not meet. */
class PassingTrouble extends Refusal {}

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
function lostServer() {
  throw new PassingTrouble("The server does not answer.");
}

/**
 * @param {Response} reply
 * @param {(bytes: number) => void} onProgress With how many have come so far.
 */
export async function readWhole(reply, onProgress) {
  if (!reply.ok || !reply.body) {
    // A proxy's own page of HTML would mean nothing to the player.
    const isPlain = reply.headers.get("Content-Type")?.startsWith("text/plain");
    const words = isPlain ? (await reply.text().catch(lostServer)).trim().slice(0, 200) : "";
    const message = `The server says: ${words || `error ${reply.status}`}.`;
    throw reply.status === 429 || reply.status >= 500 ? new PassingTrouble(message) : new Refusal(message);
  }
  const pieces = [];
  const reader = reply.body.getReader();
  for (let bytes = 0; ;) {
    const { value } = await reader.read().catch(lostServer);
    if (!value) return new Uint8Array(await new Blob(pieces).arrayBuffer());
    pieces.push(value);
    onProgress((bytes += value.length));
  }
}

/**
 * A file beside this one. Trouble that may pass is thrown only when it has outlasted every retry.
 * @param {string} name
 * @param {(bytes: number) => void} onProgress With how many have come in this attempt.
 */
export async function download(name, onProgress = () => {}) {
  for (let retries = 0; ; ++retries) {
    const attempt = new AbortController();
    let timer = 0;
    /** @param {number} bytes */
    const noteProgress = (bytes) => {
      clearTimeout(timer);
      timer = setTimeout(() => attempt.abort(), STALL_LIMIT_MS);
      onProgress(bytes);
    };
    try {
      noteProgress(0);
      return await readWhole(await request(new URL(name, import.meta.url), { signal: attempt.signal }), noteProgress);
    } catch (error) {
      if (!(error instanceof PassingTrouble) || retries === MOST_RETRIES) throw error;
    } finally {
      clearTimeout(timer);
    }
    // By chance, so that a class that was refused together does not come back together.
    await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE_MS * 2 ** retries * (0.5 + Math.random())));
  }
}

/**
 * @param {Record<string, number>} sizes By name, for files beside this one.
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Record<string, Uint8Array<ArrayBuffer>>>}
 */
export async function downloadAll(sizes, onProgress) {
  /** @param {number[]} numbers */
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const done = Object.keys(sizes).map(() => 0);
  const files = Object.keys(sizes).map(async (name, index) => [name, await download(name, (bytes) => {
    done[index] = bytes;
    onProgress(sum(done) / sum(Object.values(sizes)));
  })]);
  return Object.fromEntries(await Promise.all(files));
}
