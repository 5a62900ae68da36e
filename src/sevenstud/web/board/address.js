/**
 * Reading the board's address, and writing all of its state there. People keep these links:
 *
 *     /board?cards=KsKd9c9x-xxxx5h8h&moves=2b-1r-2c-1r
 *
 * - `cards`: each seat's cards in dealing order, with `-` between seats. `xx` is an unknown card,
 *   and `9x` a nine of any suit. A common card follows a `.` at the end.
 * - `moves`: a seat's number and a letter. `b` brings in, `k` checks, `c` calls and `f` folds.
 *   `r` bets or raises, to an amount as in `2r40` or else the least. A number alone says who has
 *   the bring-in. `cards` and `moves` are repeated for each line.
 * - `variant` (`high`, `hilo` or `razz`) and `limit` (`fixed_limit` or `no_limit`).
 * - `stakes`, `ante`, `bring_in`, `cap`, `open_pair` and `board_tie`: as for a table.
 * - `name` and `stack`: one of each for every seat.
 * - `you`, `line` and `at`: your seat, the line on show, and how many moves have been made.
 * - `bluffs`, `folds`, `range2` and `weigh2`: what is supposed. The number is a seat's.
 */
/** @import {Game, Line} from "../shared/board-address.js" */
/** @import {WhatIf} from "../shared/types.js" */
/**
 * @typedef {object} Told all that the address holds
 * @property {Game} game
 * @property {Line[]} lines
 * @property {number} line the one on show
 * @property {number | null} at the step on show, or null for the last
 * @property {Required<WhatIf>} whatIf
 */

import { Refusal } from "../shared/api.js";
import { LIMIT_CHOICES } from "../shared/betting-limit.js";
import { BOARD_RULES, newGame, newLine, queryOfHand, USUAL_GAME } from "../shared/board-address.js";
import { SERVER } from "../shared/server.js";
import { cardsIn } from "./lines.js";

export const MOST_LINES = 8;
/** @type {Required<WhatIf>} */
export const AS_IT_WAS = { bluffs: null, never_folds: false, ranges: [] };

/** @type {(players: number) => Told} */
export const newHand = (players) => ({
  game: newGame(players),
  lines: [newLine(players)],
  line: 0,
  at: null,
  whatIf: AS_IT_WAS,
});

/** @type {(isGood: unknown) => asserts isGood} */
function check(isGood) {
  if (!isGood) throw new Refusal({ code: "bad_link" });
}

/** @type {(text: string | null, least: number, most: number) => number | null} */
function numberIn(text, least, most) {
  if (text === null) return null;
  check(/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most);
  return Number(text);
}

/**
 * It throws a refusal for what cannot be read. Amounts and moves are the server's to check.
 * @param {URLSearchParams} query
 * @returns {Told}
 */
export function toldIn(query) {
  const { fewest_players, most_players, board_moves } = SERVER.limits;
  const [cards, moves] = [query.getAll("cards"), query.getAll("moves")];
  const players = cards[0]?.split("-").length ?? fewest_players;
  check(players >= fewest_players && players <= most_players && cards.length <= MOST_LINES);
  const lines = cards.map((text, line) => lineIn(text, moves[line] ?? "", players));
  return {
    game: gameIn(query, players),
    lines: lines.length ? lines : [newLine(players)],
    line: (numberIn(query.get("line"), 1, lines.length) ?? 1) - 1,
    at: numberIn(query.get("at"), 0, board_moves),
    whatIf: whatIfIn(query, players),
  };
}

/** @type {(query: URLSearchParams, players: number) => Game} */
function gameIn(query, players) {
  const game = newGame(players);
  for (const name of Object.keys(USUAL_GAME)) {
    if (query.has(name)) Reflect.set(game, name, query.get(name)?.toLowerCase());
  }
  check(SERVER.variants.includes(game.variant));
  check(LIMIT_CHOICES.some(([name]) => name === game.limit));
  for (const { name, choices } of BOARD_RULES.filter((rule) => query.has(rule.name))) {
    const text = query.get(name);
    const number = () => (text === "none" ? null : numberIn(text, 1, SERVER.limits.board_moves));
    game.rules[name] = choices.length ? choices.find((each) => String(each) === text) : number();
    check(game.rules[name] !== undefined);
  }
  const [names, stacks] = [query.getAll("name"), query.getAll("stack")];
  game.players = game.players.map((_, seat) => ({
    name: names[seat] ?? "",
    stack: stacks[seat] ?? "",
  }));
  return { ...game, you: (numberIn(query.get("you"), 1, players) ?? 1) - 1 };
}

/** @type {(cards: string, moves: string, players: number) => Line} */
function lineIn(cards, moves, players) {
  const [seats = "", common = ""] = cards.split(".");
  const told = [...seats.split("-"), common].map(cardsIn);
  check(told.length === players + 1 && told.every((own) => own !== null));
  const isOnlyTheFirst = /^\d$/.test(moves);
  return {
    cards: told,
    moves: moves && !isOnlyTheFirst ? moves.split("-") : [],
    first: isOnlyTheFirst ? (numberIn(moves, 1, players) ?? 1) - 1 : null,
  };
}

/** @type {(query: URLSearchParams, players: number) => Required<WhatIf>} */
function whatIfIn(query, players) {
  const bluffs = query.get("bluffs");
  check(bluffs === null || bluffs === "never" || bluffs === "twice");
  const ranges = [...Array(players).keys()].flatMap((player) => {
    const text = query.get(`range${player + 1}`) ?? "";
    const pairs = query.getAll(`weigh${player + 1}`).map((each) => each.split("*"));
    check(pairs.every(([, factor]) => factor && Number(factor) >= 0));
    const factors = Object.fromEntries(pairs.map(([group, factor]) => [group, Number(factor)]));
    return text || pairs.length ? { player, text, factors } : [];
  });
  return { bluffs, never_folds: query.get("folds") === "never", ranges };
}

/** @param {Told} told */
export function queryOf({ game, lines, line, at, whatIf }) {
  const query = queryOfHand(game, lines);
  if (line) query.set("line", String(line + 1));
  if (at !== null) query.set("at", String(at));
  if (whatIf.bluffs) query.set("bluffs", whatIf.bluffs);
  if (whatIf.never_folds) query.set("folds", "never");
  for (const { player, text, factors = {} } of whatIf.ranges) {
    if (text) query.set(`range${player + 1}`, text);
    for (const pair of Object.entries(factors)) query.append(`weigh${player + 1}`, pair.join("*"));
  }
  return query;
}
