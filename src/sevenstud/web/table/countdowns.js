/** The whole seconds that are left of a turn, and of a tournament's level. */
/** @import {Clock} from "../shared/felt.js" */
/** @import {TableView} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { serverTime } from "../shared/server.js";

/** @param {number} seconds */
const whole = (seconds) => Math.max(0, Math.ceil(seconds));

/** @param {TableView} view */
export function countdowns({ hand, mix, settings, seats, tournament }) {
  const deadline = hand?.deadline ?? mix?.deadline;
  const left = deadline ? Math.min(settings.timer, deadline - serverTime()) : null;
  const bank = seats.find((seat) => seat.player === hand?.to_act)?.time_bank ?? 0;
  const isOnBank = left !== null && left <= 0 && bank > 0;
  const level = tournament?.deadline
    ? tournament.deadline - serverTime()
    : tournament?.seconds_left;
  return {
    secondsLeft: left === null ? null : whole(isOnBank ? left + bank : left),
    isOnBank,
    levelLeft: typeof level === "number" ? whole(level) : null,
  };
}

/** @type {(view: TableView, state: State) => Clock | null} */
export function clockOf({ seats, hand, settings }, { secondsLeft: left, isOnBank }) {
  const bank = isOnBank && seats.find((seat) => seat.player === hand?.to_act)?.time_bank;
  return left === null ? null : { left, allowed: bank || settings.timer, isBank: isOnBank };
}
