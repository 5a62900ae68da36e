/** The table screen's life: views come in, clocks run, and the state follows. */
/** @import {TableView} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { onIgnoredKey } from "../shared/keys.js";
import { follow, reconnect } from "../shared/live.js";
import { linkTable, profileToken } from "../shared/profile.js";
import { unansweredJoin } from "../shared/seating.js";
import { onChangeElsewhere, recall, remember } from "../shared/storage.js";
import { alertTurn } from "../shared/turn-alert.js";
import { keepAwakeFor } from "../shared/wake-lock.js";
import { say } from "../shared/words.js";
import { sendMove, syncTokens } from "./actions.js";
import { markChatRead, withLines } from "./chat.js";
import { countdowns } from "./countdowns.js";
import { dropHint } from "./hint.js";
import { join } from "./joining.js";
import { layout } from "./layout.js";
import { fillLog, logWith } from "./log.js";
import { stillApplies } from "./questions.js";
import { runOutStart, runOutStep } from "./run-out.js";
import { isAsked, isChoosing, screen, seatToken, table, tell, update } from "./state.js";
import { isRemoved, mySeat, streetOf } from "./view-facts.js";

const TICK = 200; // ms
const ANNOUNCED_FOR = 12000; // ms in sight

let runOutBegan = 0;
let announcing = { number: 0, since: 0 };

export async function showTable() {
  // A seat that his profile has must be here before he is offered another.
  const isLinkedFirst = profileToken() && !seatToken();
  if (isLinkedFirst) await linkTable(table).catch(() => {});
  update({ isHost: Boolean(recall(`host.${table}`)) });
  screen.show(layout, afterDrawing);
  const query = () => (screen.state.watch ? `?watch=${screen.state.watch}` : "");
  follow({ table, onView, onTrouble, query });
  if (!isLinkedFirst) syncTokens();
  onChangeElsewhere(`seat.${table}`, reconnect); // Or this tab could take a second seat over it.
  onIgnoredKey(tellOfKeys);
  setInterval(tick, TICK);
  if (unansweredJoin(table) !== null) join();
}

/** @param {State} state */
function afterDrawing(state) {
  markChatRead(state);
  const what = isAsked(state) ? "move" : isChoosing(state) && "game";
  alertTurn(what ? `${what} ${state.view?.turn}` : null);
}

/** @param {TableView} view */
function onView(view) {
  const { state } = screen;
  const runOut = view.hand?.run_out;
  if (runOut && runOut.started !== state.view?.hand?.run_out?.started)
    runOutBegan = runOutStart(runOut);
  if (state.view) tellOfChanges(state.view, view);
  if (view.host !== null) remember(`host.${table}`, null);
  const isHost = Boolean(recall(`host.${table}`)) || (view.you !== null && view.host === view.you);
  if (isHost && ownerTookOver(view) && !ownerTookOver(state.view)) syncTokens();
  const action = view.options && state.checkFold === streetOf(view) && checkOrFold(view);
  update({
    view,
    isHost,
    trouble: null,
    wasCutOff: state.wasCutOff && view.you === null,
    lines: withLines(state.lines, view.chat),
    log: logWith(view, state),
    ...clocks(view),
    ...endedBy(view, state),
    ...(state.isHost && !isHost && { dialog: null }),
    ...(action && { answeredTurn: view.turn }),
  });
  if (action) sendMove(action);
  keepAwakeFor(view);
  fillLog(view);
}

/**
 * Clear whatever he had begun or asked for that this view makes out of date.
 * @type {(view: TableView, state: State) => Partial<State>}
 */
function endedBy(view, state) {
  const isNewTurn = view.turn !== state.view?.turn;
  const isTurnOver = isNewTurn || !view.options;
  return {
    // Half an amount, cut off by a pause, must not be waiting on the button afterwards.
    ...(isTurnOver && { amount: null }),
    ...((isTurnOver || !view.hints_allowed) && dropHint(state)),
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

/** @type {(before: TableView, view: TableView) => void} */
function tellOfChanges(before, view) {
  if (view.settings.hints && !before.settings.hints) tell(say("hint.on"));
  const wasWaiting = before.waiting.some(({ player }) => player === view.you);
  if (wasWaiting && mySeat(view)) tell(say("status.seated"));
  if (isRemoved(before) && before.you === view.you && !isRemoved(view))
    tell(say("status.let_back"));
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

/** @param {TableView} view */
function clocks(view) {
  const runOut = view.hand?.run_out;
  return { ...countdowns(view), runOutStep: runOut ? runOutStep(runOut, runOutBegan) : null };
}

function tick() {
  const { state } = screen;
  if (!state.view) return;
  const now = clocks(state.view);
  if (Object.entries(now).some(([name, value]) => Reflect.get(state, name) !== value)) update(now);
  const number = state.view.announcements.at(-1)?.number ?? 0;
  if (number !== announcing.number || document.hidden) announcing = { number, since: Date.now() };
  if (number > state.announced && Date.now() - announcing.since > ANNOUNCED_FOR) {
    remember(`announced.${table}`, String(number));
    update({ announced: number });
  }
}
