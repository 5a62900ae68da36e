/** The review page: a list of hands from files or from a table. They stay in this page alone. */
/** @import {Listed} from "./types.js" */

import { ask, request } from "./api.js";
import { cardRow } from "./cards.js";
import { lineChart } from "./chart.js";
import { button, el, field, fill, select } from "./dom.js";
import { showPage } from "./frame.js";
import { recall } from "./memory.js";
import { showSteps } from "./stepper.js";
import { amountText, ltr, money, say, stakesName, t } from "./words.js";

const PAGE = 50;
const AROUND = 500; // hands of a table, each side of the one asked for
const PATIENCE = 120000;

/** @type {Record<string, (hand: Listed, seat: number) => unknown>} */
const FILTERS = {
  all: () => true,
  won: (hand, seat) => (hand.net?.[seat] ?? 0) > 0,
  lost: (hand, seat) => (hand.net?.[seat] ?? 0) < 0,
  showdown: (hand, seat) => hand.showdown.includes(seat),
};
/** @type {Record<string, number>} */
const ORDERS = { played: 0, worst: 1, best: -1 };

/** @type {Map<string, Listed>} By id, so that a hand that comes twice is listed once. */
const hands = new Map();
/** @type {HTMLElement[]} */
const problems = [];
const chosen = { player: "", currency: "", filter: "all", order: "played", listed: PAGE };
const news = el("p", { role: "status", class: "fine" });
const results = el("div", { class: "results" });

export async function showReview() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    addFiles([...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener("popstate", () => (hands.has(history.state) ? step(history.state) : showList()));
  showList();
  const query = new URLSearchParams(location.search);
  const table = query.get("table");
  if (table) await addTable(encodeURIComponent(table), Number(query.get("hand")));
}

function showList() {
  const picker = el("input", { type: "file", multiple: true });
  picker.onchange = () => addFiles([...(picker.files ?? [])]);
  const drop = el(
    "label",
    { class: "drop" },
    el("b", {}, t("review.drop")),
    t("review.formats"),
    picker,
  );
  showPage("review", el("h1", {}, t("review.title")), drop, news, results);
}

/** @param {File[]} files */
async function addFiles(files) {
  for (const file of files) await add(file.name, async () => file);
}

/**
 * @param {string} table
 * @param {number} number the hand to open, or 0 for the list
 */
async function addTable(table, number) {
  await add(say("felt.label"), async () => {
    const token = recall(`seat.${table}`);
    const view = await ask(`/tables/${table}`, { token });
    const middle = number || view.hand?.number || 1;
    const range = `first=${Math.max(1, middle - AROUND)}&last=${middle + AROUND}`;
    const file = await (await request(`/tables/${table}/hands.phhs?${range}`, { token })).blob();
    if (!file.size) throw new Error(say("menu.no_hands"));
    return file;
  });
  const wanted = [...hands.values()].find((hand) => hand.hand === number);
  if (wanted) open(wanted.id);
}

/**
 * @param {string} source
 * @param {() => Promise<Blob>} get
 */
async function add(source, get) {
  fill(news, t("review.reading", { name: source }));
  try {
    /** @type {{hands: Listed[]}} */
    const answer = await ask("/histories", { body: await get(), patience: PATIENCE });
    for (const hand of answer.hands) {
      if (hand.id && !hands.has(hand.id)) hands.set(hand.id, hand);
      if (hand.status === "verified") continue;
      const where = { name: source, line: hand.line, status: t(`verdict.${hand.status}`) };
      problems.push(el("li", {}, t("review.problem", where), " ", ltr(hand.reason ?? "")));
    }
    fill(news, t("review.count", { count: hands.size }));
  } catch (error) {
    fill(
      news,
      el(
        "span",
        { class: "warning" },
        el("bdi", {}, source),
        ": ",
        /** @type {Error} */ (error).message,
      ),
    );
  }
  drawResults();
}

/** @param {string} id */
function open(id) {
  history.pushState(id, "");
  step(id);
}

/** @param {string} id */
function step(id) {
  const hand = hands.get(id);
  if (hand) showSteps(hand, Math.max(0, hand.players.indexOf(chosen.player)), () => history.back());
}

/** The players, starting with the one whose hole cards the files know most often. */
function players() {
  /** @type {Map<string, number>} */
  const scores = new Map();
  for (const { players, cards } of hands.values()) {
    for (const [seat, name] of players.entries()) {
      scores.set(name, (scores.get(name) ?? 0) + (cards[seat]?.[0] === "??" ? 1e-6 : 1));
    }
  }
  return [...scores].sort((one, other) => other[1] - one[1]).map(([name]) => name);
}

/**
 * @param {"player" | "currency" | "filter" | "order"} name
 * @param {string[]} values
 * @param {(value: string) => string} label
 */
function choice(name, values, label) {
  if (!values.includes(chosen[name])) chosen[name] = values[0] ?? "";
  const box = select(
    { name },
    values.map((value) => [value, label(value)]),
    chosen[name],
  );
  box.onchange = () => {
    Object.assign(chosen, { [name]: box.value, listed: PAGE });
    drawResults();
    results.querySelector(`select[name=${name}]`)?.closest("select")?.focus();
  };
  return values.length > 1 && field(t(`review.${name}`), box);
}

function drawResults() {
  const trouble =
    problems.length > 0 &&
    el(
      "details",
      { open: !hands.size },
      el("summary", {}, t("review.problems", { count: problems.length })),
      el("ul", { class: "problems" }, ...problems.slice(0, 500)),
    );
  if (!hands.size) return fill(results, trouble);
  const who = choice("player", players(), String);
  const seat = (/** @type {Listed} */ hand) => hand.players.indexOf(chosen.player);
  const his = [...hands.values()].filter((hand) => seat(hand) >= 0);
  const currencies = [...new Set(his.map((hand) => hand.currency))];
  const filters = el(
    "div",
    { class: "pairs filters" },
    who,
    choice("currency", currencies, (name) =>
      /chips/.test(name) ? say(`unit.${name.replace(" ", "_")}`) : name,
    ),
    choice("filter", Object.keys(FILTERS), (name) => say(`filter.${name}`)),
    choice("order", Object.keys(ORDERS), (name) => say(`order.${name}`)),
  );
  const shown = his.filter(
    (hand) => hand.currency === chosen.currency && FILTERS[chosen.filter]?.(hand, seat(hand)),
  );
  const worth = (/** @type {Listed} */ hand) =>
    (hand.net?.[seat(hand)] ?? 0) / 10 ** hand.stakes.decimals;
  const verified = shown.filter((hand) => hand.status === "verified");
  const chart = verified.length > 0 && winningsChart(verified, worth);
  shown.sort((one, other) => (ORDERS[chosen.order] ?? 0) * (worth(one) - worth(other)));
  const more = () => {
    chosen.listed += 4 * PAGE;
    drawResults();
  };
  fill(
    results,
    trouble,
    filters,
    chart,
    el(
      "ol",
      { class: "hand-list" },
      ...shown.slice(0, chosen.listed).map((hand) => row(hand, seat(hand))),
    ),
    !shown.length && el("p", {}, t("review.none")),
    shown.length > chosen.listed && button(t("review.more"), more),
  );
}

/**
 * @param {Listed[]} shown
 * @param {(hand: Listed) => number} worth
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
 * @param {Listed} hand
 * @param {number} seat
 */
function row(hand, seat) {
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
  return el("li", {}, el("button", { type: "button", onclick: () => open(hand.id) }, ...cells));
}
