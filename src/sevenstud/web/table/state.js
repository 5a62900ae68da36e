/**
 * The table screen's state, and what its drawing may ask to have done.
 *
 * @import {NewCommand} from "../shared/api.js"
 * @import {About, Act, Changes, ChatLine, Code, Hint, Hand, TableView} from "../shared/types.js"
 * @import {Draft} from "../shared/structure-draft.js"
 * @import {Screen} from "../shared/patch.js"
 * @import {Refusal} from "../shared/api.js"
 *
 * @typedef {{kind: "fold"} | {kind: "leave"} | {kind: "end"} | {kind: "remove" | "hand_over", player: number}} Question
 * @typedef {Record<"stakes" | "ante" | "bring_in" | "stack" | "timer" | "time_bank", string> & {muck: boolean}} TypedSettings
 *
 * @typedef {object} State
 * @property {string} table
 * @property {boolean} isHost
 * @property {TableView | null} view
 * @property {string | null} trouble the code of what keeps the view from being current
 * @property {boolean} wasCutOff whether this device has lost its seat, and has none since
 * @property {About | null} server
 * @property {Hand[]} log finished hands, earliest first
 * @property {number | null} runOutStep which of an all-in's streets is on show
 * @property {number | null} secondsLeft of the turn
 * @property {boolean} isOnBank whether those seconds are from a time bank
 * @property {number | null} levelLeft seconds of a tournament's level or break
 * @property {number | null} watch the table that he has asked to see
 * @property {"menu" | "log" | "invite" | "hint" | "tournament" | "summary" | "settings" | "person" | "code" | null} dialog
 * @property {number | null} person whom the host has chosen, or null where the code is his own
 * @property {Code | null} code
 * @property {TypedSettings | null} typed
 * @property {Draft} draft
 * @property {boolean} isPlanning
 * @property {Refusal | null} refusal of the typed settings
 * @property {number} announced the number of the last announcement that has had its time
 * @property {boolean} chatOpen
 * @property {boolean} chatMuted
 * @property {number} chatRead the number of the last line that he has seen
 * @property {string} chatText
 * @property {number} chatUses how often he has opened the chat or sent a line
 * @property {ChatLine[]} lines more of the chat than a view holds
 * @property {Hint | Error | null} hint for this turn, once he has asked and it has come
 * @property {Question | null} question asked over the table, or over the menu
 * @property {number} sent how many commands have been sent
 * @property {number} unanswered how many of them are still on their way
 * @property {number | null} answeredTurn the turn for which a move has been sent
 * @property {number | null} typedInTurn the last one in which a key of his did nothing
 * @property {string | null} checkFold the hand and street for which that is ticked
 * @property {string | null} amount a no-limit raise as typed, or null for the smallest
 * @property {string} name as typed, to take a seat
 * @property {Refusal | null} joinRefusal
 * @property {string} botKind
 * @property {boolean} sound
 * @property {boolean} soundWhenSilent
 * @property {boolean} notifications
 * @property {string | null} toast
 *
 * @typedef {object} Actions
 * @property {(changes: Partial<State>) => void} update
 * @property {(command: NewCommand) => Promise<boolean>} send
 * @property {(action: Act["action"], to?: number) => void} move
 * @property {(wait?: boolean) => void} join
 * @property {(table: number) => void} watch
 * @property {() => void} openAgain
 * @property {() => void} joinNextGame
 * @property {() => void} bringToDevice
 * @property {(player: number) => void} giveBack
 * @property {() => void} openSettings
 * @property {(changes: Partial<Draft>, replans?: boolean) => void} changeDraft
 * @property {(changes: Changes) => void} changeSettings
 * @property {(isOpen: boolean) => void} openChat
 * @property {(isMuted: boolean) => void} muteChat
 * @property {(text: string, phrase?: ChatLine["phrase"]) => void} say
 * @property {(dialog: State["dialog"]) => void} open
 * @property {() => void} askForHint
 * @property {() => void} download
 * @property {(text: string, done?: string) => void} copy
 * @property {(on: boolean) => void} setSound
 * @property {(on: boolean) => void} setSoundWhenSilent
 * @property {(on: boolean) => void} setNotifications
 *
 * What the screen lends to the actions that are kept in other files.
 * @typedef {object} Means
 * @property {Screen<State>} screen
 * @property {Actions["update"]} update
 * @property {(news: unknown) => void} tell
 * @property {() => string | null} hostToken
 * @property {() => string | null} seatToken
 * @property {(work: () => Promise<unknown>) => Promise<void>} whileSending
 */

const MOST_ENTRANTS = 64;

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
export const hasCompany = (view) =>
  everyone(view).some(({ player, bot }) => !bot && player !== view.you);

/** @param {TableView} view */
export const hasRoom = ({ tournament, seats, settings }) =>
  tournament
    ? tournament.takes_entries && tournament.entrants.length < MOST_ENTRANTS
    : seats.length < settings.seats;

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
export function isChoosing({ view, runOutStep }) {
  if (!view?.mix || view.you === null || runOutStep !== null) return false;
  return view.mix.chooser === view.you;
}

/** @param {State} state whether the table is waiting for his move, or for his choice of game */
export const isMyTurn = (state) => isAsked(state) || isChoosing(state);
