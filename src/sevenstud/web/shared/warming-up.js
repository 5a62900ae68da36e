/** A new server compiles for a while. Whoever has to wait for that is told why, and sees it move. */

import { el } from "./patch.js";
import { fetchSetup, SERVER } from "./server.js";
import { t } from "./words.js";

const ASKED_EVERY = 2000; // ms
const TOLD_AFTER = 2; // of those: a server that has compiled before is ready by then

let timesAsked = 0;
let isWarmingUp = SERVER.is_warming_up;

/** @param {() => void} redraw */
export async function followWarmingUp(redraw) {
  while (isWarmingUp) {
    await new Promise((resolve) => setTimeout(resolve, ASKED_EVERY));
    isWarmingUp = (await fetchSetup().catch(() => SERVER)).is_warming_up;
    timesAsked++;
    redraw();
  }
}

/** @param {boolean} isWaiting for a bot, the odds or the coach */
export const warmingUpNote = (isWaiting) =>
  isWaiting &&
  isWarmingUp &&
  timesAsked >= TOLD_AFTER &&
  el(
    "label",
    { key: "warming up", class: "toast warming-up" },
    el("span", { role: "status" }, t("app.warming_up")),
    el("progress"),
  );
