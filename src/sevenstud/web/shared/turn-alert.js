/** Telling a player that it is his turn, even if he is looking at another tab. */

import { setTitle } from "./browser.js";
import { chime } from "./sound.js";
import { recall, remember } from "./storage.js";
import { say } from "./words.js";

export const CAN_NOTIFY = isSecureContext && "Notification" in globalThis;

/** @type {string | null} */
let alerted = null;
/** @type {Notification | undefined} */
let notification;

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

/** @param {string | null} turn what he is asked, if anything: each is told once */
export function alertTurn(turn) {
  if (turn === alerted) return;
  alerted = turn;
  notification?.close();
  if (turn === null) return setTitle(say("app.title"));
  setTitle(`● ${say("status.your_turn")}`, "/static/icon-turn.svg");
  chime();
  if (notificationsAreOn() && document.hidden) notify();
}

function notify() {
  try {
    notification = new Notification(say("status.your_turn"), { body: say("app.title") });
    notification.onclick = () => focus();
  } catch {
    // Android allows them only to a service worker. The title and the sound remain.
  }
}
