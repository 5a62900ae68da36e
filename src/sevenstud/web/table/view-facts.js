/** What can be read from a table's view. */
/** @import {TableView, Tournament} from "../shared/types.js" */

import { SERVER } from "../shared/server.js";

/**
 * Return the latest `most` of them, in order. Of two with one number, the later is kept.
 * @template {{number: number}} Item
 * @param {Item[]} items
 * @param {number} most
 */
export function latestByNumber(items, most) {
  const byNumber = new Map(items.map((item) => [item.number, item]));
  return [...byNumber.values()].sort((one, other) => one.number - other.number).slice(-most);
}

/** @param {TableView} view */
export const mySeat = (view) => view.seats.find((seat) => seat.player === view.you);

/** @param {TableView} view */
export const isInHand = (view) => Boolean(mySeat(view)?.cards.length) && !view.hand?.over;

/** @param {Tournament} tournament */
export const tablesInUse = ({ entrants }) =>
  [...new Set(entrants.flatMap((each) => each.table ?? []))].sort((one, other) => one - other);

/** @param {TableView} view */
export function isFinalTable({ tournament, settings, status }) {
  if (!tournament || tournament.takes_entries || status === "ended") return false;
  return tournament.entrants.length > settings.seats && tablesInUse(tournament).length === 1;
}

/** @param {TableView} view */
export const myEntry = ({ tournament, you }) =>
  tournament?.entrants.find((each) => each.player === you);

/**
 * All who are in the game and staying: at any table, waiting for a seat, or out of a tournament.
 * @param {TableView} view
 * @returns {{player: number, name: string, bot: string | null}[]}
 */
export const everyone = ({ tournament, seats, waiting }) =>
  tournament?.entrants.filter((each) => !each.removed) ?? [
    ...seats.filter((seat) => !seat.leaving),
    ...waiting.map((each) => ({ ...each, bot: null })),
  ];

/** @param {TableView} view */
export const takesPart = (view) => everyone(view).some(({ player }) => player === view.you);

/** @param {TableView} view */
export const isRemoved = ({ removed, you }) => removed.some(({ player }) => player === you);

/** @param {TableView} view whether there is another person to talk to, or to show cards to */
export const hasOtherPeople = (view) =>
  everyone(view).some(({ player, bot }) => !bot && player !== view.you);

/** @param {TableView} view */
export const hasRoom = ({ tournament, seats, settings }) =>
  tournament
    ? tournament.takes_entries && tournament.entrants.length < SERVER.limits.most_entrants
    : seats.length < settings.seats;

/** @param {TableView} view */
export const streetOf = ({ hand }) => `${hand?.number}.${hand?.street}`;

/**
 * A hand keeps its stakes to its end. After that, those that matter are the next hand's.
 * @param {TableView} view
 */
export function stakesNow({ hand, settings, status, next_stakes, tournament }) {
  if ((hand && !hand.over) || status === "ended") return settings;
  return { ...settings, ...(tournament?.stakes ?? next_stakes) };
}
