/** What can be read from a table's view. */
/** @import {TableView} from "../shared/types.js" */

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
