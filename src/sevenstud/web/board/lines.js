/** Changes to one line of a hand. These know nothing of the rules. */
/** @import {Line} from "../shared/board-address.js" */
/** @import {Need} from "../shared/types.js" */
/** @typedef {[number, number]} Place a seat, and a place among its cards */

import { UNKNOWN } from "../shared/board-address.js";

const CARD = /\?\?|xx|(10|[2-9TJQKA])([cdhsx?♣♦♥♠]?)|\?/gi;
/** @type {Record<string, string>} */
const SUITS = { "♣": "c", "♦": "d", "♥": "h", "♠": "s", "?": "x", "": "x" };

/**
 * Read cards as people type them. Return null if there is anything else.
 * @param {string} text
 */
export function cardsIn(text) {
  if (/[^\s,;]/.test(text.replace(CARD, "").replaceAll("\ufe0f", ""))) return null;
  return [...text.matchAll(CARD)].map(([, rank, suit = ""]) =>
    rank ? rank.toUpperCase().replace("10", "T") + (SUITS[suit] ?? suit.toLowerCase()) : UNKNOWN,
  );
}

/** @type {(line: Line, place: Place) => string | undefined} */
export const cardAt = ({ cards }, [seat, place]) => cards[seat]?.[place];

/** @type {(line: Line, code: string) => boolean} */
export const holds = ({ cards }, code) => !code.endsWith("x") && cards.flat().includes(code);

/**
 * Any of his earlier cards that have not been told are then unknown.
 * @type {(line: Line, place: Place, code: string) => Line}
 */
export function withCard(line, [seat, place], code) {
  const own = line.cards[seat] ?? [];
  const cards = Array.from({ length: Math.max(own.length, place + 1) }, (_, each) =>
    each === place ? code : (own[each] ?? UNKNOWN),
  );
  return { ...line, cards: line.cards.map((each, other) => (other === seat ? cards : each)) };
}

/**
 * Whether the new code takes back something that the old one said.
 * @type {(old: string | undefined, code: string) => boolean}
 */
export const contradicts = (old = UNKNOWN, code) =>
  [...old].some((letter, place) => letter !== "x" && letter !== code[place]);

/** @type {(line: Line, players: number) => Line} */
export function withPlayers(line, players) {
  const seats = line.cards.slice(0, -1);
  const cards = Array.from({ length: players }, (_, seat) => seats[seat] ?? []);
  return { ...line, cards: [...cards, line.cards.at(-1) ?? []], first: null };
}

/**
 * Return the places that the server has asked for, and that have not been filled since.
 * @type {(line: Line, need: Need | null | undefined) => Place[]}
 */
export function stillWanted(line, need) {
  const places = /** @type {Place[]} */ (need?.places ?? []);
  return places.filter((place) => {
    const code = cardAt(line, place);
    if (need?.kind === "suits") return code?.endsWith("x");
    return !code || (need?.kind === "forgotten_cards" && code === UNKNOWN);
  });
}
