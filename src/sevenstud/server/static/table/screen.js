/** The table screen's life: views come in, the state changes, and commands go out. */
/** @import {Hint, Log, TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { alertTurn, allowNotifications, notificationsAreOn, soundIsOn } from "../shared/alert.js";
import { ask, command, latestOnly, Refusal, request, serverTime } from "../shared/api.js";
import { save } from "../shared/browser.js";
import { copyLink, toaster } from "../shared/dialogs.js";
import { follow } from "../shared/live.js";
import { onChangeElsewhere, recall, remember } from "../shared/memory.js";
import { createScreen } from "../shared/patch.js";
import { takeSeat, unansweredJoin } from "../shared/seating.js";
import { say } from "../shared/words.js";
import { layout } from "./layout.js";
import { finishedHands, withHands } from "./log.js";
import { stillApplies } from "./questions.js";
import { runOutStart, runOutStep } from "./run-out.js";
import { isAsked, isChoosing, streetOf } from "./state.js";

const FOR_HOST = [
  "start",
  "pause",
  "end",
  "add_bot",
  "remove",
  "show_dead",
  "hide_dead",
  "hints_on",
  "hints_off",
];
const TICK = 200; // ms

/** @param {string} table */
export function showTable(table) {
  const path = `/tables/${table}`;
  const seatToken = () => recall(`seat.${table}`);
  /** @type {State} */
  const initial = {
    table,
    isHost: Boolean(recall(`host.${table}`)),
    view: null,
    trouble: null,
    server: null,
    log: [],
    runOutStep: null,
    secondsLeft: null,
    dialog: null,
    hint: null,
    question: null,
    sent: 0,
    unanswered: 0,
    answeredTurn: null,
    returnsFocus: false,
    checkFold: null,
    amount: null,
    name: unansweredJoin(table) ?? recall("name") ?? "",
    joinRefusal: null,
    botKind: "rookie",
    sound: soundIsOn(),
    notifications: notificationsAreOn(),
    toast: null,
  };
  const screen = createScreen(initial, (state) => layout(state, actions));
  const tell = toaster(screen.update);
  const coach = latestOnly();
  let runOutBegan = 0;
  let loggedTo = 0; // The log lacks no hand up to this one.

  /** @param {Partial<State>} changes */
  function update(changes) {
    screen.update(changes);
    const { state } = screen;
    const what = isAsked(state) ? "move" : isChoosing(state) && "game";
    alertTurn(what ? `${what} ${state.view?.turn}` : null);
  }

  /** @param {TableView} view */
  function onView(view) {
    const { state } = screen;
    const { hand } = view;
    const isNewTurn = view.turn !== state.view?.turn;
    if (hand?.run_out && hand.run_out.started !== state.view?.hand?.run_out?.started) {
      runOutBegan = runOutStart(hand.run_out);
    }
    const inAdvance = view.options && state.checkFold === streetOf(view);
    const action = inAdvance && checkOrFold(view);
    if (view.settings.hints && state.view?.settings.hints === false) tell(say("hint.on"));
    const hintIsOver = isNewTurn || !view.options || !view.hints_allowed;
    if (hintIsOver) coach.hangUp();
    update({
      view,
      hint: hintIsOver ? null : state.hint,
      dialog: hintIsOver && state.dialog === "hint" ? null : state.dialog,
      trouble: null,
      ...clocks(view),
      log: hand?.over ? withHands(state.log, [hand]) : state.log,
      question: stillApplies(state.question, view, isNewTurn) ? state.question : null,
      // After a turn that was taken from him, an Enter may still be on its way.
      returnsFocus: state.returnsFocus && !(isAsked(state) && (isNewTurn || !view.options)),
      amount: isNewTurn ? null : state.amount,
      checkFold: inAdvance ? null : state.checkFold,
      answeredTurn: action ? view.turn : state.answeredTurn,
    });
    if (action) actions.move(action);
    fillLog(view);
  }

  /** @param {string} code */
  function onTrouble(code) {
    if (code === "bad_token") remember(`seat.${table}`, null);
    update({ trouble: code });
  }

  /** @param {TableView} view */
  function clocks({ hand, mix, settings }) {
    const deadline = hand?.deadline ?? mix?.deadline;
    const left = deadline && Math.min(settings.timer, deadline - serverTime());
    return {
      secondsLeft: typeof left === "number" ? Math.max(0, Math.ceil(left)) : null,
      runOutStep: hand?.run_out ? runOutStep(hand.run_out, runOutBegan) : null,
    };
  }

  function tick() {
    const { view, secondsLeft, runOutStep } = screen.state;
    const now = view && clocks(view);
    if (now && (now.secondsLeft !== secondsLeft || now.runOutStep !== runOutStep)) update(now);
  }

  /**
   * Fetch the hands that ended unseen: before a reload, or while the phone was locked.
   * @param {TableView} view
   */
  async function fillLog(view) {
    const [from, finished] = [loggedTo, finishedHands(view)];
    loggedTo = finished;
    if (finished <= from + (view.hand?.over ? 1 : 0)) return;
    try {
      /** @type {Log} */
      const { hands } = await ask(`${path}/log?first=${from + 1}`, { token: seatToken() });
      update({ log: withHands(hands, screen.state.log) });
    } catch {
      loggedTo = Math.min(loggedTo, from); // The next view tries again.
    }
  }

  /** @param {() => Promise<unknown>} work */
  async function whileSending(work) {
    update({ sent: screen.state.sent + 1, unanswered: screen.state.unanswered + 1 });
    try {
      await work();
    } finally {
      update({ unanswered: screen.state.unanswered - 1 });
    }
  }

  /** @type {Actions} */
  const actions = {
    update,
    async send(fields) {
      const token = FOR_HOST.includes(fields.type) ? recall(`host.${table}`) : seatToken();
      try {
        await whileSending(() => command(table, token, fields));
        return true;
      } catch (error) {
        tell(error);
        reconnect();
        return false;
      }
    },
    async move(action, to) {
      const turn = screen.state.view?.turn;
      update({ answeredTurn: turn, question: null, returnsFocus: isAsked(screen.state) });
      const isTaken = await actions.send({ type: "act", turn, action, to });
      if (!isTaken && screen.state.answeredTurn === turn) update({ answeredTurn: null });
    },
    async join() {
      const { name } = screen.state;
      try {
        await whileSending(() => takeSeat(table, name));
        remember("name", name);
        update({ joinRefusal: null });
        reconnect();
      } catch (error) {
        if (error instanceof Refusal && error.field) update({ joinRefusal: error });
        else tell(error);
      }
    },
    async open(dialog) {
      update({ dialog });
      if (dialog && !screen.state.server)
        await ask("/server").then((server) => update({ server }), tell);
    },
    async askForHint() {
      const { hint } = screen.state;
      const isKnown = hint && !(hint instanceof Error);
      update({ dialog: "hint", hint: isKnown ? hint : null });
      if (isKnown) return;
      /** @type {Hint | Error} */
      const answer = await coach.ask(`${path}/hint`, { token: seatToken() });
      if (answer instanceof Error) update({ hint: answer });
      else if (answer.turn === screen.state.view?.turn) update({ hint: answer });
      else update({ hint: new Refusal({ code: "stale_turn" }) });
    },
    async download() {
      try {
        // A plain link could not carry the token without putting it in the address.
        const details = { token: seatToken(), patience: 60000 };
        const file = await (await request(`${path}/hands.phhs`, details)).blob();
        if (file.size) save(file, `stud-${table.slice(0, 6)}.phhs`);
        else tell(say("menu.no_hands"));
      } catch (error) {
        tell(error);
      }
    },
    copy: (url) => copyLink(url).then(tell),
    setSound(sound) {
      remember("muted", sound ? null : "yes");
      update({ sound });
    },
    async setNotifications(wanted) {
      const notifications = await allowNotifications(wanted);
      update({ notifications });
      if (wanted && !notifications) tell(say("menu.notifications_refused"));
    },
  };

  const reconnect = follow(table, seatToken, onView, onTrouble);
  onChangeElsewhere(`seat.${table}`, reconnect); // Or this tab could take a second seat over it.
  setInterval(tick, TICK);
  if (unansweredJoin(table) !== null) actions.join();
}

/** @param {TableView} view */
function checkOrFold({ hand, options }) {
  if (hand?.stay_kind === "check") return "check";
  return options?.may_fold && "fold";
}
