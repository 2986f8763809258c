// The server puts this inside play.html, so that it runs even if no other file arrives. A browser
// never fetches a failed module twice, so a script or a style that fails has the page loaded again.

const MOST_RELOADS = 3;
/** Each further pause is twice as long. */
const FIRST_PAUSE_MS = 1000;

let failed = false;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

function retryOrReport() {
  if (failed) return;
  failed = true;
  // The count lasts over a reload, even in a browser that allows no storage.
  const reloads = Number(history.state?.reloads ?? 0);
  history.replaceState(reloads < MOST_RELOADS ? { reloads: reloads + 1 } : null, "");
  if (reloads < MOST_RELOADS) {
    setTimeout(() => location.reload(), FIRST_PAUSE_MS * 2 ** reloads * (0.5 + Math.random()));
    return;
  }
  // An identity's code, which play.js would have taken, must not be left on show.
  const asked = location.href;
  history.replaceState(null, "", location.pathname + location.search);
  byId("title").textContent = "Cannot load";
  byId("message").textContent = "Part of the game did not arrive. The server may be busy, or out of reach.";
  byId("go").textContent = "Try again";
  byId("progress").hidden = byId("password-row").hidden = byId("name-row").hidden = true;
  byId("cover").hidden = byId("choices").hidden = false;
  byId("panel").onsubmit = (event) => {
    event.preventDefault();
    history.replaceState(null, "", asked);
    location.reload();
  };
}

addEventListener("error", ({ target }) => {
  if (!(target instanceof HTMLScriptElement || target instanceof HTMLLinkElement)) return;
  if (document.readyState === "loading") {
    addEventListener("DOMContentLoaded", retryOrReport);
  } else {
    retryOrReport();
  }
}, true);

addEventListener("load", () => {
  if (!failed) history.replaceState(null, "");
});
