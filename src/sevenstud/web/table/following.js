/** Following a table: views come in, clocks run, and the news follows what is on show. */
/** @import {TableView} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { ask } from "../shared/api.js";
import { follow } from "../shared/live.js";
import { countdowns } from "./countdowns.js";
import { changesAfter, changesUpTo } from "./news.js";
import { onShow, runOutStart, runOutStep } from "./run-out.js";
import { screen, seatToken, table, update } from "./state.js";

const TICK = 200; // ms
const TUNNEL_CHECKED_EVERY = 10000; // ms

let runOutBegan = 0;

/**
 * @param {(view: TableView, followsAGap: boolean) => void} onView which must `update` with `taking(view)`
 * @param {(code: string) => void} onTrouble
 */
export function followTable(onView, onTrouble) {
  const query = () => (screen.state.watch ? `?watch=${screen.state.watch}` : "");
  follow({ table, token: seatToken, onView, onTrouble, query });
  setInterval(tick, TICK);
}

/**
 * Return what a new view changes on any screen.
 * @type {(view: TableView) => Partial<State>}
 */
export function taking(view) {
  const runOut = view.hand?.run_out;
  if (runOut && runOut.started !== screen.state.view?.hand?.run_out?.started)
    runOutBegan = runOutStart(runOut);
  return { view, trouble: null, ...clocks(view) };
}

/** @param {State} state as it has just been drawn */
export function followTheNews(state) {
  const changes = state.view && changesUpTo(onShow(state.view, state.runOutStep), state);
  if (changes && changes !== state.changes) update({ changes });
}

/** The link for friends. A tunnel may drop, and come back with another. */
export async function askForTheLink() {
  update({ server: await ask("/server") });
}

export function watchTheTunnel() {
  askForTheLink().catch(() => {});
  const isWorthAsking = () => screen.state.server?.tunnel !== null && !document.hidden;
  setInterval(() => isWorthAsking() && askForTheLink().catch(() => {}), TUNNEL_CHECKED_EVERY);
}

/** @param {TableView} view */
function clocks(view) {
  const runOut = view.hand?.run_out;
  return { ...countdowns(view), runOutStep: runOut ? runOutStep(runOut, runOutBegan) : null };
}

function tick() {
  const { state } = screen;
  if (!state.view) return;
  const isInSight = !document.hidden && !state.dialog;
  const now = { ...clocks(state.view), changes: changesAfter(state.changes, isInSight ? TICK : 0) };
  if (Object.entries(now).some(([name, value]) => Reflect.get(state, name) !== value)) update(now);
}
