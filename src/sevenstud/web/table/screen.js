/** A player's screen: what each new view does to all that he has begun or asked for. */
/** @import {TableView} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { onIgnoredKey } from "../shared/keys.js";
import { reconnect } from "../shared/live.js";
import { linkTable, profileToken } from "../shared/profile.js";
import { unansweredJoin } from "../shared/seating.js";
import { onChangeElsewhere, recall, remember } from "../shared/storage.js";
import { alertTurn } from "../shared/turn-alert.js";
import { fitAboveTheKeyboard } from "../shared/visible-area.js";
import { keepAwakeFor } from "../shared/wake-lock.js";
import { sendMove, syncTokens } from "./actions.js";
import { fillChat, markChatRead, withLines } from "./chat.js";
import { followTable, followTheNews, taking, watchTheTunnel } from "./following.js";
import { dropHint } from "./hint.js";
import { join } from "./joining.js";
import { layout } from "./layout.js";
import { fillLog, logWith } from "./log.js";
import { narrate } from "./narration.js";
import { lookForNamesakes } from "./newcomers.js";
import { stillApplies } from "./questions.js";
import { isAsked, isChoosing, screen, seatToken, table, update } from "./state.js";
import { streetOf } from "./view-facts.js";

export async function showTable() {
  // A seat that his profile has must be here before he is offered another.
  const isLinkedFirst = profileToken() && !seatToken();
  if (isLinkedFirst) await linkTable(table).catch(() => {});
  update({ isHost: Boolean(recall(`host.${table}`)) });
  screen.show(layout, afterDrawing);
  followTable(onView, onTrouble);
  if (screen.state.isHost) watchTheTunnel();
  if (!isLinkedFirst) syncTokens();
  onChangeElsewhere(`seat.${table}`, reconnect); // Or this tab could take a second seat over it.
  onIgnoredKey(tellOfKeys);
  fitAboveTheKeyboard();
  if (unansweredJoin(table) !== null) join();
}

/** @param {State} state */
function afterDrawing(state) {
  markChatRead(state);
  followTheNews(state);
  narrate(state);
  const what = isAsked(state) ? "move" : isChoosing(state) && "game";
  alertTurn(what ? `${what} ${state.view?.turn}` : null);
}

/**
 * During a gap the server may have been restored from a backup, so nothing from before it is kept.
 * @type {(view: TableView, followsAGap: boolean) => void}
 */
function onView(view, followsAGap) {
  const { state } = screen;
  if (view.host !== null) remember(`host.${table}`, null);
  const isHost = Boolean(recall(`host.${table}`)) || (view.you !== null && view.host === view.you);
  if (isHost && ownerTookOver(view) && !ownerTookOver(state.view)) syncTokens();
  const action = view.options && state.checkFold === streetOf(view) && checkOrFold(view);
  update({
    ...taking(view),
    isHost,
    wasCutOff: state.wasCutOff && view.you === null,
    lines: withLines(followsAGap ? [] : state.lines, view.chat),
    log: logWith(view, state),
    ...endedBy(view, state),
    ...(state.isHost && !isHost && { dialog: null }),
    ...(action && { answeredTurn: view.turn }),
  });
  if (action) sendMove(action);
  keepAwakeFor(view);
  fillLog(view, followsAGap);
  if (followsAGap) fillChat();
  lookForNamesakes(view);
}

/**
 * Clear whatever he had begun or asked for that this view makes out of date.
 * @type {(view: TableView, state: State) => Partial<State>}
 */
function endedBy(view, state) {
  const isNewTurn = view.turn !== state.view?.turn;
  const isTurnOver = isNewTurn || !view.options;
  return {
    // A restored server comes to this turn's number again.
    ...(view.turn < (state.answeredTurn ?? 0) && { answeredTurn: null }),
    ...(view.status === "ended" &&
      state.view?.status !== "ended" &&
      state.dialog === "menu" && { dialog: null }),
    // Half an amount, cut off by a pause, must not be waiting on the button afterwards.
    ...(isTurnOver && { amount: null }),
    ...((isTurnOver || !view.hints_allowed) && dropHint()),
    ...((view.options || state.checkFold !== streetOf(view)) && { checkFold: null }),
    ...(!stillApplies(state.question, view, isNewTurn) && { question: null }),
  };
}

/** @param {TableView | null} view */
const ownerTookOver = (view) => view?.announcements.at(-1)?.kind === "owner_hosts";

/** @param {TableView} view */
function checkOrFold({ hand, options }) {
  if (hand?.stay_kind === "check") return "check";
  return options?.may_fold && "fold";
}

function tellOfKeys() {
  const { state } = screen;
  if (isAsked(state) && !state.dialog && !state.question) update({ typedInTurn: state.view?.turn });
}

/** @param {string} code */
function onTrouble(code) {
  if (code === "bad_token") {
    remember(`seat.${table}`, null);
    update({ wasCutOff: true });
    syncTokens();
  }
  update({ trouble: code });
}
