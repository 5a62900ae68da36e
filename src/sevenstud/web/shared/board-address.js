/** The analysis board's address, which holds the hand. board/address.js has its format. */
/** @import {Hand, Stakes} from "./types.js" */
/**
 * @typedef {object} Game what all the lines of a hand have in common
 * @property {Stakes["variant"]} variant
 * @property {string} limit
 * @property {string} stakes as typed, like the next two and each stack
 * @property {string} ante
 * @property {string} bring_in
 * @property {Record<string, unknown>} rules
 * @property {{name: string, stack: string}[]} players
 * @property {number} you
 *
 * @typedef {object} Line one way that the hand went, or might have
 * @property {string[][]} cards by seat, in dealing order. A last entry has any common card.
 * @property {string[]} moves
 * @property {number | null} first who brings it in, until a move says so
 */

import { stillWatching } from "./back-to-table.js";
import { FIXED_LIMIT, limitOf } from "./betting-limit.js";
import { rulesThatApply, USUAL_RULES, valuesOf } from "./house-rules.js";
import { nameOf } from "./poker-terms.js";
import { SERVER } from "./server.js";

export const UNKNOWN = "xx";
/** The one that is left out does not bear on any decision. */
export const BOARD_RULES = SERVER.house_rules.filter(({ name }) => name !== "muck");
/** @type {Omit<Game, "players" | "rules" | "you">} */
export const USUAL_GAME = {
  variant: "high",
  limit: FIXED_LIMIT.name,
  stakes: SERVER.defaults.stakes,
  ante: "",
  bring_in: "",
};

/** @type {Record<string, string>} Any other move is a raise. */
const LETTERS = { fold: "f", check: "k", call: "c", bring_in: "b" };

/** @type {(players: number) => Game} */
export const newGame = (players) => ({
  ...USUAL_GAME,
  rules: valuesOf(BOARD_RULES, USUAL_RULES),
  players: Array.from({ length: players }, () => ({ name: "", stack: "" })),
  you: 0,
});

/** @type {(players: number) => Line} */
export const newLine = (players) => ({
  cards: Array.from({ length: players + 1 }, () => []),
  moves: [],
  first: null,
});

/** @type {(game: Game, lines: Line[]) => URLSearchParams} */
export function queryOfHand(game, lines) {
  const query = new URLSearchParams();
  const [usual, given] = [
    { ...USUAL_GAME, ...USUAL_RULES },
    { ...game, ...game.rules },
  ];
  for (const [name, value] of Object.entries(usual)) {
    const own = Reflect.get(given, name);
    if (own !== undefined && own !== value) query.set(name, String(own ?? "none"));
  }
  for (const field of /** @type {const} */ (["name", "stack"])) {
    if (game.players.some((player) => player[field]))
      for (const player of game.players) query.append(field, player[field]);
  }
  if (game.you) query.set("you", String(game.you + 1));
  for (const { cards, moves, first } of lines) {
    const seats = cards.map((own) => own.join(""));
    const common = seats.pop();
    query.append("cards", seats.join("-") + (common ? `.${common}` : ""));
    query.append("moves", moves.join("-") || (first === null ? "" : String(first + 1)));
  }
  return query;
}

/**
 * Return the address of a hand that was played, with only the cards that one player saw in play.
 * @param {Hand} hand which needs all its events
 * @param {Stakes} stakes
 * @param {{player: number | null, cards: string[], noSuits?: string[]}} viewer who may have
 *   forgotten the suits of some cards
 * @param {number} [at] how many moves have been made at the step to open. Without it, a finished
 *   hand opens at his last decision.
 */
export function boardLink(hand, stakes, viewer, at) {
  const seats = hand.players.map(({ player }) => player);
  const you = seats.indexOf(viewer.player ?? -1);
  const amount = (/** @type {number | null} */ chips) =>
    stakes.currency + ((chips ?? 0) / 10 ** stakes.decimals).toFixed(stakes.decimals);
  const line = newLine(seats.length);
  line.cards = [...seats.map((player) => upCards(hand, player)), hand.common ? [hand.common] : []];
  if (you >= 0) line.cards[you] = viewer.cards.map(asTold);
  const forget = (/** @type {string} */ code) =>
    viewer.noSuits?.includes(code) ? `${code[0]}x` : code;
  line.cards = line.cards.map((own) => own.map(forget));
  line.moves = hand.events.flatMap((event) => {
    if (event.kind === "street" || event.kind === "returned") return [];
    return `${seats.indexOf(event.player) + 1}${LETTERS[event.kind] ?? `r${amount(event.amount)}`}`;
  });
  const players = hand.players.map((who) => ({
    name: nameOf(who),
    stack: who.starting_stack < SERVER.limits.most_chips ? amount(who.starting_stack) : "",
  }));
  const game = {
    variant: hand.variant,
    limit: limitOf(stakes).name,
    stakes: stakes.no_limit
      ? USUAL_GAME.stakes
      : [stakes.small_bet, stakes.big_bet].map(amount).join("/"),
    ante: amount(stakes.ante),
    bring_in: amount(stakes.bring_in),
    rules: valuesOf(rulesThatApply(limitOf(stakes), [hand.variant]), stakes),
    players,
    you: Math.max(you, 0),
  };
  const query = queryOfHand(game, [{ ...line, first: line.moves.length ? null : you }]);
  const hisLast = line.moves.findLastIndex((code) => code.startsWith(String(you + 1)));
  const step = at ?? (hand.over ? hisLast : -1);
  if (step >= 0) query.set("at", String(step));
  return stillWatching("/board", query);
}

/** @param {string} code */
export const asTold = (code) => code.replace("??", UNKNOWN);

/** @type {(hand: Hand, player: number) => string[]} */
function upCards({ events }, player) {
  const folded = events.findIndex((event) => event.kind === "fold" && event.player === player);
  const dealt = events.slice(0, folded < 0 ? undefined : folded).flatMap((event) => {
    if (event.kind !== "street" || event.street === 7) return [];
    return asTold(event.cards.find((each) => each.player === player)?.card ?? UNKNOWN);
  });
  return [UNKNOWN, UNKNOWN, ...dealt];
}
