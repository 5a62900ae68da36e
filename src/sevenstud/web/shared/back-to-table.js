/** For a page that was opened from a table: his turn goes on coming, so he is told and led back. */
/** @import {TableView} from "./types.js" */
/** @typedef {{key: string, seconds?: number} | null} Away */

import { follow } from "./live.js";
import { el } from "./patch.js";
import { serverTime } from "./server.js";
import { recall } from "./storage.js";
import { alertTurn } from "./turn-alert.js";
import { keepAwakeFor } from "./wake-lock.js";
import { t } from "./words.js";

const table = new URLSearchParams(location.search).get("table");
const path = encodeURIComponent(table ?? "");
/** @type {Away} */
let away = null;

/**
 * An address that goes on watching the same table.
 * @param {string} page
 */
export function stillWatching(page, query = new URLSearchParams()) {
  if (table) query.set("table", table);
  return String(query) ? `${page}?${query}` : page;
}

/** @param {() => void} redraw */
export function watchTable(redraw) {
  const token = () => recall(`seat.${path}`);
  if (!table || !token()) return;
  /** @type {TableView | null} */
  let view = null;
  const look = () => {
    const now = view && awayFrom(view);
    if (JSON.stringify(now) === JSON.stringify(away)) return;
    away = now;
    redraw();
    alertTurn(away?.key.startsWith("away.turn") ? `move ${view?.turn}` : null);
  };
  const onView = (/** @type {TableView} */ latest) => {
    view = latest;
    keepAwakeFor(latest);
    look();
  };
  follow({ table: path, token, onView, onTrouble: look });
  setInterval(look, 250);
}

/**
 * @param {TableView} view
 * @returns {Away}
 */
function awayFrom({ status, you, seats, options, hand, mix }) {
  const me = seats.find((seat) => seat.player === you);
  if (!me || status === "ended") return null;
  if (!options && mix?.chooser !== you) {
    return { key: me.sitting_out ? "away.sat_out" : "away.back" };
  }
  const deadline = options ? hand?.deadline : mix?.deadline;
  if (!deadline) return { key: "away.turn" };
  return { key: "away.turn_for", seconds: Math.max(0, Math.ceil(deadline - serverTime())) };
}

export function wayBack() {
  if (!away) return null;
  const urgent = away.key !== "away.back";
  const link = el("a", { href: `/t/${path}` }, t(away.key, { seconds: away.seconds }));
  return el("nav", { key: "way back", class: urgent ? "way-back urgent" : "way-back" }, link);
}
