/** Which of the review screen's hands are on show, and whose. */
/** @import {ListedHand} from "../shared/types.js" */
/** @import {State} from "./review.js" */

/** @type {(values: string[], wanted: string) => string} */
const among = (values, wanted) => (values.includes(wanted) ? wanted : (values[0] ?? ""));

/**
 * What there is to choose from, what is chosen, and the hands of that player, currency and game.
 * @param {State} state
 */
export function selection(state) {
  const names = players(state);
  const player = among(names, state.chosen.player);
  const seatIn = (/** @type {ListedHand} */ hand) => hand.players.indexOf(player);
  const his = [...state.hands.values()].filter((hand) => seatIn(hand) >= 0);
  const currencies = [...new Set(his.map((hand) => hand.currency))];
  const currency = among(currencies, state.chosen.currency);
  const inCurrency = his.filter((hand) => hand.currency === currency);
  const games = gameChoices(inCurrency);
  const game = among(games, state.chosen.game);
  const hands = inCurrency.filter((hand) => game === "all" || hand.stakes.variant === game);
  const chosen = { ...state.chosen, player, currency, game };
  return { names, currencies, games, chosen, hands, seatIn };
}

/**
 * The players, starting with the one whose hole cards the files know most often.
 * @param {State} state
 */
function players({ hands }) {
  /** @type {Map<string, number>} */
  const scores = new Map();
  for (const { players, cards } of hands.values()) {
    for (const [seat, name] of players.entries()) {
      scores.set(name, (scores.get(name) ?? 0) + (cards[seat]?.includes("??") ? 1e-6 : 1));
    }
  }
  return [...scores].sort((one, other) => other[1] - one[1]).map(([name]) => name);
}

/**
 * With only one game among the hands there is nothing to choose.
 * @param {ListedHand[]} hands
 */
function gameChoices(hands) {
  const games = [...new Set(hands.map((hand) => hand.stakes.variant))].sort();
  return games.length > 1 ? ["all", ...games] : ["all"];
}
