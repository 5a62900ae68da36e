/** The presets, slider and box that size a no-limit bet. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Unit} from "../shared/words.js" */
/**
 * @typedef {{least: number, most: number}} Sizes with any presets between
 * @typedef {{text: string, chips: number, fault: Child}} Chosen
 */

import { button, textBox } from "../shared/controls.js";
import { arrowFor } from "../shared/keys.js";
import { el } from "../shared/patch.js";
import { money, say, t } from "../shared/words.js";

const SLIDER_STEPS = 100;
// As on the server, three digits after a mark are thousands, and one or two are decimals.
const AMOUNT = /^(\d*|[1-9]\d{0,2}(?:[.,' ]\d{3})+)(?:[.,](\d{0,2}))?\s*(k?)$/i;

/** @type {(chips: number, unit: Unit) => string} */
const plain = (chips, { decimals }) => (chips / 10 ** decimals).toFixed(decimals);

/**
 * @param {string} text
 * @param {Unit} unit
 * @returns {number | null} chips, which may be a fraction
 */
function parse(text, unit) {
  const bare = text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(unit.currency, "")
    .trim();
  const [, whole = "", cents = "", thousands] = AMOUNT.exec(bare) ?? [];
  if (!whole && !cents) return null;
  const hundredths = Number(whole.replace(/\D/g, "") + cents.padEnd(2, "0"));
  return (hundredths * (thousands ? 1000 : 1)) / 10 ** (2 - unit.decimals);
}

/**
 * @param {string | null} typed
 * @param {Sizes} sizes
 * @param {Unit} unit
 * @returns {Chosen} with the nearest legal `chips` if there is a fault
 */
export function chosenAmount(typed, { least, most }, unit) {
  const text = typed ?? plain(least, unit);
  const chips = parse(text, unit);
  /** @type {(key: string, nearest: number, amount?: number) => Chosen} */
  const refuse = (key, nearest, amount = nearest) => ({
    text,
    chips: nearest,
    fault: t(key, { amount: money(amount, unit) }),
  });
  if (chips === null) return refuse("size.not_an_amount", least);
  if (chips < least) return refuse("size.too_small", least);
  if (chips > most) return refuse("size.too_large", most);
  if (!Number.isInteger(chips)) return refuse("size.too_fine", Math.round(chips), 1);
  return { text, chips, fault: null };
}

/**
 * @param {Chosen} chosen
 * @param {Sizes} sizes
 * @param {Unit} unit
 * @param {(typed: string) => void} onChange
 */
export function sizing(chosen, sizes, unit, onChange) {
  const choose = (/** @type {number} */ total) => onChange(plain(total, unit));
  const presets = Object.entries(sizes).map(([name, total]) =>
    button(t(`size.${name}`), () => choose(total)),
  );
  return el(
    "div",
    { class: "sizing" },
    el("p", { class: "fault", role: "alert" }, chosen.fault),
    el("div", { class: "presets" }, presets),
    slider(chosen, sizes, choose),
    el("div", { class: "amount-box" }, amountBox(chosen, sizes, choose, onChange)),
  );
}

/** @param {string} text */
const labelled = (text) => ({ "aria-label": say("size.amount"), "aria-valuetext": text });

/**
 * Most bets are small, so it moves through them slowly. Each step adds a chip at least.
 * @type {(chosen: Chosen, sizes: Sizes, choose: (total: number) => void) => Child}
 */
function slider({ text, chips }, { least, most }, choose) {
  const steps = Math.min(SLIDER_STEPS, most - least);
  const atStep = (/** @type {number} */ step) =>
    least + step + Math.round((most - least - steps) * (step / steps) ** 2);
  const step = [...Array(steps + 1).keys()].findIndex((each) => atStep(each) >= chips);
  const attributes = { ...labelled(text), type: "range", max: steps };
  return textBox(String(step), (value) => choose(atStep(Number(value))), attributes);
}

/**
 * A number box would drop letters silently, and make 200 of "200f".
 * @type {(chosen: Chosen, sizes: Sizes, choose: (total: number) => void, onType: (typed: string) => void) => Child}
 */
function amountBox({ text, chips, fault }, { least, most }, choose, onType) {
  return textBox(text, onType, {
    ...labelled(text),
    role: "spinbutton",
    "data-takes-digits": true,
    ...arrowFor("other_raise"),
    inputmode: "decimal",
    autocomplete: "off",
    maxlength: 30,
    dir: "ltr",
    "aria-invalid": fault ? "true" : null,
    onfocus: ({ target }) => target.select(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const change = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!change) return;
      event.preventDefault();
      choose(Math.max(least, Math.min(most, chips + change)));
    },
  });
}
