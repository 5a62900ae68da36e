/** Who won each pot, or each half of it, and why. */
/** @import {Child} from "./patch.js" */
/** @import {Award, Hand, Pot, ShownHand} from "./types.js" */
/** @import {Unit} from "./words.js" */
/** @typedef {{pot: Pot, place: number, half: Award["half"], awards: Award[]}} Share */

import { cardRow } from "./cards.js";
import { el } from "./patch.js";
import { handNames, nameIn, potName } from "./poker-terms.js";
import { listed, money, t } from "./words.js";

/** @type {(half: Award["half"]) => ("high" | "low")[]} */
const waysIn = (half) => (half === "both" ? ["high", "low"] : [half]);

/**
 * @param {Hand} hand
 * @param {Unit} unit
 * @param {boolean} isByTheRules to the chip. Otherwise a house placed the odd chips in its own way.
 */
export function resultLines(hand, unit, isByTheRules = true) {
  const shares = hand.pots.flatMap((pot, place) =>
    [...new Set(pot.awards.map((award) => award.half))].map((half) => {
      const awards = pot.awards.filter((award) => award.half === half);
      return { pot, place, half, awards };
    }),
  );
  const named = new Set(); // A hand that wins several pots is shown once.
  return shares.map((share) => {
    const isContested = share.pot.players.length > 1;
    const hands = (isContested ? waysIn(share.half) : []).map((way) => {
      const winner = share.awards[0]?.player;
      const isNew = !named.has(`${winner} ${way}`);
      named.add(`${winner} ${way}`);
      return isNew && winningHand(hand, winner, way);
    });
    const notes = listed(
      [...notesOn(hand, share), ...(isByTheRules ? oddChips(hand, share) : [])].filter(Boolean),
      " ",
    );
    return el(
      "div",
      { class: "result" },
      el("b", {}, whoWon(hand, share, unit)),
      hands,
      notes.length > 0 && el("span", { class: "note" }, notes),
    );
  });
}

/**
 * The ways in which a player won at the showdown, and the cards with which he did.
 * @param {Hand} hand
 * @param {number} player
 */
export function wonWith(hand, player) {
  const held = hand.showdown.find((each) => each.player === player);
  const contested = hand.pots.filter((pot) => pot.players.length > 1);
  const awards = contested.flatMap((pot) => pot.awards.filter((each) => each.player === player));
  const ways = awards.flatMap((award) => waysIn(award.half));
  const cards = held && ways.length ? ways.flatMap((way) => fiveOf(held, way) || []) : null;
  return { ways, cards };
}

/** @type {(held: ShownHand, way: "high" | "low") => string[] | false | undefined} */
const fiveOf = ({ ranking, low }, way) =>
  way === "high" ? ranking?.best_five : low?.made && low.best_five;

/**
 * A pot that the others gave up is awarded for both ways too, whatever its winner holds.
 * @param {Hand} hand
 * @param {Share} share
 */
function isScoop(hand, { pot, half, awards }) {
  const held = hand.showdown.find((each) => each.player === awards[0]?.player);
  return half === "both" && pot.players.length > 1 && held?.low?.made;
}

/**
 * @param {Hand} hand
 * @param {number | undefined} player
 * @param {"high" | "low"} way
 */
function winningHand(hand, player, way) {
  const held = hand.showdown.find((each) => each.player === player);
  const five = held && fiveOf(held, way);
  if (!held || !five) return null;
  return el("span", { class: "why" }, el("span", {}, handNames(hand, held)[way]), cardRow(five));
}

/** @param {Pot} pot */
const hasNoLow = ({ awards }) => awards.every((award) => award.half === "high");

/** @param {Share} share */
const isHalf = ({ pot, awards }) => awards.length < pot.awards.length;

/**
 * @param {Hand} hand
 * @param {Share} share
 * @param {Unit} unit
 */
function whoWon(hand, share, unit) {
  const { awards, half, place } = share;
  const whole = potName(place, hand.pots.length);
  const halfKey = hand.pots.length > 1 ? `result.${half}_of` : `result.${half}`;
  const pot = isHalf(share) ? t(halfKey, { pot: whole }) : whole;
  const each = awards.map((award) => ({
    name: nameIn(hand, award.player),
    amount: money(award.amount, unit),
  }));
  if (each.length > 1) {
    const amount = money(
      awards.reduce((sum, award) => sum + award.amount, 0),
      unit,
    );
    return t("result.split", {
      pot,
      amount,
      shares: listed(each.map((one) => t("result.share", one))),
    });
  }
  const verb = isScoop(hand, share) ? "scoops" : "wins";
  if (hand.pots.length > 1 || isHalf(share)) return t(`result.${verb}_pot`, { pot, ...each[0] });
  return t(hand.contested ? `result.${verb}` : "result.unopposed", each[0]);
}

/**
 * @param {Hand} hand
 * @param {Share} share
 * @returns {Child[]}
 */
function notesOn(hand, share) {
  const { pot, half, awards } = share;
  const isLeftToHim = hand.contested && pot.players.length === 1;
  return [
    isLeftToHim && t("result.left_to_him"),
    hand.ways.length > 1 && hand.pots.find(hasNoLow) === pot && t("result.no_low"),
    half === "both" && awards.length > 1 && t("result.tied_both_ways"),
    isHalf(share) && awards.length === 2 && t("result.quartered"),
  ];
}

/**
 * @param {Hand} hand
 * @param {Share} share
 * @returns {Child[]}
 */
function oddChips(hand, share) {
  const { pot, half, awards } = share;
  const lucky = awards.filter((award) => award.odd_chip);
  const names = listed(lucky.map(({ player }) => el("bdi", {}, nameIn(hand, player))));
  const key = half === "low" ? "result.odd_chips_low" : "result.odd_chips";
  return [
    isHalf(share) && half === "high" && pot.amount % 2 === 1 && t("result.odd_half"),
    lucky.length > 0 && t(key, { names, count: lucky.length }),
  ];
}
