// Draws the characters that the game's own font lacks, such as Chinese, in the browser's fonts.

const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true }));

/**
 * @param {string} text
 * @param {number} size In pixels, as is the result.
 */
export function measureText(text, size) {
  pen.font = `${size}px sans-serif`;
  return Math.ceil(pen.measureText(text).width);
}

/**
 * @param {string} text
 * @param {number} size
 * @param {{x: number, y: number, width: number, height: number}} box With where the pen starts in it.
 * @param {Uint8Array} coverage Gets a byte for each of its pixels.
 */
export function paintText(text, size, { x, y, width, height }, coverage) {
  Object.assign(pen.canvas, { width, height }); // which also clears it
  pen.font = `${size}px sans-serif`;
  pen.fillText(text, x, y);
  const { data } = pen.getImageData(0, 0, width, height);
  for (let pixel = 0; pixel < coverage.length; ++pixel) coverage[pixel] = data[4 * pixel + 3];
}
