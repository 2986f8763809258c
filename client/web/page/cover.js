// The panel that covers the game while it loads, while it asks for something, and after a failure.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

const cover = element("cover", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const password = element("password", HTMLInputElement);

export const isCovered = () => !cover.hidden;

export function uncover() {
  cover.hidden = true;
}

/**
 * @param {string} message
 * @param {number} share From 0 to 1.
 */
export function showProgress(message, share) {
  if (!progress.hidden) element("message", HTMLElement).textContent = message;
  progress.value = share;
}

/**
 * Resolves when its button is pressed, with the password if it asked for one.
 * @param {{title: string, message: string, button: string, withPassword?: boolean}} question
 * @returns {Promise<string>}
 */
export function ask({ title, message, button, withPassword = false }) {
  const go = element("go", HTMLButtonElement);
  const choices = element("choices", HTMLElement);
  const passwordRow = element("password-row", HTMLElement);
  element("title", HTMLElement).textContent = title;
  element("message", HTMLElement).textContent = message;
  go.textContent = button;
  password.value = "";
  progress.hidden = true;
  cover.hidden = choices.hidden = false;
  passwordRow.hidden = !withPassword;
  if (withPassword) password.focus();
  return new Promise((resolve) => {
    element("panel", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      resolve(password.value);
    };
  });
}

/** Goes back from a question to the progress bar. */
export function showWaiting() {
  element("choices", HTMLElement).hidden = element("password-row", HTMLElement).hidden = true;
  element("message", HTMLElement).textContent = "Loading";
  cover.hidden = progress.hidden = false;
}
