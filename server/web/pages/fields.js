// Text fields that the game limits in bytes of UTF-8, where HTML's own limit counts characters.

const encoder = new TextEncoder();

/**
 * Makes the field stop at its `data-max-bytes`, so that nothing is cut from it later.
 * @param {HTMLInputElement} field
 */
export function stopAtLimit(field) {
  const cut = () => {
    const room = new Uint8Array(Number(field.dataset.maxBytes));
    const { read } = encoder.encodeInto(field.value, room);
    if (read < field.value.length) field.value = field.value.slice(0, read);
  };
  // A change in the middle of composing a character would end that.
  field.addEventListener("input", (event) => event instanceof InputEvent && event.isComposing || cut());
  field.addEventListener("compositionend", cut);
}
