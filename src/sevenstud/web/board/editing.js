/** Telling the hand: its cards, its moves, and its other lines. */
/** @import {Game, Line} from "../shared/board-address.js" */
/** @import {Place} from "./lines.js" */
/** @import {State} from "./state.js" */

import { askToStudy } from "../shared/api.js";
import { SERVER } from "../shared/server.js";
import { say } from "../shared/words.js";
import { MOST_LINES } from "./address.js";
import {
  cardAt,
  cardsIn,
  contradicts,
  holds,
  stillWanted,
  withCard,
  withPlayers,
} from "./lines.js";
import { asAsked, change, lineOf, screen, show, stepOf, update } from "./state.js";

/**
 * Return the places that the next cards go to.
 * @param {State} state
 * @returns {Place[]}
 */
export function aimsOf(state) {
  if (state.aim) return [state.aim];
  return stepOf(state).isLast ? stillWanted(lineOf(state), state.followed?.need) : [];
}

/**
 * Put a line in the place of the one on show, or else beside it.
 * @type {(made: Line, isAnother: boolean, at: number | null) => void}
 */
function keep(made, isAnother, at) {
  const { lines, line } = screen.state;
  if (!isAnother) change({ lines: lines.map((each, n) => (n === line ? made : each)), at });
  else if (lines.length === MOST_LINES) screen.tell(say("board.many_lines"));
  else {
    change({ lines: [...lines, made], line: lines.length, at });
    screen.tell(say("board.new_line", { number: lines.length + 1 }));
  }
}

/**
 * Return whether they were taken. To change a card that has been played on begins another line.
 * @param {string[]} codes
 */
export function putCards(codes) {
  const { state } = screen;
  const aims = aimsOf(state);
  let [line, isAnother] = [lineOf(state), false];
  if (codes.length > aims.length) return refuse(aims.length && "board.many_cards");
  for (const [number, code] of codes.entries()) {
    const aim = /** @type {Place} */ (aims[number]);
    const old = cardAt(line, aim);
    if (holds(line, code) && code !== old) return refuse("board.taken");
    isAnother ||= contradicts(old, code) && isPlayedOn(aim, state);
    line = withCard(line, aim, code);
  }
  keep(line, isAnother, state.at);
  return true;
}

/** @param {string | 0} key */
function refuse(key) {
  if (key) screen.tell(say(key));
  return false;
}

/** @type {(place: Place, state: State) => boolean} */
function isPlayedOn([seat, place], { game, followed }) {
  const street = seat === game.players.length ? 7 : place + 1;
  return Boolean(followed?.steps.some((step) => step.made && step.street >= street));
}

export function putTypedCards() {
  const codes = cardsIn(screen.state.typed);
  if (!codes) screen.tell(say("board.bad_cards"));
  else if (codes.length && putCards(codes)) update({ typed: "" });
}

/**
 * A move other than the one that was made there begins another line.
 * @param {string} code
 */
export function makeMove(code) {
  const { state } = screen;
  const [line, { number, isLast, step }] = [lineOf(state), stepOf(state)];
  if (!state.isFollowed) return;
  if (code === step?.made?.code) return show({ at: number + 1 });
  if (number >= SERVER.limits.board_moves) return screen.tell(say("board.many_moves"));
  const made = { ...line, moves: [...line.moves.slice(0, number), code] };
  /** @param {Line} other */
  const goesThere = ({ cards, moves }) =>
    String(cards) === String(made.cards) && made.moves.every((each, n) => each === moves[n]);
  const known = state.lines.findIndex(goesThere);
  if (known >= 0 && !isLast) show({ line: known, at: number + 1 });
  else keep(made, !isLast, null);
}

/** Only the server can read an amount, and say whether it is legal. */
export async function makeTypedBet() {
  const { state } = screen;
  const [line, { number, step }] = [lineOf(state), stepOf(state)];
  const code = `${(step?.to_act ?? 0) + 1}r${state.bet.trim()}`;
  if (!state.bet.trim()) return;
  const body = asAsked(state.game, { ...line, moves: [...line.moves.slice(0, number), code] });
  const made = (await askToStudy("/board/steps", { body })).steps[number]?.made;
  if (!made) screen.tell(say("error.bad_raise"));
  else if (lineOf(screen.state) === line && stepOf(screen.state).number === number)
    makeMove(made.code);
}

/** @param {number} first */
export const chooseBringIn = (first) =>
  keep({ ...lineOf(screen.state), first, moves: [] }, lineOf(screen.state).moves.length > 0, null);

/** @type {(game: Game, players: number) => Game} */
export const seating = (game, players) => ({
  ...game,
  players: Array.from({ length: players }, (_, n) => game.players[n] ?? { name: "", stack: "" }),
  you: Math.min(game.you, players - 1),
});

/** @param {Game} game */
export function changeGame(game) {
  const { lines, game: old } = screen.state;
  const count = game.players.length;
  const seated =
    count === old.players.length ? lines : lines.map((each) => withPlayers(each, count));
  change({ game, lines: seated, form: null });
}

export function removeLine() {
  const { lines, line } = screen.state;
  change({ lines: lines.filter((_, n) => n !== line), line: Math.max(0, line - 1), at: null });
}

export function undoChange() {
  const { undo } = screen.state;
  const before = undo.at(-1);
  if (before) show({ ...before, undo: undo.slice(0, -1), starts: null, saved: null });
}
