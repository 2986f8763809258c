// The front page works without this. It adds the player's name, the making of a room, times in
// the reader's zone, and a list of rooms that keeps up.

import { stopAtLimit } from "./fields.js";
import { isLocal, linkForOthers, withGamePort } from "./links.js";

const REFRESH_MS = 5000;

/** The game reads the name from the same key. @param {HTMLInputElement} field */
function rememberName(field) {
  field.addEventListener("input", () => localStorage.setItem("kirkwood.name", field.value));
  field.value = localStorage.getItem("kirkwood.name") ?? "";
}

/** It has no name in the form, so that it never goes into an address. @param {HTMLFormElement} form */
const roomPasswordIn = (form) => /** @type {HTMLInputElement} */ (form.querySelector("#room-password")).value;

/** @param {HTMLFormElement} form */
function linkOf(form) {
  const url = new URL(form.action);
  new FormData(form).forEach((value, name) => {
    if (value !== "") url.searchParams.set(name, String(value));
  });
  if (roomPasswordIn(form)) url.searchParams.set("locked", "1");
  return withGamePort(url);
}

/**
 * Resolves with null once the room is the player's, or else with why it is not.
 * @param {URL} link
 * @param {string} password The server's.
 * @param {string} roomPassword
 */
async function makeRoom(link, password, roomPassword) {
  // Without the browser client there is only the link, and the first desktop game to open it makes the room.
  if (document.querySelector("#no-client")) return null;
  /** @type {typeof import("../../../client/web/page/make_room.js") | null} */
  const client = await import(new URL("make_room.js", import.meta.url).href).catch(() => null);
  return client?.makeRoom(link.search, password, roomPassword) ??
    { message: "Part of the game did not arrive. Load this page again.", cause: "other" };
}

/**
 * There is no link until the room is made, or a friend who opened it first would own the room.
 * @param {HTMLFormElement} form
 */
function offerRoom(form) {
  const link = /** @type {HTMLInputElement} */ (form.querySelector("#link"));
  const copy = /** @type {HTMLButtonElement} */ (form.querySelector("#copy"));
  const status = /** @type {HTMLElement} */ (form.querySelector("#room-status"));
  const passwordRow = /** @type {HTMLElement} */ (form.querySelector("#password-row"));
  const password = /** @type {HTMLInputElement} */ (form.querySelector("#server-password"));
  const label = copy.textContent;
  /** The rooms that this page has made, each as `described` gives it. */
  const made = new Set();
  const described = () => `${linkOf(form)} ${roomPasswordIn(form)}`;
  // Only the browser client can lock a room from here.
  if (document.querySelector("#no-client")) form.querySelector("#room-password")?.closest("label")?.toggleAttribute("hidden", true);
  let busy = false;

  const update = () => {
    const forOthers = withGamePort(linkForOthers(`play${linkOf(form).search}`));
    link.value = made.has(described()) ? forOthers.href : "";
    copy.textContent = label;
    status.textContent = link.value && isLocal(forOthers)
      ? "This link works only on this computer. For friends, open this page by the address that they would use." : "";
  };
  /** Resolves with whether the form's room is made. */
  const make = async () => {
    if (busy || !form.reportValidity()) return false;
    const url = linkOf(form);
    const room = described();
    if (made.has(room)) return true;
    busy = true;
    status.classList.remove("problem");
    status.textContent = "Making the room…";
    const failure = await makeRoom(url, password.value, roomPasswordIn(form));
    busy = false;
    if (!failure) made.add(room);
    update();
    status.classList.toggle("problem", failure !== null);
    if (failure) status.textContent = failure.message;
    if (failure?.cause === "server-password") {
      passwordRow.hidden = false;
      password.select();
    }
    return link.value !== "";
  };

  form.addEventListener("input", update);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await make()) location.assign(linkOf(form));
  });
  copy.addEventListener("click", async () => {
    if (!(await make())) return;
    link.select();
    // A page on plain HTTP has no navigator.clipboard. A browser refuses if the click was long ago.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it now";
  });
}

/** The game reads it from the same key. @param {HTMLInputElement} field */
function rememberServersPassword(field) {
  field.addEventListener("input", () => sessionStorage.setItem("kirkwood.password", field.value));
  field.value = sessionStorage.getItem("kirkwood.password") ?? "";
}

/** Hands the password on to the game, so that it is typed once. @param {HTMLFormElement} form */
function rememberPassword(form) {
  form.addEventListener("submit", () => {
    sessionStorage.setItem("kirkwood.password", String(new FormData(form).get("password")));
  });
}

/** So that they can be copied into the desktop game. @param {Element} rooms */
function completeLinks(rooms) {
  for (const link of rooms.querySelectorAll("a")) {
    link.href = withGamePort(new URL(link.getAttribute("href") ?? "", location.href)).href;
  }
}

/** @param {Element} rooms */
function keepUp(rooms) {
  completeLinks(rooms);
  setInterval(async () => {
    if (document.hidden) return;
    const text = await fetch("./?only=rooms").then((reply) => reply.text(), () => "");
    const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("#rooms");
    if (fresh) completeLinks(fresh);
    if (fresh && !fresh.isEqualNode(rooms)) rooms.replaceChildren(...fresh.childNodes);
  }, REFRESH_MS);
}

history.replaceState(null, "", withGamePort(new URL(location.href)));
for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
document.querySelectorAll("#rooms").forEach(keepUp);
document.querySelectorAll("#challenge").forEach(completeLinks);
/** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-max-bytes]")).forEach(stopAtLimit);
for (const form of document.forms) {
  if (form.id === "new-room") offerRoom(form);
  if (form.id === "sign-in") rememberPassword(form);
}
// Last, since these throw in a browser that allows no storage.
const passwordField = document.querySelector("#server-password");
if (passwordField instanceof HTMLInputElement) rememberServersPassword(passwordField);
const nameField = document.querySelector("#name");
if (nameField instanceof HTMLInputElement) rememberName(nameField);
