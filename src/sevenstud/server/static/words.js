/** All wording comes from a catalogue in lang/. */
/** @import {Move, Ranking, Stakes, Unit} from "./types.js" */

import { el, fill } from "./dom.js";
import { recall } from "./memory.js";

/** @type {Record<string, {name: string, dir: string}>} */
export const LANGUAGES = {
  en: { name: "English", dir: "ltr" },
  he: { name: "עברית", dir: "rtl" },
};

// Some Android phones still report Hebrew by its old code.
const wishes = [recall("language"), ...navigator.languages].map((tag) =>
  tag?.split("-")[0]?.replace("iw", "he"),
);
export const language = wishes.find((code) => code && code in LANGUAGES) ?? "en";

/** @type {Record<string, string>} */
const catalogue = await (await fetch(`/static/lang/${language}.json`)).json();

/** @param {string} key */
export const has = (key) => key in catalogue;

/**
 * A sentence for the page. Each string in it is isolated, so that it keeps its own direction.
 * @param {string} key
 * @param {Record<string, string | number | Node>} values
 */
export function t(key, values = {}) {
  const sentence = document.createDocumentFragment();
  const parts = (catalogue[key] ?? key).split(/\{(\w+)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const value = values[part] ?? "";
    return value instanceof Node ? value : el("bdi", {}, String(value));
  });
  fill(sentence, ...parts);
  return sentence;
}

/**
 * A sentence for an attribute or a title.
 * @param {string} key
 * @param {Record<string, string | number | Node>} values
 */
export const say = (key, values = {}) => t(key, values).textContent ?? "";

/** @param {string} text */
export const ltr = (text) => el("bdi", { dir: "ltr" }, text);

/**
 * @param {number} chips
 * @param {Unit} unit
 */
export function amountText(chips, { currency, decimals }, signed = false) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const number = (Math.abs(chips) / 10 ** decimals).toLocaleString(language, digits);
  const sign = chips < 0 ? "−" : signed && chips > 0 ? "+" : "";
  return sign + currency + number;
}

/**
 * @param {number} chips
 * @param {Unit} unit
 */
export const money = (chips, unit, signed = false) => ltr(amountText(chips, unit, signed));

/** @param {number | null | undefined} share */
export function percent(share, digits = 1) {
  const style = /** @type {const} */ ({ style: "percent", minimumFractionDigits: digits });
  return share?.toLocaleString(language, style) ?? "";
}

/** @param {number} count */
export const seconds = (count) =>
  count.toLocaleString(language, { style: "unit", unit: "second", unitDisplay: "long" });

/** @param {Ranking} ranking */
export function handName({ category, ranks: [first, second] }) {
  if (category === "straight_flush" && first === "A") return t("hand.royal_flush");
  const isOneCard = /high_card|straight|flush/.test(category);
  const rank = (/** @type {string | undefined} */ letter) =>
    say(`${isOneCard ? "rank" : "ranks"}.${letter}`);
  return t(`hand.${category}`, { first: rank(first), second: rank(second) });
}

/**
 * @param {Pick<Move, "kind" | "amount">} move
 * @param {Unit} unit
 */
export const moveName = (move, unit) =>
  t(`move.${move.kind}`, { amount: money(move.amount, unit) });

/**
 * @param {number} place
 * @param {number} pots
 */
export function potName(place, pots) {
  if (!place) return t(pots > 1 ? "pot.main" : "pot.only");
  return t(pots > 2 ? "pot.side_number" : "pot.side", { number: place });
}

/** @param {Stakes} stakes */
export function stakesName(stakes) {
  const ante = money(stakes.ante, stakes);
  if (stakes.no_limit) return t("stakes.no_limit", { ante });
  const bets = [stakes.small_bet, stakes.big_bet].map((bet) => amountText(bet, stakes));
  return t("stakes.fixed", { bets: ltr(bets.join("/")), ante });
}
