// The page at /play and /watch. It loads the game, takes it to where the address says, and keeps
// the address true from then on.

import { loadGame } from "./bridge.js";
import { setUpControls } from "./controls.js";
import { ask, element, isCovered, showProgress, showWaiting, uncover } from "./cover.js";
import { checkReplaySize, downloadAll, readWhole, Refusal, request } from "./download.js";
import { loadKeptReplays } from "./kept_replays.js";
import { linkForOthers, withGamePort } from "./links.js";
import { bounded, SERVER } from "./program.js";
import { lasting, makeSureOfSecret, ofThisTab, roomPasswordKey, storageFailure } from "./storage.js";
import { claimTabNumber } from "./tabs.js";

const NO_SEAT = 255;

const asked = new URL(location.href);
const canvas = element("canvas", HTMLCanvasElement);
const filePicker = element("file", HTMLInputElement);

/** @type {Awaited<ReturnType<typeof loadGame>> | undefined} */
let game;
/** Whether the address follows the game: not before it has started, nor after a failure. */
let following = false;
/** The published replay that is on show. */
let linkedReplay = "";
/** The fragment of an identity's link, until the game has asked about it. */
let identityLink = ofThisTab.get("identity-link") ?? "";
let addressTimer = 0;
let wantedAddress = "";

/**
 * Browsers limit how often an address may change, so this waits for it to settle.
 * @param {string} path
 * @param {Record<string, string>} query
 */
function setAddress(path, query = {}) {
  if (!following) return;
  const url = new URL(path, asked);
  url.search = new URLSearchParams(query).toString();
  if (query.room) withGamePort(url);
  if (url.href === wantedAddress) return;
  wantedAddress = url.href;
  clearTimeout(addressTimer);
  if (url.href !== location.href) addressTimer = setTimeout(() => history.replaceState(null, "", url), 100);
}

/** @type {import("./program.js").OfferRetry} */
async function offerRetry(title, message, cause = "other") {
  following = false;
  document.exitPointerLock?.();
  if (cause === "room-full") {
    const watches = (await ask({ title, message, button: "Watch", other: "Try again" })) !== null;
    const url = new URL(location.href);
    url.searchParams.set("spectate", "1");
    if (watches) history.replaceState(null, "", url);
  } else if (cause === "other") {
    await ask({ title, message, button: "Try again" });
  } else {
    const password = await ask({ title, message, button: "Continue", field: "password" });
    ofThisTab.set(cause === "room-password" ? roomPasswordKey() : "password", password ?? "");
  }
  location.reload();
}

/** @param {unknown} error */
function fail(error) {
  if (error instanceof Refusal) return offerRetry("Cannot load", error.message);
  console.error(error);
  return offerRetry("The game cannot start", `It met a fault of its own: ${error}`);
}

