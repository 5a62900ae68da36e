/** A question for the calculator. Its text is all that is kept, and the slots are read from it. */
/** @import {Scene} from "../shared/felt.js" */
/** @import {Odds} from "../shared/types.js" */
/**
 * @typedef {{id: number, name: string, text: string}} Box
 * @typedef {{id: number, place: number}} Aim the slot that the next card goes to
 * @typedef {object} Question
 * @property {Odds["variant"]} variant
 * @property {Box[]} boxes the dead cards, the common card, and then each player's hand
 */

import { stillWatching } from "../shared/back-to-table.js";
import { variantNamed } from "../shared/games.js";
import { SERVER } from "../shared/server.js";

export const [DEAD, COMMON] = [0, 1];
export const EMPTY = "??";
const CARD = /(10|[2-9TJQKA])[cdhs]|\?\?/gi;

/** @param {Box[]} boxes */
export const handsIn = (boxes) => boxes.slice(2);
/** @param {Box[]} boxes */
export const isBlank = (boxes) => handsIn(boxes).every((box) => !box.text.trim());

/**
 * @param {URLSearchParams} query
 * @returns {Question}
 */
export function questionIn(query) {
  const given = query.getAll("hand").slice(0, SERVER.limits.most_players);
  const hands = [...given, "", ""].slice(0, Math.max(2, given.length));
  const texts = [query.get("dead") ?? "", query.get("common") ?? "", ...hands];
  const names = ["", "", ...query.getAll("name")];
  const boxes = texts.map((text, id) => ({ id, name: names[id] ?? "", text }));
  return { variant: variantNamed(query.get("variant")), boxes };
}

/** @param {Question} question */
export function queryOf({ variant, boxes }) {
  const hands = handsIn(boxes);
  const query = new URLSearchParams(hands.map((box) => ["hand", box.text]));
  if (hands.some((box) => box.name)) for (const box of hands) query.append("name", box.name);
  const [dead, common] = boxes;
  if (dead?.text) query.set("dead", dead.text);
  if (common?.text) query.set("common", common.text);
  if (variant !== "high") query.set("variant", variant);
  return query;
}

/**
 * A box's cards, and then its empty places. A range has no slots.
 * @param {Box} box
 */
export function slotsOf({ id, text }) {
  if (text.replace(CARD, "").trim()) return null;
  const cards = (text.match(CARD) ?? []).map((word) => {
    const [rank = "", suit = ""] = word.replace("10", "T");
    return rank.toUpperCase() + suit.toLowerCase();
  });
  const room = id === DEAD ? cards.length + 1 : id === COMMON ? 1 : 7;
  return [...cards, ...Array(Math.max(0, room - cards.length)).fill("")];
}

/** @param {string} code */
export const isCard = (code) => code !== "" && code !== EMPTY;

/**
 * @param {Box[]} boxes
 * @param {string} code
 * @returns {Aim | undefined}
 */
export function whereIs(boxes, code) {
  const box = boxes.find((box) => (slotsOf(box) ?? box.text).includes(code));
  return box && { id: box.id, place: slotsOf(box)?.indexOf(code) ?? 0 };
}

/**
 * @param {Box} box
 * @param {number} place
 * @param {string} code
 */
export function withCard(box, place, code) {
  const slots = slotsOf(box);
  if (!slots) return `${box.text} ${code}`;
  slots[place] = code;
  // A gap in a hand is an unknown card. Among the dead it would be one more card out of the deck.
  const last = slots.findLastIndex(Boolean);
  const cards = slots.slice(0, last + 1).map((each) => each || (box.id === DEAD ? "" : EMPTY));
  return cards.filter(Boolean).join(" ");
}

/**
 * @param {Box} box
 * @param {number} place
 * @param {string} code
 */
export const withoutCard = (box, place, code) =>
  slotsOf(box) ? withCard(box, place, "") : box.text.replace(new RegExp(`${code} ?`), "").trim();

/**
 * The first empty place from this one on, or else the one before. No card goes to the dead unasked.
 * @param {Box[]} boxes
 * @param {Aim} from
 * @returns {Aim}
 */
export function nextEmpty(boxes, from) {
  const isInReach = (/** @type {Box} */ { id }) =>
    from.id > COMMON ? id >= from.id : id === from.id;
  for (const box of boxes.filter(isInReach)) {
    const first = box.id === from.id ? from.place : 0;
    const isEmpty = (/** @type {string} */ code) => (box.id === DEAD ? !code : !isCard(code));
    const place = slotsOf(box)?.findIndex((code, place) => place >= first && isEmpty(code)) ?? 0;
    if (place >= 0) return { id: box.id, place };
  }
  return { id: from.id, place: Math.max(0, from.place - 1) };
}

/**
 * There are odds only while two or more are still playing for the pot.
 * @param {Omit<Scene, "pot">} scene
 */
export function oddsLink({ seats, hand, you }) {
  const live = seats.filter((seat) => !seat.folded);
  if (!hand || hand.over || live.length < 2) return null;
  live.sort((one, other) => Number(other.player === you) - Number(one.player === you));
  // The unseen cards come last. They matter only to whether the deck runs short.
  const dead = seats.flatMap((seat) => (seat.folded ? seat.cards : []));
  dead.sort((one, other) => Number(one === "??") - Number(other === "??"));
  const rows = [{ name: "", cards: dead }, { name: "", cards: [hand.common ?? ""] }, ...live];
  const boxes = rows.map(({ name, cards }, id) => ({ id, name, text: cards.join(" ") }));
  return stillWatching("/odds", queryOf({ variant: hand.variant, boxes }));
}
