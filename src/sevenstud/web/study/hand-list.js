/** The review screen's list of hands. */
/** @import {FilteredHands, HandRow} from "../shared/types.js" */
/** @import {Unit} from "../shared/words.js" */
/** @import {State} from "./review-state.js" */

import { gradeMark } from "../shared/advice.js";
import { buttonRow } from "../shared/blocks.js";
import { cardRow } from "../shared/cards.js";
import { button } from "../shared/controls.js";
import { language } from "../shared/language.js";
import { el } from "../shared/patch.js";
import { gameName } from "../shared/poker-terms.js";
import { SERVER } from "../shared/server.js";
import { listed, ltr, say, signedMoney, t } from "../shared/words.js";
import { filterChip } from "./filters.js";
import { choose } from "./library-loading.js";
import { openHand } from "./open-hand.js";
import { leakName } from "./report.js";
import { update } from "./review-state.js";

const [MORE, MOST] = [200, SERVER.limits.hands_listed];

/**
 * @param {FilteredHands} chosen
 * @param {State} state
 */
export function handList({ hands, count, unit }, { query: { leak }, jumps }) {
  const rows = hands.map((hand) =>
    handRow(hand, unit, () => openHand(hand.id, leak ? hand.move : null)),
  );
  const more = () => choose({ listed: String(Math.min(hands.length + MORE, MOST)) });
  return [
    el(
      "div",
      { scrollsTo: leak, meaning: leak },
      leak && filterChip(t("report.only", { leak: leakName(leak) }), () => choose({ leak: "" })),
      el("ol", { class: "hand-list", scrollsTo: jumps }, rows),
    ),
    count > hands.length &&
      (hands.length < MOST ? button(t("review.more"), more) : el("p", {}, t("review.narrow"))),
  ];
}

/**
 * On a phone the list is screens away, below the filters, the chart and the coach.
 * @param {FilteredHands} chosen
 * @param {State} state
 */
export function jumpToList({ count }, { jumps }) {
  const jump = () => update({ jumps: jumps + 1 });
  return count > 0 && button(t("review.to_list", { number: count }), jump, { class: "to-list" });
}

/**
 * The server has worked out the clock, so the day on show is the one that the filters find.
 * @param {HandRow} hand
 */
function when({ clock, time_kind, hand }) {
  if (!clock) return t("log.hand", { number: String(hand ?? "") });
  const moment = new Date(`${clock}Z`);
  const day = moment.toLocaleDateString(language, { dateStyle: "medium", timeZone: "UTC" });
  if (time_kind === "day") return day;
  const time = moment.toLocaleTimeString(language, { timeStyle: "short", timeZone: "UTC" });
  return [
    listed([day, time]),
    time_kind === "as_written" && el("small", {}, t("review.as_written")),
  ];
}

/**
 * @param {HandRow} hand
 * @param {Unit} unit
 * @param {() => void} open
 */
function handRow(hand, unit, open) {
  const { net, worst } = hand;
  const isVerified = hand.status === "verified";
  const stakes = [gameName(hand.variant), hand.no_limit && t("form.no_limit"), ltr(hand.stakes)];
  const title = el(
    "span",
    {},
    hand.marked &&
      el("span", { class: "mark", role: "img", "aria-label": say("show.marked") }, "★ "),
    when(hand),
    el("small", {}, listed(stakes.filter(Boolean), " · ")),
    hand.note && el("small", { class: "note" }, el("bdi", {}, hand.note)),
  );
  const outcome = el(
    "span",
    {},
    el("b", {}, isVerified ? signedMoney(net, unit) : t(`verdict.${hand.status}`)),
    worst && el("small", {}, gradeMark({ grade: worst })),
  );
  return buttonRow(hand.id, open, cardRow(hand.cards), title, outcome);
}