/** Takes an identity's code out of the address. It waits in the tab, in case the page has to reload. */
function takeIdentityLink() {
  if (!/^#identity=/i.test(location.hash)) return;
  identityLink = location.hash;
  ofThisTab.set("identity-link", identityLink);
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** The game asks before it changes anything. */
function offerIdentity() {
  if (!identityLink || !following) return;
  game?.call("offer_identity", bounded(identityLink));
  ofThisTab.set("identity-link", (identityLink = ""));
}

/** @param {string} message */
async function askForPassword(message) {
  const password = (await ask({ title: document.title, message, button: "Continue", field: "password" })) ?? "";
  ofThisTab.set("password", password);
  showWaiting();
  return password;
}

/**
 * Asks what a newcomer has to be asked, while the game loads. Resolves with their name, if it is known.
 * @param {boolean} joining
 */
async function greet(joining) {
  let name = lasting.get("name");
  if (joining && !name) {
    const message = `You are joining the room “${asked.searchParams.get("room")}”.`;
    name = (await ask({ title: document.title, message, button: "Join", field: "name" }))?.trim() || "Player 1";
    lasting.set("name", name);
    showWaiting();
  }
  if (joining && document.body.dataset.locked === "true" && !ofThisTab.get("password")) {
    await askForPassword("This server has a password.");
  }
  return name;
}

/** @param {string} name */
async function fetchReplay(name) {
  const get = () => request(`replays/${encodeURIComponent(name)}`, { headers: { "X-Requested-With": "fetch" } });
  let reply = await get();
  for (let message = "This server has a password."; reply.status === 401; reply = await get()) {
    const body = new URLSearchParams({ password: await askForPassword(message) });
    const { status } = await request("sign-in", { method: "POST", body });
    message = status === 429 ? "Too many tries. Wait 10 seconds before the next." : "That is not the password.";
  }
  const size = Number(reply.headers.get("Content-Length"));
  checkReplaySize(size);
  return readWhole(reply, (bytes) => showProgress("Loading the replay", size ? bytes / size : 0));
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file || !game || !following) return;
  checkReplaySize(file.size);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} cannot be read. It may be a folder, or have been moved.`);
  });
  uncover();
  game.watch(file.name, new Uint8Array(bytes));
}

/** The game runs on behind the message. @param {unknown} error */
function refuseFile(error) {
  if (!(error instanceof Refusal)) return fail(error);
  document.exitPointerLock?.();
  return ask({ title: "Cannot open the file", message: error.message, button: "OK" }).then(uncover);
}

/** @type {import("./bridge.js").PageHooks} */
const hooks = {
  showMenu() {
    linkedReplay = element("replay-status", HTMLElement).textContent = "";
    setAddress("play");
  },
  showRoom(room, password, roomPassword, players, { lobby, unlisted, locked }) {
    if (password) ofThisTab.set("password", password);
    ofThisTab.set(roomPasswordKey(room), roomPassword);
    // The link's wishes stay with its room, since whoever comes first makes the room by them.
    const query = asked.searchParams.get("room") === room ? [...asked.searchParams] : [];
    setAddress("play", {
      room,
      ...Object.fromEntries(query.filter(([key, value]) => value && /^(mode|level|bots|teams)$/.test(key))),
      ...(lobby && { lobby: "1" }),
      // However we came in, the address must not lead to a less private room once this one has closed.
      ...(unlisted && { unlisted: "1" }),
      ...(locked && { locked: "1" }),
      ...(players === 0 && { spectate: "1" }),
      ...(players > 1 && { players: String(players) }),
    });
  },
  showReplay(tick, paused, seat, claims) {
    element("replay-status", HTMLElement).textContent = `Tick ${tick}, ${claims}`;
    if (linkedReplay && paused) setAddress("watch", { replay: linkedReplay, tick: String(tick), ...(seat !== NO_SEAT && { seat: String(seat) }) });
  },
  showName: (name) => lasting.set("name", name),
  offerRetry,
  wantMouse: setUpControls(canvas, (name) => game?.call(name)),
  chooseReplay: () => filePicker.click(),
  notify(message) {
    console.warn(message);
    element("notice", HTMLElement).textContent = message;
  },
};

async function start() {
  takeIdentityLink();
  makeSureOfSecret();
  if (!document.createElement("canvas").getContext("webgl2")) {
    return offerRetry("The game cannot start", "It needs WebGL 2, which this browser lacks or has " +
      "turned off. Turn on hardware acceleration in its settings, or try another browser.");
  }
  /** @param {string} name */
  const wish = (name) => asked.searchParams.get(name) ?? "";
  const watching = asked.pathname.endsWith("/watch");
  const joining = !watching && !identityLink && asked.searchParams.has("room");

  const sizes = JSON.parse(document.body.dataset.sizes ?? "{}");
  const [downloads, tabNumber, keptReplays, name] = await Promise.all([
    downloadAll(sizes, (share) => showProgress("Loading the game", share)),
    claimTabNumber(),
    loadKeptReplays(),
    greet(joining),
  ]);
  const replay = watching && wish("replay") ? await fetchReplay(wish("replay")) : null;
  game = await loadGame(canvas, downloads, tabNumber, keptReplays, hooks);
  if (!game.call("open", ...SERVER, Number(document.body.dataset.udp), linkForOthers("play").href, bounded(name),
    bounded(ofThisTab.get("password")), matchMedia("(pointer: coarse)").matches)) return;
  following = true;
  storageFailure.then(() => game?.call("notify", "this browser does not let the game keep your progress, settings or replays"));
  offerIdentity();

  if (watching && !replay) {
    const message = "Drop a .kwr file on this page, or choose one. It stays on your device.";
    // It resolves only once, and the player may cancel the picker.
    for (;;) await ask({ title: "Watch a replay", message, button: "Choose a file" }).then(hooks.chooseReplay);
  }
  uncover();
  if (replay) {
    const place = Object.fromEntries([...asked.searchParams].filter(([key, value]) => value && /^(tick|seat|highlight)$/.test(key)));
    game.watch(wish("replay"), replay, place);
    linkedReplay = wish("replay");
    setAddress("watch", { replay: linkedReplay, ...place });
  } else if (joining) {
    game.call("join", bounded(asked.search), bounded(ofThisTab.get(roomPasswordKey(wish("room")))));
  }
}

// A link that differs from the address only in its fragment loads no page.
addEventListener("hashchange", () => {
  takeIdentityLink();
  offerIdentity();
});
addEventListener("paste", (event) => {
  if (following && !isCovered() && !(event.target instanceof HTMLInputElement)) game?.call("paste", bounded(event.clipboardData?.getData("text") ?? null));
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]).catch(refuseFile);
});
filePicker.addEventListener("change", () => {
  openFile(filePicker.files?.[0]).catch(refuseFile);
  filePicker.value = "";
});
start().catch(fail);
