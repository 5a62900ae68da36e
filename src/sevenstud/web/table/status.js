/** What the table is doing or waiting for, in words. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Hand, TableView, Tournament} from "../shared/types.js" */
/** @import {Part, State} from "./state.js" */

import { Refusal } from "../shared/api.js";
import { el } from "../shared/patch.js";
import { nameIn, nameOf } from "../shared/poker-terms.js";
import { resultLines } from "../shared/result.js";
import { listed, say, t } from "../shared/words.js";
import { mySeat } from "./view-facts.js";

/** @type {(key: string, values?: Parameters<typeof t>[1]) => Child} */
const line = (key, values) => el("p", { key }, t(key, values));

/** @param {{name: string, bot: string | null}[]} players */
const namesOf = (players) => listed(players.map((each) => el("bdi", {}, nameOf(each))));

/** @type {Part} */
export function status(view, state) {
  const { hand, tournament } = view;
  if (view.status === "waiting") {
    if (!view.has_players) return [lacksPlayers(view)];
    return [
      line(state.isHost ? "status.ready" : "status.waiting"),
      tournament && line("status.seats_drawn"),
    ];
  }
  const paused = view.status === "paused" && !view.trouble && line("status.paused");
  if (hand && !hand.over) {
    if (view.status === "paused" && state.runOutStep === null) return [paused];
    return [inPlay(view, hand, state), view.last_hand && line("status.last_hand")];
  }
  return [
    hand && resultLines(hand, view.settings),
    paused,
    view.status === "ended" && (tournament ? outcome(tournament) : line("status.ended")),
    view.status === "running" && !view.has_players && lacksPlayers(view),
  ];
}

/**
 * If it is he that the table is waiting for, his own news says so.
 * @param {TableView} view
 */
function lacksPlayers({ seats, you }) {
  const staying = seats.filter((seat) => !seat.leaving);
  const idle = staying.filter((seat) => seat.sitting_out || !(seat.stack || seat.bot));
  if (staying.length < 2 || !idle.length) return line("status.needs_players");
  if (idle.some((seat) => seat.player === you)) return null;
  const away = idle.filter((seat) => seat.sitting_out);
  if (away.length) return line("status.needs_those_away", { names: namesOf(away) });
  return line("status.needs_rebuys", { names: namesOf(idle) });
}

/** @param {Tournament} tournament */
function outcome({ entrants, has_begun }) {
  const winners = entrants.filter(({ place }) => place === 1);
  if (!winners.length) return line(has_begun ? "tournament.places_soon" : "tournament.called_off");
  const key = winners.length > 1 ? "tournament.winners" : "tournament.winner";
  return el("p", { class: "champion" }, t(key, { names: namesOf(winners) }));
}

/** @type {(view: TableView, hand: Hand, state: State) => Child} */
function inPlay(view, hand, { runOutStep, answeredTurn }) {
  if (runOutStep !== null) return line("status.run_out");
  if (hand.to_act !== view.you || view.from_next_hand)
    return line("status.turn_of", { name: nameIn(hand, hand.to_act) });
  return line(answeredTurn === view.turn ? "status.sending" : "status.your_turn");
}

/** @param {State} state */
export function troubleText({ trouble, view, isHost }) {
  if (trouble === "long_offline") return say(isHost ? "status.server_gone" : "status.long_offline");
  if (trouble !== "offline") return trouble && new Refusal({ code: trouble }).message;
  return say(view && mySeat(view) ? "status.reconnecting" : "status.offline");
}
