/** The review screen's list of hands, with its filters and its chart. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Decision, ListedHand} from "../shared/types.js" */
/** @import {Actions, Chosen, State} from "./review.js" */

import { gradeMark } from "../shared/advice.js";
import { wayBack } from "../shared/away.js";
import { cardRow } from "../shared/cards.js";
import { lineChart } from "../shared/chart.js";
import { button, field, select } from "../shared/controls.js";
import { page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { stakesName } from "../shared/terms.js";
import { amountText, ltr, money, say, t } from "../shared/words.js";
import { coachingOf, madeIn } from "./judging.js";
import { isBlamed, leakName, leakOf, report } from "./report.js";
import { selection } from "./selection.js";

export const PAGE = 50;

/** @type {Record<string, (hand: ListedHand, seat: number) => unknown>} */
const FILTERS = {
  all: () => true,
  won: (hand, seat) => (hand.net?.[seat] ?? 0) > 0,
  lost: (hand, seat) => (hand.net?.[seat] ?? 0) < 0,
  showdown: (hand, seat) => hand.showdown.includes(seat),
};
/** @type {Record<string, number>} */
const ORDERS = { played: 0, worst: 1, best: -1 };

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function handList(state, actions) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    actions.addFiles([...(target.files ?? [])]);
  return page(
    "review",
    wayBack(state.away),
    el("h1", {}, t("review.title")),
    el(
      "label",
      { class: "drop" },
      el("b", {}, t("review.drop")),
      t("review.formats"),
      el("input", { type: "file", multiple: true, onchange }),
    ),
    el("div", { role: "status", class: "fine" }, state.news),
    el(
      "div",
      { class: "results" },
      problems(state),
      state.hands.size > 0 && results(state, actions),
    ),
  );
}

/** @param {State} state */
function problems({ problems, hands }) {
  const items = problems.slice(0, 500).map(({ source, line, status, reason }) => {
    const where = { name: source, line, status: t(`verdict.${status}`) };
    return el("li", {}, t("review.problem", where), " ", ltr(reason ?? ""));
  });
  return (
    problems.length > 0 &&
    el(
      "details",
      { open: !hands.size },
      el("summary", {}, t("review.problems", { count: problems.length })),
      el("ul", { class: "problems" }, items),
    )
  );
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
function results(state, actions) {
  const { update, choose, open } = actions;
  const { names, currencies, games, chosen, hands, seatIn: seat } = selection(state);
  const { leak } = state;
  /** @param {ListedHand} hand */
  const faults = (hand) => {
    const answer = coachingOf(state, hand, seat(hand));
    const blamed = answer instanceof Error ? [] : (answer?.decisions.filter(isBlamed) ?? []);
    return blamed.filter((decision) => !leak || leakOf(hand, decision) === leak);
  };

  /** @type {(name: keyof Chosen, values: string[], label: (value: string) => string) => Child} */
  const choice = (name, values, label) => {
    const change = (/** @type {string} */ value) =>
      choose({ chosen: { ...chosen, [name]: value }, listed: PAGE, leak: null });
    const box = select(
      values.map((value) => [value, label(value)]),
      chosen[name],
      change,
      { name },
    );
    return values.length > 1 && field(t(name === "game" ? "form.game" : `review.${name}`), box);
  };
  const shown = hands.filter((hand) =>
    leak ? faults(hand).length : FILTERS[chosen.filter]?.(hand, seat(hand)),
  );
  const worth = (/** @type {ListedHand} */ hand) =>
    (hand.net?.[seat(hand)] ?? 0) / 10 ** hand.stakes.decimals;
  const verified = shown.filter((hand) => hand.status === "verified");
  shown.sort((one, other) => (ORDERS[chosen.order] ?? 0) * (worth(one) - worth(other)));
  const rowFor = (/** @type {ListedHand} */ hand) =>
    row(hand, seat(hand), faults(hand), () =>
      open(hand.id, leak ? faults(hand)[0]?.number : undefined),
    );
  return [
    el(
      "div",
      { class: "pairs filters" },
      choice("player", names, String),
      choice("currency", currencies, (name) =>
        /chips/.test(name) ? say(`unit.${name.replace(" ", "_")}`) : name,
      ),
      choice("game", games, (name) => say(name === "all" ? "review.all_games" : `variant.${name}`)),
      choice("filter", Object.keys(FILTERS), (name) => say(`filter.${name}`)),
      choice("order", Object.keys(ORDERS), (name) => say(`order.${name}`)),
    ),
    verified.length > 0 && !leak && winningsChart(verified, worth),
    report(hands, seat, state, actions),
    el(
      "div",
      { seen: leak, steady: leak },
      leak && onlyLeak(leak, () => choose({ leak: null })),
      el("ol", { class: "hand-list" }, shown.slice(0, state.listed).map(rowFor)),
    ),
    !shown.length && el("p", {}, t("review.none")),
    shown.length > state.listed &&
      button(t("review.more"), () => update({ listed: state.listed + 4 * PAGE })),
  ];
}

/** @type {(leak: string, clear: () => void) => Child} */
const onlyLeak = (leak, clear) =>
  el(
    "p",
    { class: "only" },
    el("span", {}, t("report.only", { leak: leakName(leak) })),
    button("✕", clear, { class: "icon", "aria-label": say("filter.all") }),
  );

/**
 * @param {ListedHand[]} shown
 * @param {(hand: ListedHand) => number} worth
 */
function winningsChart(shown, worth) {
  const decimals = shown.reduce((most, hand) => Math.max(most, hand.stakes.decimals), 0);
  const unit = { currency: shown[0]?.stakes.currency ?? "", decimals };
  let [total, low, high] = [0, 0, 0];
  const values = [0];
  for (const hand of shown) {
    total += Math.round(worth(hand) * 10 ** decimals);
    [low, high] = [Math.min(low, total), Math.max(high, total)];
    values.push(total);
  }
  return lineChart({
    title: say("review.winnings"),
    lines: [{ name: money(total, unit, true), values }],
    levels: [high, low, 0].map((value) => [value, amountText(value, unit, true)]),
    marks: [0, shown.length].map((index) => [index, String(index)]),
  });
}

/**
 * @param {ListedHand} hand
 * @param {number} seat
 * @param {Decision[]} faults
 * @param {() => void} open
 */
function row(hand, seat, faults, open) {
  const [worst] = faults.map(madeIn).sort((one, other) => other.loss - one.loss);
  const net = hand.status === "verified" ? hand.net?.[seat] : undefined;
  const result = net === undefined ? t(`verdict.${hand.status}`) : money(net, hand.stakes, true);
  const title = el(
    "span",
    {},
    t("log.hand", { number: hand.hand ?? "" }),
    el("small", {}, stakesName(hand.stakes)),
  );
  const tone = { class: (net ?? 0) > 0 ? "gain" : net ? "loss" : null };
  const outcome = el("span", {}, el("b", tone, result), worst && el("small", {}, gradeMark(worst)));
  const cells = [cardRow(hand.cards[seat] ?? []), title, outcome];
  return el("li", { key: hand.id }, el("button", { type: "button", onclick: open }, ...cells));
}
