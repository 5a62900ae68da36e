/** What the coach makes of many hands: the loss per 100, the costliest decisions, and the leaks. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Losses, CoachReport} from "../shared/types.js" */
/** @import {State} from "./review-state.js" */

import { basis, figure, gradeMark, unitName } from "../shared/advice.js";
import { stillWatching } from "../shared/back-to-table.js";
import { buttonRow, finePrint } from "../shared/blocks.js";
import { cardRow } from "../shared/cards.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { say, t } from "../shared/words.js";
import { choose, haltJudging } from "./library-loading.js";
import { openHand } from "./open-hand.js";

export const ENOUGH_HANDS = 30; // for an interval
const LEAKS_IN_SIGHT = 5;

/** @param {string} leak */
export function leakName(leak) {
  const [street, kind] = leak.split(" ");
  return t("report.leak", { street: t(`street.${street}`), move: t(`did.${kind}`) });
}

/**
 * @param {CoachReport} report
 * @param {State} state
 */
export function report({ hands, judged, refused, next, limits }, state) {
  const unjudged = refused + next.filter(({ id }) => state.failed.includes(id)).length;
  const counts = [
    t("report.progress", { done: judged, all: hands }),
    unjudged > 0 && [" · ", t("report.unjudged", { count: unjudged })],
  ];
  return el(
    "section",
    { class: "report" },
    el("h2", {}, t("coach.title")),
    el("p", { class: "fine" }, counts),
    judged + unjudged < hands && progress((judged + unjudged) / hands, state),
    limits.map((losses) => totals(losses)),
    limits.some(({ costliest }) => costliest.length) && practiceLink(state),
    judged > 0 && finePrint("coach.caveats"),
  );
}

/** @param {State} state */
function practiceLink({ query }) {
  const search = { source: "review", review: String(new URLSearchParams(query)), seed: "0" };
  const href = stillWatching("/practice", new URLSearchParams(search));
  return el("a", { class: "button practise", href }, t("report.practise"));
}

/**
 * @param {number} value
 * @param {State} state
 */
function progress(value, { halt }) {
  const toggle = button(t(halt ? "report.go_on" : "report.stop"), () => haltJudging(!halt));
  const bar = el("progress", { value, "aria-label": say("coach.title") });
  return [
    el("div", { class: "progress", meaning: !halt }, bar, toggle),
    halt instanceof Error && el("p", { class: "warning", role: "alert" }, halt.message),
  ];
}

/** @param {Losses} losses */
function totals(losses) {
  const { hands, per_100, ci95 } = losses;
  const unit = unitName(losses);
  const [low = 0, high = 0] = ci95 ?? [];
  const interval = { low: figure(low, 1), high: figure(high, 1) };
  /** @type {(title: string, rows: Child[]) => Child} */
  const list = (title, rows) =>
    rows.length > 0 && [el("h3", {}, t(title, { unit })), el("ol", { class: "faults" }, rows)];
  return [
    el("p", { class: "lost" }, t("report.lost", { loss: figure(per_100, 1), unit })),
    finePrint(hands < ENOUGH_HANDS ? "report.few" : "report.spread", { hands, ...interval }),
    list("report.costliest", losses.costliest.map(faultRow)),
    list("report.leaks", losses.leaks.slice(0, LEAKS_IN_SIGHT).map(leakRow)),
    smallerLeaks(losses.leaks.slice(LEAKS_IN_SIGHT)),
  ];
}

/** @param {Losses["costliest"][number]} fault */
const faultRow = ({ id, move, cards, leak, grade, loss, solved }) =>
  buttonRow(
    `${id} ${move}`,
    () => openHand(id, move),
    cardRow(cards),
    el("span", {}, leakName(leak), basis({ solved })),
    gradeMark({ grade }, figure(loss)),
  );

/** @param {Losses["leaks"][number]} leak */
const leakRow = ({ leak, faults, per_100 }) =>
  buttonRow(
    leak,
    () => choose({ leak, by: "" }),
    el("span", {}, leakName(leak), el("small", {}, t("report.faults", { count: faults }))),
    el("b", {}, figure(per_100, 1)),
  );

/** @param {Losses["leaks"]} leaks */
function smallerLeaks(leaks) {
  const loss = leaks.reduce((sum, leak) => sum + leak.per_100, 0);
  const summary = el("summary", {}, t("report.other_leaks", { loss: figure(loss, 1) }));
  return loss > 0 && el("details", {}, summary, el("ol", { class: "faults" }, leaks.map(leakRow)));
}
