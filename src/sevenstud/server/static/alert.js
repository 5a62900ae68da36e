/** Telling a player that it is his turn. */

import { recall } from "./memory.js";
import { say } from "./words.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {number | null} */
let alerted = null;

// Browsers allow sound only after a touch or a key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

/** @param {number | null} turn null when it is not his */
export function alertTurn(turn) {
  document.title = turn === null ? say("app.title") : `● ${say("status.your_turn")}`;
  const isNew = turn !== null && turn !== alerted;
  alerted = turn;
  if (!isNew || !audio || recall("muted")) return;
  navigator.vibrate?.(60);
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.25);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  }
}
