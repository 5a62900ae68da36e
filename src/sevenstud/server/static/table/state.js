/**
 * The table screen's state, and what its drawing may ask to have done.
 *
 * @import {About, Hint, Command, Hand, TableView} from "../shared/types.js"
 * @import {Refusal} from "../shared/api.js"
 *
 * @typedef {{kind: "fold" | "leave" | "end"} | {kind: "remove", player: number}} Question
 *
 * @typedef {object} State
 * @property {string} table
 * @property {boolean} isHost
 * @property {TableView | null} view
 * @property {string | null} trouble the code of what keeps the view from being current
 * @property {About | null} server
 * @property {Hand[]} log finished hands, earliest first
 * @property {number | null} runOutStep which of an all-in's streets is on show
 * @property {number | null} secondsLeft of the turn
 * @property {"menu" | "log" | "invite" | "hint" | null} dialog
 * @property {Hint | Error | null} hint for this turn, once he has asked and it has come
 * @property {Question | null} question asked over the table, or over the menu
 * @property {number} sent how many commands have been sent
 * @property {number} unanswered how many of them are still on their way
 * @property {number | null} answeredTurn the turn for which a move has been sent
 * @property {boolean} returnsFocus whether he ended his last turn himself, at the buttons
 * @property {string | null} checkFold the hand and street for which that is ticked
 * @property {string | null} amount a no-limit raise as typed, or null for the smallest
 * @property {string} name as typed, to take a seat
 * @property {Refusal | null} joinRefusal
 * @property {string} botKind
 * @property {boolean} sound
 * @property {boolean} notifications
 * @property {string | null} toast
 *
 * @typedef {object} Actions
 * @property {(changes: Partial<State>) => void} update
 * @property {(command: Omit<Command, "id">) => Promise<boolean>} send
 * @property {(action: Command["action"], to?: number) => void} move
 * @property {() => void} join
 * @property {(dialog: State["dialog"]) => void} open
 * @property {() => void} askForHint
 * @property {() => void} download
 * @property {(url: string) => void} copy
 * @property {(on: boolean) => void} setSound
 * @property {(on: boolean) => void} setNotifications
 */

/** @param {TableView} view */
export const mySeat = (view) => view.seats.find((seat) => seat.player === view.you);

/** @param {TableView} view */
export const streetOf = ({ hand }) => `${hand?.number}.${hand?.street}`;

/** @param {State} state */
export const isAsked = ({ view, answeredTurn }) =>
  Boolean(view?.options) && answeredTurn !== view?.turn;

/**
 * This is part of every control's meaning. So a second tap finds nothing ready, whether it falls on
 * the same button, on the next one, or on what lay under a dialog.
 * @param {State} state
 */
export const lastPress = ({ sent, dialog, question }) => [sent, dialog, question];

/** @param {State} state */
export const isChoosing = ({ view, runOutStep }) =>
  Boolean(view?.mix) &&
  view?.you !== null &&
  view?.mix?.chooser === view?.you &&
  runOutStep === null;
