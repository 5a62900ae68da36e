/** The review screen's list of hands, with its filters and its chart. */
/** @import {Child} from "../shared/patch.js" */
/** @import {ListedHand} from "../shared/types.js" */
/** @import {Actions, Chosen, State} from "./review.js" */

import { cardRow } from "../shared/cards.js";
import { button, field, select } from "../shared/controls.js";
import { page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { stakesName } from "../shared/terms.js";
import { amountText, ltr, money, say, t } from "../shared/words.js";
import { lineChart } from "./chart.js";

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

/** @type {(values: string[], wanted: string) => string} */
const among = (values, wanted) => (values.includes(wanted) ? wanted : (values[0] ?? ""));

/** @param {State} state */
export const playerShown = (state) => among(players(state), state.chosen.player);

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function handList(state, actions) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    actions.addFiles([...(target.files ?? [])]);
  return page(
    "review",
    el("h1", {}, t("review.title")),
    el(
      "label",
      { class: "drop" },
      el("b", {}, t("review.drop")),
      t("review.formats"),
      el("input", { type: "file", multiple: true, onchange }),
    ),
    el("p", { role: "status", class: "fine" }, state.news),
    el(
      "div",
      { class: "results" },
      problems(state),
      state.hands.size > 0 && results(state, actions),
    ),
  );
}

/**
 * The players, starting with the one whose hole cards the files know most often.
 * @param {State} state
 */
function players({ hands }) {
  /** @type {Map<string, number>} */
  const scores = new Map();
  for (const { players, cards } of hands.values()) {
    for (const [seat, name] of players.entries()) {
      scores.set(name, (scores.get(name) ?? 0) + (cards[seat]?.includes("??") ? 1e-6 : 1));
    }
  }
  return [...scores].sort((one, other) => other[1] - one[1]).map(([name]) => name);
}

/**
 * With only one game among the hands there is nothing to choose.
 * @param {ListedHand[]} hands
 */
function gameChoices(hands) {
  const games = [...new Set(hands.map((hand) => hand.stakes.variant))].sort();
  return games.length > 1 ? ["all", ...games] : ["all"];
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
function results(state, { update, open }) {
  const names = players(state);
  const player = among(names, state.chosen.player);
  const seat = (/** @type {ListedHand} */ hand) => hand.players.indexOf(player);
  const his = [...state.hands.values()].filter((hand) => seat(hand) >= 0);
  const currencies = [...new Set(his.map((hand) => hand.currency))];
  const currency = among(currencies, state.chosen.currency);
  const inCurrency = his.filter((hand) => hand.currency === currency);
  const games = gameChoices(inCurrency);
  const chosen = { ...state.chosen, player, currency, game: among(games, state.chosen.game) };

  /** @type {(name: keyof Chosen, values: string[], label: (value: string) => string) => Child} */
  const choice = (name, values, label) => {
    const choose = (/** @type {string} */ value) =>
      update({ chosen: { ...chosen, [name]: value }, listed: PAGE });
    const box = select(
      values.map((value) => [value, label(value)]),
      chosen[name],
      choose,
      { name },
    );
    return values.length > 1 && field(t(name === "game" ? "form.game" : `review.${name}`), box);
  };
  const shown = inCurrency
    .filter((hand) => chosen.game === "all" || hand.stakes.variant === chosen.game)
    .filter((hand) => FILTERS[chosen.filter]?.(hand, seat(hand)));
  const worth = (/** @type {ListedHand} */ hand) =>
    (hand.net?.[seat(hand)] ?? 0) / 10 ** hand.stakes.decimals;
  const verified = shown.filter((hand) => hand.status === "verified");
  shown.sort((one, other) => (ORDERS[chosen.order] ?? 0) * (worth(one) - worth(other)));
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
    verified.length > 0 && winningsChart(verified, worth),
    el(
      "ol",
      { class: "hand-list" },
      shown.slice(0, state.listed).map((hand) => row(hand, seat(hand), open)),
    ),
    !shown.length && el("p", {}, t("review.none")),
    shown.length > state.listed &&
      button(t("review.more"), () => update({ listed: state.listed + 4 * PAGE })),
  ];
}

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
 * @param {(id: string) => void} open
 */
function row(hand, seat, open) {
  const net = hand.status === "verified" ? hand.net?.[seat] : undefined;
  const result = net === undefined ? t(`verdict.${hand.status}`) : money(net, hand.stakes, true);
  const title = el(
    "span",
    {},
    t("log.hand", { number: hand.hand ?? "" }),
    el("small", {}, stakesName(hand.stakes)),
  );
  const tone = { class: (net ?? 0) > 0 ? "gain" : net ? "loss" : null };
  const cells = [cardRow(hand.cards[seat] ?? []), title, el("b", tone, result)];
  return el(
    "li",
    { key: hand.id },
    el("button", { type: "button", onclick: () => open(hand.id) }, ...cells),
  );
}
