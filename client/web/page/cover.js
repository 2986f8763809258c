// The panel that covers the game while it loads, while it asks for something, and after a failure.

import { stopAtLimit } from "./fields.js";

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

stopAtLimit(element("name", HTMLInputElement));

/** And no other. @param {string} [field] */
function showField(field) {
  for (const each of ["password", "name"]) element(`${each}-row`, HTMLElement).hidden = each !== field;
}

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
 * Resolves when a button is pressed: with what was typed, if it has a field, or with null for the
 * `other` button.
 * @param {{title: string, message: string, button: string, other?: string, field?: "password" | "name"}} question
 * @returns {Promise<string | null>}
 */
export function ask({ title, message, button, other = "", field }) {
  const otherButton = element("other", HTMLButtonElement);
  const input = field && element(field, HTMLInputElement);
  element("title", HTMLElement).textContent = title;
  element("message", HTMLElement).textContent = message;
  element("go", HTMLButtonElement).textContent = button;
  otherButton.textContent = other;
  otherButton.hidden = !other;
  password.value = "";
  progress.hidden = true;
  cover.hidden = element("choices", HTMLElement).hidden = false;
  showField(field);
  input?.focus();
  return new Promise((resolve) => {
    element("panel", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      input?.blur();
      resolve(event.submitter === otherButton ? null : input?.value ?? "");
    };
  });
}

/** Goes back from a question to the progress bar. */
export function showWaiting() {
  showField();
  element("choices", HTMLElement).hidden = true;
  element("message", HTMLElement).textContent = "Loading";
  cover.hidden = progress.hidden = false;
}
