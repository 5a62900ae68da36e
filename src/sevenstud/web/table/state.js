/** The table screen's state. */
/** @import {Refusal} from "../shared/api.js" */
/** @import {AmountName} from "../shared/betting-limit.js" */
/** @import {RuleValues} from "../shared/house-rules.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {About, ChatLine, Code, Hand, Hint, Namesake, TableView} from "../shared/types.js" */
/** @import {Spoken} from "./narration.js" */
/** @import {Change} from "./news.js" */
/**
 * @typedef {typeof screen.state} State
 * @typedef {(view: TableView, state: State) => Child} Part of the screen, from the view on show
 * @typedef {{kind: "fold"} | {kind: "leave"} | {kind: "end"} | {kind: "remove" | "hand_over", player: number}} Question
 * @typedef {"menu" | "log" | "invite" | "big_screen" | "tournament" | "summary" | "settings" | "person" | "code"} DialogName
 * @typedef {Record<AmountName | "stack" | "timer" | "time_bank", string> & {rules: RuleValues}} TypedSettings
 */

import { Screen } from "../shared/screen.js";
import { unansweredJoin } from "../shared/seating.js";
import { SERVER } from "../shared/server.js";
import { soundIsOn, soundsWhenSilent } from "../shared/sound.js";
import { recall } from "../shared/storage.js";
import { BLANK_DRAFT } from "../shared/structure-draft.js";
import { notificationsAreOn } from "../shared/turn-alert.js";

export const table = location.pathname.split("/")[2] ?? "";
/** A big screen is a spectator, even in a browser that has a seat. */
const IS_BIG_SCREEN = location.pathname.endsWith("/screen");
export const seatToken = () => (IS_BIG_SCREEN ? null : recall(`seat.${table}`));
export const hostToken = () => recall(`host.${table}`) ?? seatToken();

export const screen = new Screen({
  view: /** @type {TableView | null} */ (null),
  isHost: false,
  /** The code of what keeps the view from being current. */
  trouble: /** @type {string | null} */ (null),
  /** Whether this device has lost its seat, and has none since. */
  wasCutOff: false,
  server: /** @type {About | null} */ (null),
  /** The address for friends when he last looked at the invitation. */
  linkGiven: recall(`link.${table}`),
  /** Finished hands, earliest first. */
  log: /** @type {Hand[]} */ ([]),
  /** The one of a tournament's tables that he has asked to see. */
  watch: Number(new URLSearchParams(location.search).get("watch")) || null,
  /** What he is being told, or is still to be. */
  changes: /** @type {Change[]} */ ([]),
  /** The latest that a screen reader has been given to say. */
  spoken: /** @type {Spoken[]} */ ([]),
  /** For a club's organiser. */
  namesakes: /** @type {Namesake[]} */ ([]),
  /** Whether he is following the table on a big screen, and whether he is holding his cards up. */
  showsOnlyMine: Date.now() < Number(recall("only-mine-until")),
  isPeeking: false,

  /** Which of an all-in's streets is on show. */
  runOutStep: /** @type {number | null} */ (null),
  /** Of the turn, or of its time bank. */
  secondsLeft: /** @type {number | null} */ (null),
  isOnBank: false,
  /** Seconds of a tournament's level or break. */
  levelLeft: /** @type {number | null} */ (null),

  /** The turn for which a move has been sent. */
  answeredTurn: /** @type {number | null} */ (null),
  /** The last turn in which a key of his did nothing. */
  typedInTurn: /** @type {number | null} */ (null),
  /** The hand and street for which that is ticked. */
  checkFold: /** @type {string | null} */ (null),
  /** A no-limit raise as typed, or null for the smallest. */
  amount: /** @type {string | null} */ (null),
  hint: /** @type {Hint | Error | null} */ (null),
  hintOpen: false,

  dialog: /** @type {DialogName | null} */ (null),
  /** Asked over the table, or over the menu. */
  question: /** @type {Question | null} */ (null),
  /** Whom the host has chosen, or null where the code is his own. */
  person: /** @type {number | null} */ (null),
  code: /** @type {Code | null} */ (null),
  typed: /** @type {TypedSettings | null} */ (null),
  draft: BLANK_DRAFT,
  isPlanning: false,
  refusal: /** @type {Refusal | null} */ (null),
  botKind: SERVER.defaults.bot,
  sound: soundIsOn(),
  soundWhenSilent: soundsWhenSilent(),
  notifications: notificationsAreOn(),

  /** As typed, to take a seat. */
  name: unansweredJoin(table) ?? recall("name") ?? "",
  joinRefusal: /** @type {Refusal | null} */ (null),

  /** More of the chat than a view holds. */
  lines: /** @type {ChatLine[]} */ ([]),
  chatOpen: false,
  chatMuted: Boolean(recall("chat-muted")),
  /** The number of the last line that he has seen. */
  chatRead: Number(recall(`read.${table}`)),
  chatText: "",
  /** How often he has opened the chat or sent a line. */
  chatUses: 0,
});
export const { update, tell, copyAndTell, whileBusy, workButton } = screen;

/** @param {State} state */
export const isAsked = ({ view, answeredTurn }) =>
  Boolean(view?.options) && answeredTurn !== view?.turn;

/**
 * This is part of every control's meaning. So a second tap finds nothing ready, whether it falls on
 * the same button, on the next one, or on what lay under a dialog.
 * @param {State} state
 */
export const lastPress = ({ jobs, dialog, question }) => [jobs, dialog, question];

/** @param {State} state */
export function isChoosing({ view, runOutStep }) {
  if (!view?.mix || view.you === null || runOutStep !== null) return false;
  return view.mix.chooser === view.you;
}

/** @param {State} state whether the table is waiting for his move, or for his choice of game */
export const isMyTurn = (state) => isAsked(state) || isChoosing(state);
