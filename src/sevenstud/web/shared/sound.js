/** The chime that tells a player of his turn. */

import { recall, remember } from "./storage.js";

/** @type {{type: string} | undefined} Only Safari has it. */
const session = Reflect.get(navigator, "audioSession");
export const CAN_SOUND_WHEN_SILENT = Boolean(session);

const NOTES = [660, 880]; // Hz
const NOTE_LASTS = 0.25; // seconds
const NOTES_APART = 0.11;
const LEAD_IN = 0.15; // so that a change of session does not clip the first note
const SESSION_HELD = 1000; // ms

/** @type {AudioContext | undefined} */
let audio;
let sessionTimer = 0;

export const soundIsOn = () => !recall("muted");
export const soundsWhenSilent = () => Boolean(recall("sound-when-silent"));

/** @param {boolean} on */
export function setSound(on) {
  remember("muted", on ? null : "yes");
  prepare();
  chime();
  return on;
}

/** @param {boolean} on */
export function setSoundWhenSilent(on) {
  remember("sound-when-silent", on ? "yes" : null);
  chime();
  return on;
}

/** Browsers allow sound and vibration only after a touch or a key. */
function prepare() {
  if (!soundIsOn()) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

addEventListener("pointerup", prepare);
addEventListener("keydown", prepare);

export function chime() {
  if (!soundIsOn() || !audio) return;
  navigator.vibrate?.([80, 60, 80]); // An iPhone has no such thing.
  if (soundsWhenSilent()) overrideSilentSwitch();
  audio.resume().catch(() => {}); // A browser may have put a background tab's sound to sleep.
  for (const [index, frequency] of NOTES.entries()) {
    const start = audio.currentTime + LEAD_IN + index * NOTES_APART;
    const end = start + NOTE_LASTS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

/**
 * An iPhone mixes our sound with his music, and its silent switch mutes it. Only a "playback"
 * session gets past the switch, and that pauses his music, so it is held just for the chime.
 */
function overrideSilentSwitch() {
  if (!session) return;
  session.type = "playback";
  clearTimeout(sessionTimer);
  sessionTimer = setTimeout(() => {
    session.type = "auto";
  }, SESSION_HELD);
}
