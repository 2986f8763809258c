// A field of the page's own for what the game asks a finger to type, since only such a field brings
// up a phone's keyboard.

import { element } from "./cover.js";
import { stopAtLimit } from "./fields.js";

const form = element("typing", HTMLFormElement);
const field = element("typed", HTMLInputElement);
stopAtLimit(field);

export function stopAskingForText() {
  field.value = "";
  field.blur();
  form.hidden = true;
}

/**
 * @param {{label: string, text: string, maxBytes: number, secret: boolean}} question
 * @param {(text: string, accepted: boolean) => void} finish
 */
export function askForText({ label, text, maxBytes, secret }, finish) {
  /** @param {boolean} accepted */
  const end = (accepted) => {
    const typed = field.value;
    stopAskingForText();
    finish(typed, accepted);
  };
  element("typing-label", HTMLElement).textContent = label;
  field.type = secret ? "password" : "text";
  field.dataset.maxBytes = String(maxBytes);
  field.value = text;
  form.onsubmit = (event) => {
    event.preventDefault();
    end(true);
  };
  element("stop-typing", HTMLButtonElement).onclick = () => end(false);
  form.hidden = false;
  field.focus();
}
