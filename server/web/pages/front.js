// The front page works without this. It adds the player's name, the link to a new room, times in
// the reader's zone, and a list of rooms that keeps up.

const REFRESH_MS = 5000;

/** The game reads the name from the same key. @param {HTMLInputElement} field */
function rememberName(field) {
  field.addEventListener("input", () => localStorage.setItem("kirkwood.name", field.value));
  field.value = localStorage.getItem("kirkwood.name") ?? "";
}

/** @param {HTMLFormElement} form */
function offerLink(form) {
  const link = /** @type {HTMLInputElement} */ (form.querySelector("#link"));
  const copy = /** @type {HTMLButtonElement} */ (form.querySelector("#copy"));
  const label = copy.textContent;
  const update = () => {
    const url = new URL(form.action);
    new FormData(form).forEach((value, name) => {
      if (value !== "") url.searchParams.set(name, String(value));
    });
    // The desktop game takes the link too, and would guess the port from it.
    if (form.dataset.udp && form.dataset.udp !== (url.port || "7777")) url.searchParams.set("udp", form.dataset.udp);
    link.value = url.href;
    copy.textContent = label;
  };
  form.addEventListener("input", update);
  update();
  copy.addEventListener("click", () => {
    link.select();
    // A page on plain HTTP has no navigator.clipboard.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  });
}

/** Hands the password on to the game, so that it is typed once. @param {HTMLFormElement} form */
function rememberPassword(form) {
  form.addEventListener("submit", () => {
    sessionStorage.setItem("kirkwood.password", String(new FormData(form).get("password")));
  });
}

/** @param {Element} rooms */
function keepUp(rooms) {
  setInterval(async () => {
    if (document.hidden) return;
    const text = await fetch("./").then((reply) => reply.text(), () => "");
    const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("#rooms");
    if (fresh && !fresh.isEqualNode(rooms)) rooms.replaceChildren(...fresh.childNodes);
  }, REFRESH_MS);
}

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
document.querySelectorAll("#rooms").forEach(keepUp);
for (const form of document.forms) {
  if (form.id === "new-room") offerLink(form);
  if (form.id === "sign-in") rememberPassword(form);
}
// Last, since it throws in a browser that allows no storage.
const nameField = document.querySelector("#name");
if (nameField instanceof HTMLInputElement) rememberName(nameField);
