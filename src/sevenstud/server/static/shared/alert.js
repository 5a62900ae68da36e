/** Telling a player that it is his turn, even if he is looking at another tab. */

import { setTitle } from "./browser.js";
import { recall, remember } from "./memory.js";
import { say } from "./words.js";

export const CAN_NOTIFY = isSecureContext && "Notification" in globalThis;

/** @type {AudioContext | undefined} */
let audio;
/** @type {string | null} */
let alerted = null;
/** @type {Notification | undefined} */
let notification;

// Browsers allow sound only after a touch or a key.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  });
}

export const notificationsAreOn = () =>
  CAN_NOTIFY && Notification.permission === "granted" && Boolean(recall("notify"));

/**
 * @param {boolean} wanted
 * @returns {Promise<boolean>} whether they are on now
 */
export async function allowNotifications(wanted) {
  remember("notify", wanted ? "yes" : null);
  if (wanted) await Notification.requestPermission();
  return notificationsAreOn();
}

export const soundIsOn = () => !recall("muted");

/** @param {string | null} turn what he is asked, if anything: each is told once */
export function alertTurn(turn) {
  if (turn === alerted) return;
  alerted = turn;
  notification?.close();
  if (turn === null) return setTitle(say("app.title"));
  setTitle(`● ${say("status.your_turn")}`, "/static/icon-turn.svg");
  if (soundIsOn() && audio) chime(audio);
  if (notificationsAreOn() && document.hidden) notify();
}

/** @param {AudioContext} audio */
function chime(audio) {
  navigator.vibrate?.(60);
  audio.resume().catch(() => {}); // A browser may have put a background tab's sound to sleep.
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

function notify() {
  try {
    notification = new Notification(say("status.your_turn"), { body: say("app.title") });
    notification.onclick = () => focus();
  } catch {
    // Android allows them only to a service worker. The title and the sound remain.
  }
}
