/** Keeping the screen on, so that a phone does not lock between a player's turns. */
/** @import {TableView} from "./types.js" */

/** Browsers offer it only over HTTPS and on the server's own machine. */
export const CAN_KEEP_AWAKE = "wakeLock" in navigator;
const LEFT_AFTER = 20 * 60 * 1000; // ms untouched: a game with no timer would wait all night

/** @type {WakeLockSentinel | null} */
let lock = null;
let isPlaying = false;
let isBigScreen = false; // Nobody touches one.
let hasLeft = false;
let isAsking = false;
let leaving = 0;

const isWanted = () => isPlaying && (isBigScreen || !hasLeft) && !document.hidden;

/** @param {TableView} view */
export function keepAwakeFor({ status, seats, you }) {
  isPlaying =
    status === "running" && seats.some((seat) => seat.player === you && !seat.sitting_out);
  holdOrRelease();
}

/** @param {TableView} view */
export function keepAwakeAsABigScreen({ status }) {
  [isBigScreen, isPlaying] = [true, status !== "ended"];
  holdOrRelease();
}

async function holdOrRelease() {
  if (!CAN_KEEP_AWAKE || isAsking) return;
  if (isWanted() && (!lock || lock.released)) {
    isAsking = true;
    // Safari refuses until he has touched the page, and any browser may to save the battery.
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    isAsking = false;
  }
  if (!isWanted()) {
    lock?.release();
    lock = null;
  }
}

function noteActivity() {
  hasLeft = false;
  clearTimeout(leaving);
  leaving = setTimeout(() => {
    hasLeft = true;
    holdOrRelease();
  }, LEFT_AFTER);
  holdOrRelease();
}

addEventListener("pointerup", noteActivity);
addEventListener("keydown", noteActivity);
document.addEventListener("visibilitychange", noteActivity); // A hidden page loses its lock.
noteActivity();
