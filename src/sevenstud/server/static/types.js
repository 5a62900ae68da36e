/**
 * The JSON that the server sends. docs/api.md describes it.
 *
 * @typedef {{kind: string, amount: number, all_in: boolean}} Move
 * @typedef {{category: string, ranks: string[], best_five: string[]}} Ranking
 * @typedef {{may_fold: boolean, must_open: boolean, to_call: number, raise_to: number[]}} Options
 * @typedef {{amount: number, players: number[], awards: {player: number, amount: number}[]}} Pot
 * @typedef {Move & {player?: number, street?: number}} HandEvent
 * @typedef {{currency: string, decimals: number}} Unit
 * @typedef {{player: number, name: string, buy_ins: number, bought: number, net: number}} Standing
 *
 * @typedef {object} Seat
 * @property {number} player
 * @property {string} name
 * @property {number | null} stack
 * @property {string[]} cards
 * @property {number} bet
 * @property {boolean} folded
 * @property {boolean} all_in
 * @property {Move | null} last_move
 * @property {Ranking | null} ranking
 * @property {string | null} [bot]
 * @property {boolean} [sitting_out]
 * @property {boolean} [leaving]
 * @property {boolean} [rebuying]
 *
 * @typedef {object} Hand
 * @property {number} number
 * @property {number} street
 * @property {{player: number, name: string}[]} players
 * @property {number | null} to_act
 * @property {number | null} deadline
 * @property {string | null} raise_kind
 * @property {{half_pot: number, pot: number} | null} presets
 * @property {string | null} common
 * @property {string[]} dead
 * @property {Pot[]} pots
 * @property {boolean} over
 * @property {number[]} shown
 * @property {HandEvent[]} events
 *
 * @typedef {Unit & {
 *   no_limit: boolean, ante: number, bring_in: number, small_bet: number, big_bet: number,
 * }} Stakes
 * @typedef {Stakes & {stack: number, seats: number, timer: number, show_dead: boolean}} Settings
 *
 * What the felt needs to draw a moment of a hand.
 * @typedef {{you: number | null, pot: number, seats: Seat[], hand: Hand | null}} Scene
 *
 * @typedef {Scene & {
 *   turn: number, status: string, trouble: string | null, last_hand: boolean,
 *   has_players: boolean, settings: Settings, options: Options | null, standings: Standing[],
 * }} TableView
 *
 * A hand in an uploaded file. One that could not be dealt has only the first four fields.
 * @typedef {{
 *   line: number, hand: number | string | null, status: string, reason: string | null,
 *   id: string, players: string[], cards: string[][], net: number[] | null, showdown: number[],
 *   currency: string, stakes: Stakes, phh: string,
 * }} Listed
 *
 * @typedef {{
 *   pot: number, seats: Seat[], hand: Hand, move: HandEvent | null, pot_odds: number | null,
 *   equity: (number | null)[], true_equity: (number | null)[],
 * }} Moment
 *
 * @typedef {{exact: boolean, deals: number, players: {
 *   holdings: number, wins: number, ties: number, equity: number, error: number,
 *   categories: Record<string, number>,
 * }[]}} Equity
 *
 * @typedef {(type: string, fields?: object) => Promise<boolean>} Send
 * @typedef {{url: string | null, bots: string[]}} About
 */
export {};
