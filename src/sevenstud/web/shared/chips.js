/** Chips: at rest beside an amount, and on their way to the pot or to a winner. */
/** @import {Child} from "./patch.js" */
/** @import {Hand} from "./types.js" */
/** @import {Unit} from "./words.js" */

import { el } from "./patch.js";
import { money } from "./words.js";

const PILE = el("span", { class: "pile", "aria-hidden": "true" }, el("i"), el("i"), el("i"));

/**
 * @param {number} amount
 * @param {Unit} unit
 */
export const chips = (amount, unit) => el("span", { class: "chips" }, PILE, money(amount, unit));

/**
 * Each flies once, when its key first appears, and then stays out of sight.
 * @param {Hand} hand
 * @param {Map<number, string>} places the class of each player's place
 */
export function flights(hand, places) {
  /** @type {(kind: string, when: unknown, players: Iterable<number>) => Child} */
  const fly = (kind, when, players) =>
    [...new Set(players)]
      .filter((player) => places.has(player))
      .map((player) => {
        const key = `${hand.number}.${when}.${player}`;
        return el("span", { key, class: `flight ${kind} ${places.get(player)}` }, PILE);
      });
  const { street, players } = lastRoundPaid(hand);
  const winners = hand.pots.flatMap((pot) => pot.awards.map((award) => award.player));
  return [fly("to-pot", street, players), fly("to-winner", "won", winners)];
}

/**
 * Who put chips in during the latest round that is over and had any. The antes come first.
 * @param {Hand} hand
 */
function lastRoundPaid({ events, players, over }) {
  let paid = { street: 0, players: events.length ? players.map((each) => each.player) : [] };
  let round = { street: 0, players: /** @type {number[]} */ ([]) };
  for (const event of events) {
    if (event.kind === "street") {
      if (round.players.length) paid = round;
      round = { street: event.street, players: [] };
    } else if (event.kind !== "returned" && event.amount) round.players.push(event.player);
  }
  return over && round.players.length ? round : paid;
}
