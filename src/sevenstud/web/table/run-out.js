/** An all-in, a street at a time. The view has the result already, and this holds it back. */
/** @import {Hand, RunOut, TableSeat, TableView, Tournament, TournamentBefore} from "../shared/types.js" */
/** @typedef {Omit<TableView, "seats"> & {seats: (TableSeat & {chance?: number | null})[]}} Shown */

import { serverTime } from "../shared/server.js";
import { mySeat } from "./view-facts.js";

const CLOCKS_DIFFER = 3; // seconds, at most, once `serverTime` has corrected for the rest

/**
 * Return when it began by this device's clock: now, unless we have come in late.
 * @param {RunOut} runOut
 */
export function runOutStart({ started }) {
  const late = serverTime() - started;
  return Date.now() - (late > CLOCKS_DIFFER ? 1000 * late : 0);
}

/**
 * @param {RunOut} runOut
 * @param {number} began
 */
export function runOutStep({ streets, seconds }, began) {
  const step = Math.floor((Date.now() - began) / 1000 / seconds);
  return step < streets.length ? Math.max(0, step) : null;
}

/**
 * Return the view as it stood on one of the streets, with nothing in it that tells the ending.
 * @param {TableView} view
 * @param {number | null} step
 * @returns {Shown}
 */
export function onShow(view, step) {
  const { hand } = view;
  const now = step === null ? undefined : hand?.run_out?.streets[step];
  if (!hand?.run_out || !now) return withoutLostHand(view);
  const seats = view.seats.map((seat) => {
    const then = now.seats.find((each) => each.player === seat.player);
    return then ? { ...seat, ...then, all_in: !then.stack, last_move: null } : seat;
  });
  return {
    ...view,
    status: view.status === "ended" ? "running" : view.status,
    pot: hand.pots.reduce((sum, pot) => sum + pot.amount, 0),
    mix: view.mix && { ...view.mix, chooser: null, deadline: null }, // It would tell who is out.
    seats,
    standings: hand.run_out.standings,
    tournament:
      view.tournament &&
      hand.run_out.tournament &&
      tournamentBefore(view.tournament, hand, hand.run_out.tournament),
    may_show: false,
    hand: handUpTo(hand, now.street),
  };
}

/**
 * One who has entered again, and must wait for his table to deal, has done with the hand he lost.
 * @param {TableView} view
 * @returns {Shown}
 */
function withoutLostHand(view) {
  const was = view.hand?.players.find(({ player }) => player === view.you);
  const hasLostAll = was && was.net === -was.starting_stack;
  if (!hasLostAll || !view.tournament || !mySeat(view)?.stack) return view;
  const bare = { cards: [], folded: false, last_move: null, ranking: null, low: null };
  const seats = view.seats.map((seat) => ({ ...seat, ...bare }));
  return { ...view, seats, hand: null, may_show: false };
}

/**
 * Each field is named, so that a new one cannot tell the ending by default.
 * @param {Hand} hand
 * @param {number} street
 * @returns {Hand}
 */
function handUpTo(hand, street) {
  return {
    number: hand.number,
    variant: hand.variant,
    stakes: hand.stakes,
    ways: hand.ways,
    street,
    players: hand.players.map((player) => ({ ...player, net: null })),
    dead: hand.dead,
    pots: hand.pots.map(({ amount, players }) => ({ amount, players, awards: [] })),
    events: hand.events.filter((event) => event.kind !== "street" || event.street <= street),
    forced: hand.forced,
    run_out: hand.run_out,
    over: false,
    to_act: null,
    deadline: null,
    stay_kind: null,
    raise_kind: null,
    presets: null,
    common: null,
    own_cards: [],
    contested: false,
    shown: [],
    mucked: [],
    showdown: [],
  };
}

/**
 * @param {Tournament} tournament
 * @param {Hand} hand
 * @param {TournamentBefore} before
 * @returns {Tournament}
 */
function tournamentBefore(tournament, hand, { takes_entries, may_re_enter, placed }) {
  const began = new Map(hand.players.map((each) => [each.player, each.starting_stack]));
  const entrants = tournament.entrants.map((entrant) => {
    const stack = began.get(entrant.player);
    const stillIn = { table: tournament.table, place: null, prize: null, may_re_enter: false };
    if (stack) return { ...entrant, ...stillIn, stack };
    const mayReEnter = !entrant.stack && may_re_enter.includes(entrant.player);
    const unplaced = !placed.includes(entrant.player) && { place: null, prize: null };
    return { ...entrant, ...unplaced, may_re_enter: mayReEnter };
  });
  const players_left = entrants.filter((entrant) => entrant.stack).length;
  const chips = entrants.reduce((sum, entrant) => sum + entrant.stack, 0);
  const average_stack = Math.floor(chips / players_left);
  return {
    ...tournament,
    entrants,
    players_left,
    average_stack,
    takes_entries,
    waits_for: null,
    hand_for_hand: false,
  };
}
