/** What the coach makes of many hands: the loss per 100, the costliest decisions, and the leaks. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Losses, Mistakes, Report} from "../shared/types.js" */
/** @import {Actions, State} from "./review.js" */

import { figure, gradeMark, unitName } from "../shared/advice.js";
import { ask } from "../shared/api.js";
import { stillWatching } from "../shared/away.js";
import { cardRow } from "../shared/cards.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { say, t } from "../shared/words.js";
import { library } from "./asking.js";
import { keepMistakes } from "./mistakes.js";

export const ENOUGH_HANDS = 30; // for an interval
const LEAKS_IN_SIGHT = 5;

/** @param {string} leak */
export function leakName(leak) {
  const [street, kind] = leak.split(" ");
  return t("report.leak", { street: t(`street.${street}`), move: t(`did.${kind}`) });
}

/**
 * @param {Report} report
 * @param {State} state
 * @param {Actions} actions
 */
export function report({ hands, judged, refused, next, limits }, state, actions) {
  const unjudged = refused + next.filter(({ id }) => state.failed.includes(id)).length;
  const counts = [
    t("report.progress", { done: judged, all: hands }),
    unjudged > 0 && [" · ", t("report.unjudged", { count: unjudged })],
  ];
  const practise = () => actions.work(() => goToPractice(state));
  return el(
    "section",
    { class: "report" },
    el("h2", {}, t("coach.title")),
    el("p", { class: "fine" }, counts),
    judged + unjudged < hands && progress((judged + unjudged) / hands, state, actions),
    limits.map((losses) => totals(losses, actions)),
    limits.some(({ costliest }) => costliest.length) &&
      button(t("report.practise"), practise, { class: "practise" }),
    judged > 0 && el("p", { class: "fine" }, t("coach.caveat")),
  );
}

/**
 * They are kept only when he asks, as the player on show may be somebody else.
 * @param {State} state
 */
async function goToPractice({ asked }) {
  /** @type {Mistakes} */
  const { mistakes } = await ask(...library("/mistakes", asked));
  keepMistakes(mistakes);
  location.assign(stillWatching("/practice", new URLSearchParams({ source: "mistakes" })));
}

/**
 * @param {number} value
 * @param {State} state
 * @param {Actions} actions
 */
function progress(value, { halt }, { judge }) {
  const toggle = button(t(halt ? "report.go_on" : "report.stop"), () => judge(!halt));
  const bar = el("progress", { value, "aria-label": say("coach.title") });
  return [
    el("div", { class: "progress", steady: !halt }, bar, toggle),
    halt instanceof Error && el("p", { class: "warning", role: "alert" }, halt.message),
  ];
}

/** @type {(key: string, onclick: () => void, ...cells: Child[]) => Child} */
const row = (key, onclick, ...cells) =>
  el("li", { key }, el("button", { type: "button", onclick }, ...cells));

/**
 * @param {Losses} losses
 * @param {Actions} actions
 */
function totals(losses, { open, choose }) {
  const { hands, per_100, ci95 } = losses;
  const unit = unitName(losses);
  const [low = 0, high = 0] = ci95 ?? [];
  const interval = { low: figure(low, 1), high: figure(high, 1) };
  /** @type {(title: string, rows: Child[]) => Child} */
  const list = (title, rows) =>
    rows.length > 0 && [el("h3", {}, t(title, { unit })), el("ol", { class: "faults" }, rows)];
  const costliest = losses.costliest.map(({ id, move, cards, leak, grade, loss }) =>
    row(
      `${id} ${move}`,
      () => open(id, move),
      cardRow(cards),
      el("span", {}, leakName(leak)),
      gradeMark({ verdict: grade }, figure(loss)),
    ),
  );
  const leaks = losses.leaks.map(({ leak, faults, per_100 }) =>
    row(
      leak,
      () => choose({ leak, by: "" }),
      el("span", {}, leakName(leak), el("small", {}, t("report.faults", { count: faults }))),
      el("b", {}, figure(per_100, 1)),
    ),
  );
  const smaller = losses.leaks.slice(LEAKS_IN_SIGHT).reduce((sum, leak) => sum + leak.per_100, 0);
  return [
    el("p", { class: "lost" }, t("report.lost", { loss: figure(per_100, 1), unit })),
    el(
      "p",
      { class: "fine" },
      t(hands < ENOUGH_HANDS ? "report.few" : "report.spread", { hands, ...interval }),
    ),
    list("report.costliest", costliest),
    list("report.leaks", leaks.slice(0, LEAKS_IN_SIGHT)),
    smaller > 0 &&
      el(
        "details",
        {},
        el("summary", {}, t("report.other_leaks", { loss: figure(smaller, 1) })),
        el("ol", { class: "faults" }, leaks.slice(LEAKS_IN_SIGHT)),
      ),
  ];
}
