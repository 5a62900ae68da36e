/** Chips: at rest beside an amount, and on their way to the pot or to a winner. */
/** @import {Child, Markup} from "./patch.js" */
/** @import {Hand} from "./types.js" */
/** @import {Unit} from "./words.js" */

import { el } from "./patch.js";
import { money } from "./words.js";

/** The chips in the case. Past the last, amounts are shown in thousands. */
const VALUES = [1, 5, 25, 100, 500, 1000, 5000];
const MOST_STACKS = 3;
const TALLEST = 5; // chips
const [WIDE, THICK, FACE] = [20, 3.4, 11];

/**
 * Return the largest chips that make it up, each as its colour and how many.
 * @param {number} amount
 */
function stacksFor(amount) {
  let left = amount;
  while (left >= 10 * Math.max(...VALUES)) left = Math.floor(left / 1000);
  const stacks = [...VALUES.entries()].reverse().map(([colour, value]) => {
    const count = Math.floor(left / value);
    left %= value;
    return { colour, count: Math.min(count, TALLEST) };
  });
  return stacks.filter(({ count }) => count).slice(0, MOST_STACKS);
}

/** @type {Map<string, Markup>} The patcher passes over markup that it has drawn already. */
const piles = new Map();

/** @param {number} amount */
function pile(amount) {
  const stacks = stacksFor(amount);
  const key = JSON.stringify(stacks);
  const drawn = piles.get(key) ?? drawPile(stacks);
  piles.set(key, drawn);
  return drawn;
}

/** @param {{colour: number, count: number}[]} stacks */
function drawPile(stacks) {
  const height = FACE + THICK * TALLEST;
  const face = { cx: WIDE / 2, rx: WIDE / 2 - 0.5, ry: FACE / 2 - 0.5 };
  const drawn = stacks.map(({ colour, count }, place) => {
    const levels = [...Array(count).keys()].map((level) => height - FACE / 2 - THICK * level);
    const top = { ...face, cy: height - FACE / 2 - THICK * count };
    return el(
      "g",
      { class: `chip-${colour}`, transform: `translate(${place * WIDE})` },
      levels.map((cy) => [
        el("ellipse", { ...face, cy }),
        el("ellipse", { ...face, cy: cy - THICK / 2, class: "spots" }),
      ]),
      el("ellipse", top),
      el("ellipse", { ...top, rx: 7.6, ry: 3.6, class: "spots" }),
    );
  });
  const viewBox = `0 0 ${WIDE * stacks.length} ${height}`;
  const style = { "--stacks": stacks.length };
  return el("svg", { class: "pile", viewBox, style, "aria-hidden": "true" }, drawn);
}

/** @type {(amount: number, unit: Unit, label?: Child) => Markup} */
export const chips = (amount, unit, label = null) =>
  el("span", { class: "chips" }, pile(amount), el("span", {}, label, money(amount, unit)));

/**
 * Each flies once, when its key first appears, and then stays out of sight.
 * @param {Hand} hand
 * @param {Map<number, string>} places the class of each player's place
 */
export function flights(hand, places) {
  /** @type {(kind: string, when: unknown, amounts: [player: number, amount: number][]) => Child} */
  const fly = (kind, when, amounts) =>
    [...new Map(amounts)]
      .filter(([player]) => places.has(player))
      .map(([player, amount]) => {
        const key = `${hand.number}.${when}.${player}`;
        return el("span", { key, class: `flight ${kind} ${places.get(player)}` }, pile(amount));
      });
  const { street, amounts } = lastRoundPaid(hand);
  const awards = hand.pots
    .flatMap((pot) => pot.awards)
    .sort((one, other) => one.amount - other.amount);
  return [
    fly("to-pot", street, amounts),
    fly(
      "to-winner",
      "won",
      awards.map(({ player, amount }) => [player, amount]),
    ),
  ];
}

/**
 * Who put chips in during the latest round that is over and had any. The antes come first.
 * @param {Hand} hand
 */
function lastRoundPaid({ events, players, over }) {
  /** @type {{street: number, amounts: [player: number, amount: number][]}} */
  let round = { street: 0, amounts: players.map(({ player, ante }) => [player, ante]) };
  let paid = { ...round, amounts: events.length ? round.amounts : [] };
  for (const event of events) {
    if (event.kind === "street") {
      if (round.amounts.length) paid = round;
      round = { street: event.street, amounts: [] };
    } else if (event.kind !== "returned" && event.amount)
      round.amounts.push([event.player, event.amount]);
  }
  return over && round.amounts.length ? round : paid;
}
