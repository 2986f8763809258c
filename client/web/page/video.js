// Records the game's canvas and its sound, with the browser's own encoder.

import { element } from "./cover.js";

const BITS_PER_SECOND = 8_000_000;

/**
 * Starts a recording. Returns the function that ends it and resolves with the video, or null if
 * this browser cannot record.
 * @param {HTMLCanvasElement} canvas
 * @param {AudioNode | undefined} sound
 * @param {() => void} cancel What the page's button for that does.
 */
export function startVideo(canvas, sound, cancel) {
  if (!window.MediaRecorder) return null;
  const stream = canvas.captureStream();
  // A recorder would wait for a sound that the browser has not yet allowed.
  const tap = sound?.context instanceof AudioContext && sound.context.state === "running"
    ? sound.context.createMediaStreamDestination() : null;
  if (tap) stream.addTrack(tap.stream.getAudioTracks()[0]);
  if (tap) sound?.connect(tap);

  const recorder = new MediaRecorder(stream, { videoBitsPerSecond: BITS_PER_SECOND });
  /** @type {Promise<Blob>} */
  const video = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  const followVisibility = () => (document.hidden ? recorder.pause() : recorder.resume());
  document.addEventListener("visibilitychange", followVisibility);
  recorder.start();
  const banner = element("recording", HTMLElement);
  banner.hidden = false;
  element("stop-recording", HTMLButtonElement).onclick = cancel;

  return () => {
    banner.hidden = true;
    document.removeEventListener("visibilitychange", followVisibility);
    recorder.stop();
    if (tap) sound?.disconnect(tap);
    for (const track of stream.getTracks()) track.stop();
    return video;
  };
}

/** @param {number} percent */
export function showVideoProgress(percent) {
  element("recorded", HTMLProgressElement).value = percent;
}
