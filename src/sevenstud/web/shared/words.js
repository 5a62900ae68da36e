/** All wording comes from a catalogue in lang/. */
/** @import {Child} from "./patch.js" */
/** @import {Stakes} from "./types.js" */
/** @typedef {Pick<Stakes, "currency" | "decimals">} Unit */
/** @typedef {Record<string, Child | number>} Values */

import { LANGUAGES, language } from "./language.js";
import { el } from "./patch.js";
import { catalogue, SERVER } from "./server.js";

const PLURALS = new Intl.PluralRules(language);
const COUNTS = new Intl.NumberFormat(language);

/** @param {string} key */
export const has = (key) => key in catalogue;

/**
 * A count may choose another form of a sentence, under a key such as `report.few[hands=one]`.
 * @param {string} key
 * @param {Values} values
 */
function formFor(key, values) {
  const forms = Object.entries(values).map(([name, value]) =>
    typeof value === "number" ? catalogue[`${key}[${name}=${PLURALS.select(value)}]`] : undefined,
  );
  return forms.find(Boolean) ?? catalogue[key] ?? key;
}

/**
 * A sentence for the page. Each string in it is isolated, so that it keeps its own direction.
 * A number's thousands are set apart, so give one that only names something as a string.
 * @param {string} key
 * @param {Values} values beside the server's limits, which any sentence may name
 * @returns {Child[]}
 */
export function t(key, values = {}) {
  const parts = formFor(key, values).split(/\{(\w+)\}/);
  return parts.map((part, index) => {
    if (index % 2 === 0) return part;
    const value = values[part] ?? Reflect.get(SERVER.limits, part) ?? "";
    if (typeof value === "object") return value;
    return el("bdi", {}, typeof value === "number" ? COUNTS.format(value) : value);
  });
}

/** @type {(child: Child) => string} */
export function textOf(child) {
  if (!child || typeof child === "string") return child || "";
  return (Array.isArray(child) ? child : child.children).map(textOf).join("");
}

/**
 * A sentence for an attribute or a title.
 * @param {string} key
 * @param {Values} values
 */
export const say = (key, values = {}) => textOf(t(key, values));

/** @param {string} group of catalogue keys */
export const wordsIn = (group) => (/** @type {string} */ value) => say(`${group}.${value}`);

/**
 * A sentence for another app. Where any of it reads right to left, its parts stay isolated.
 * @param {Child} sentence
 */
export function isolated(sentence) {
  /** @type {(child: Child) => string} */
  const marked = (child) => {
    if (!child || typeof child === "string") return child || "";
    return Array.isArray(child) ? child.map(marked).join("") : `\u2068${textOf(child)}\u2069`;
  };
  const plain = textOf(sentence);
  const isRightToLeft = LANGUAGES[language]?.dir === "rtl";
  return isRightToLeft || /[\u0590-\u08ff]/.test(plain)
    ? (isRightToLeft ? "\u200f" : "") + marked(sentence)
    : plain;
}

/** @param {string} text */
export const ltr = (text) => el("bdi", { dir: "ltr" }, text);

/** @type {(items: Child[], separator?: string) => Child[]} */
export const listed = (items, separator = ", ") =>
  items.map((item, place) => [place > 0 && separator, item]);

const NUMBERS = [0, 1, 2].map(
  (digits) =>
    new Intl.NumberFormat(language, {
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    }),
);

/**
 * @param {number} chips
 * @param {Unit} unit
 */
export function amountText(chips, { currency, decimals }, signed = false) {
  const size = Math.abs(chips) / 10 ** decimals;
  const sign = chips < 0 ? "−" : signed && chips > 0 ? "+" : "";
  return sign + currency + (NUMBERS[decimals]?.format(size) ?? size.toFixed(decimals));
}

/**
 * @param {number} chips
 * @param {Unit} unit
 */
export const money = (chips, unit, signed = false) =>
  el("bdi", { dir: "ltr", class: "amount" }, amountText(chips, unit, signed));

/**
 * @param {number} chips
 * @param {Unit} unit
 */
export const signedMoney = (chips, unit) =>
  el("span", { class: chips < 0 ? "loss" : chips > 0 && "gain" }, money(chips, unit, true));

/** @param {number | null | undefined} share */
export function percent(share, digits = 1) {
  const style = /** @type {const} */ ({ style: "percent", minimumFractionDigits: digits });
  return share?.toLocaleString(language, style) ?? "";
}

/** @param {number} count */
export const seconds = (count) =>
  count.toLocaleString(language, { style: "unit", unit: "second", unitDisplay: "long" });

/** @param {number} time in seconds, as the server gives it */
export const timeOfDay = (time) =>
  new Date(1000 * time).toLocaleTimeString(language, { timeStyle: "short" });

/** @param {number} time */
export const dateText = (time) =>
  new Date(1000 * time).toLocaleDateString(language, { dateStyle: "medium" });

/** @param {number} count */
export function minutes(count) {
  const [size, unit] = count >= 120 && count % 60 === 0 ? [count / 60, "hour"] : [count, "minute"];
  return size.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}
