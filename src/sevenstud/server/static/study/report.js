/** What the coach makes of many hands: the loss per 100, the costliest decisions, and the leaks. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Decision, ListedHand} from "../shared/types.js" */
/** @import {Actions, State} from "./review.js" */
/** @typedef {{hand: ListedHand, seat: number, decisions: Decision[]}} Judged */

import { figure, gradeMark, unitName } from "../shared/advice.js";
import { stillWatching } from "../shared/away.js";
import { cardRow } from "../shared/cards.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { say, t } from "../shared/words.js";
import { coachingOf, madeIn } from "./judging.js";
import { keepMistakes } from "./mistakes.js";

const LISTED = 5;
const ENOUGH_HANDS = 30; // for an interval

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @param {Decision} decision */
const lossIn = (decision) => madeIn(decision).loss;
/** @param {Decision} decision */
export const isBlamed = (decision) => madeIn(decision).grade !== "good";

/** @type {(hand: ListedHand, decision: Decision) => string} */
export const leakOf = ({ stakes }, decision) =>
  `${decision.advice.street} ${madeIn(decision).kind} ${stakes.no_limit}`;

/** @param {string} leak */
export function leakName(leak) {
  const [street, kind] = leak.split(" ");
  return t("report.leak", { street: t(`street.${street}`), move: t(`did.${kind}`) });
}

/**
 * @param {ListedHand[]} hands
 * @param {(hand: ListedHand) => number} seatIn
 * @param {State} state
 * @param {Actions} actions
 */
export function report(hands, seatIn, state, actions) {
  const answers = hands.map((hand) => ({ hand, answer: coachingOf(state, hand, seatIn(hand)) }));
  const judged = answers.flatMap(({ hand, answer }) =>
    answer && !(answer instanceof Error) && !answer.left_out
      ? { hand, seat: seatIn(hand), ...answer }
      : [],
  );
  const done = answers.filter(({ answer }) => answer).length;
  const counts = [
    t("report.progress", { done: judged.length, all: hands.length }),
    done > judged.length && [" · ", t("report.unjudged", { count: done - judged.length })],
  ];
  // The two limits have different units.
  const limits = [false, true].map((noLimit) => {
    const some = judged.filter(({ hand }) => hand.stakes.no_limit === noLimit);
    return some.length > 0 && totals(some, unitName({ no_limit: noLimit }), actions);
  });
  return el(
    "section",
    { class: "report" },
    el("h2", {}, t("coach.title")),
    el("p", { class: "fine" }, counts),
    done < hands.length && progress(done / hands.length, state, actions),
    limits,
    practiceLink(judged),
    judged.length > 0 && el("p", { class: "fine" }, t("coach.caveat")),
  );
}

/**
 * They are kept only when he asks, as the player on show may be somebody else.
 * @param {Judged[]} judged
 */
function practiceLink(judged) {
  const found = judged.flatMap(({ hand: { phh }, seat, decisions }) =>
    decisions.filter(isBlamed).map(({ number }) => ({ phh, seat, number })),
  );
  const href = stillWatching("/practice", new URLSearchParams({ source: "mistakes" }));
  const link = { class: "button", href, target: "_blank", onclick: () => keepMistakes(found) };
  return found.length > 0 && el("a", link, t("report.practise"));
}

/**
 * @param {number} value
 * @param {State} state
 * @param {Actions} actions
 */
function progress(value, { halt }, { choose }) {
  const toggle = button(t(halt ? "report.go_on" : "report.stop"), () => choose({ halt: !halt }));
  const bar = el("progress", { value, "aria-label": say("coach.title") });
  return [
    el("div", { class: "progress", steady: !halt }, bar, toggle),
    halt instanceof Error && el("p", { class: "warning", role: "alert" }, halt.message),
  ];
}

/**
 * @param {Judged[]} judged
 * @param {Child} unit
 * @param {Actions} actions
 */
function totals(judged, unit, actions) {
  const losses = judged.map(({ decisions }) => 100 * sum(decisions.map(lossIn)));
  const [hands, mean] = [losses.length, sum(losses) / losses.length];
  const margin =
    1.96 * Math.sqrt(sum(losses.map((loss) => (loss - mean) ** 2)) / (hands - 1) / hands);
  const interval = { low: figure(mean - margin, 1), high: figure(mean + margin, 1) };
  /** @type {(title: string, rows: Child[]) => Child} */
  const list = (title, rows) =>
    rows.length > 0 && [el("h3", {}, t(title, { unit })), el("ol", { class: "faults" }, rows)];
  return [
    el("p", { class: "lost" }, t("report.lost", { loss: figure(mean, 1), unit })),
    el(
      "p",
      { class: "fine" },
      t(hands < ENOUGH_HANDS ? "report.few" : "report.spread", { hands, ...interval }),
    ),
    list("report.costliest", costliest(judged, actions)),
    list("report.leaks", leaks(judged, actions)),
  ];
}

/** @type {(key: string, onclick: () => void, ...cells: Child[]) => Child} */
const row = (key, onclick, ...cells) =>
  el("li", { key }, el("button", { type: "button", onclick }, ...cells));

/**
 * @param {Judged[]} judged
 * @param {Actions} actions
 */
function costliest(judged, { open }) {
  const faults = judged.flatMap((each) =>
    each.decisions.filter(isBlamed).map((decision) => ({ ...each, decision })),
  );
  faults.sort((one, other) => lossIn(other.decision) - lossIn(one.decision));
  return faults
    .slice(0, LISTED)
    .map(({ hand, seat, decision }) =>
      row(
        `${hand.id} ${decision.number}`,
        () => open(hand.id, decision.number),
        cardRow(hand.cards[seat] ?? []),
        el("span", {}, leakName(leakOf(hand, decision))),
        gradeMark(madeIn(decision), figure(lossIn(decision))),
      ),
    );
}

/**
 * Every decision of a kind counts towards its loss, and not only those that are blamed.
 * @param {Judged[]} judged
 * @param {Actions} actions
 */
function leaks(judged, { choose }) {
  /** @type {Map<string, {loss: number, count: number}>} */
  const kinds = new Map();
  for (const { hand, decisions } of judged) {
    for (const decision of decisions) {
      const leak = leakOf(hand, decision);
      const { loss, count } = kinds.get(leak) ?? { loss: 0, count: 0 };
      kinds.set(leak, { loss: loss + lossIn(decision), count: count + Number(isBlamed(decision)) });
    }
  }
  const found = [...kinds].filter(([, { loss, count }]) => count && loss > 0);
  found.sort(([, one], [, other]) => other.loss - one.loss);
  return found
    .slice(0, LISTED)
    .map(([leak, { loss, count }]) =>
      row(
        leak,
        () => choose({ leak }),
        el("span", {}, leakName(leak), el("small", {}, t("report.faults", { count }))),
        el("b", {}, figure((100 * loss) / judged.length, 1)),
      ),
    );
}
