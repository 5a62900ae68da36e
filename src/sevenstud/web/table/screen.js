/** The table screen's life: views come in, the state changes, and commands go out. */
/** @import {Hint, Log, TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { alertTurn, allowNotifications, notificationsAreOn } from "../shared/alert.js";
import { ask, command, latestOnly, Refusal, request } from "../shared/api.js";
import { keepAwakeFor } from "../shared/awake.js";
import { save } from "../shared/browser.js";
import { copyLink, toaster } from "../shared/dialogs.js";
import { onIgnoredKey } from "../shared/keys.js";
import { follow } from "../shared/live.js";
import { onChangeElsewhere, recall, remember } from "../shared/memory.js";
import { createScreen } from "../shared/patch.js";
import { linkTable, profileToken, rememberName } from "../shared/profile.js";
import { takeSeat, unansweredJoin } from "../shared/seating.js";
import { setSound, setSoundWhenSilent, soundIsOn, soundsWhenSilent } from "../shared/sound.js";
import { NO_PLAN } from "../shared/structure-draft.js";
import { say } from "../shared/words.js";
import { chatActions, lastLineRead, withLines } from "./chat-actions.js";
import { companyActions } from "./company.js";
import { countdowns } from "./countdowns.js";
import { layout } from "./layout.js";
import { finishedHands, withHands } from "./log.js";
import { stillApplies } from "./questions.js";
import { runOutStart, runOutStep } from "./run-out.js";
import { isAsked, isChoosing, isRemoved, mySeat, streetOf } from "./state.js";

const FOR_HOST = [
  "start",
  "pause",
  "end",
  "add_bot",
  "remove",
  "let_back",
  "show_dead",
  "hide_dead",
  "hints_on",
  "hints_off",
  "lock",
  "unlock",
  "mute",
  "unmute",
  "hand_over",
  "end_break",
];
const TICK = 200; // ms
const ANNOUNCED_FOR = 12000; // ms in sight

/** @param {string} table */
export async function showTable(table) {
  const path = `/tables/${table}`;
  const seatToken = () => recall(`seat.${table}`);
  const hostToken = () => recall(`host.${table}`) ?? seatToken();
  // A seat that his profile has must be here before he is offered another.
  const isLinkedFirst = profileToken() && !seatToken();
  if (isLinkedFirst) await linkTable(table).catch(() => {});
  /** @type {State} */
  const initial = {
    table,
    isHost: Boolean(recall(`host.${table}`)),
    view: null,
    trouble: null,
    wasCutOff: false,
    server: null,
    log: [],
    runOutStep: null,
    secondsLeft: null,
    isOnBank: false,
    levelLeft: null,
    watch: null,
    dialog: null,
    person: null,
    code: null,
    typed: null,
    draft: NO_PLAN,
    isPlanning: false,
    refusal: null,
    announced: Number(recall(`announced.${table}`)),
    chatOpen: false,
    chatMuted: Boolean(recall("chat-muted")),
    chatRead: Number(recall(`read.${table}`)),
    chatText: "",
    chatUses: 0,
    lines: [],
    hint: null,
    question: null,
    sent: 0,
    unanswered: 0,
    answeredTurn: null,
    typedInTurn: null,
    checkFold: null,
    amount: null,
    name: unansweredJoin(table) ?? recall("name") ?? "",
    joinRefusal: null,
    botKind: "rookie",
    sound: soundIsOn(),
    soundWhenSilent: soundsWhenSilent(),
    notifications: notificationsAreOn(),
    toast: null,
  };
  const screen = createScreen(initial, (state) => layout(state, actions));
  const tell = toaster(screen.update);
  const coach = latestOnly();
  let runOutBegan = 0;
  let loggedTo = 0; // The log lacks no hand up to this one.
  let announcing = { number: 0, since: 0 };
  const watching = () => (screen.state.watch ? `?watch=${screen.state.watch}` : "");

  /** @param {Partial<State>} changes */
  function update(changes) {
    screen.update(changes);
    const { state } = screen;
    const read = lastLineRead(state);
    if (read > state.chatRead) {
      remember(`read.${table}`, String(read));
      screen.update({ chatRead: read });
    }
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
    if (state.view) tellOfChanges(state.view, view);
    if (view.host !== null) remember(`host.${table}`, null);
    const isHost =
      Boolean(recall(`host.${table}`)) || (view.you !== null && view.host === view.you);
    if (isHost && ownerTookOver(view) && !ownerTookOver(state.view)) link();
    const isOtherTable = view.tournament?.table !== state.view?.tournament?.table;
    if (isOtherTable) loggedTo = 0;
    const hintIsOver = isNewTurn || !view.options || !view.hints_allowed;
    if (hintIsOver) coach.hangUp();
    const dialogIsOver = (hintIsOver && state.dialog === "hint") || (state.isHost && !isHost);
    update({
      view,
      isHost,
      lines: withLines(state.lines, view.chat),
      hint: hintIsOver ? null : state.hint,
      dialog: dialogIsOver ? null : state.dialog,
      trouble: null,
      wasCutOff: state.wasCutOff && view.you === null,
      ...clocks(view),
      log: withHands(isOtherTable ? [] : state.log, hand?.over ? [hand] : []),
      question: stillApplies(state.question, view, isNewTurn) ? state.question : null,
      // Half an amount, cut off by a pause, must not be waiting on the button afterwards.
      amount: isNewTurn || !view.options ? null : state.amount,
      checkFold: inAdvance || state.checkFold !== streetOf(view) ? null : state.checkFold,
      answeredTurn: action ? view.turn : state.answeredTurn,
    });
    if (action) actions.move(action);
    keepAwakeFor(view);
    fillLog(view);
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
    if (!isAsked(state) || state.dialog || state.question) return;
    update({ typedInTurn: state.view?.turn });
  }

  /** @param {string} code */
  function onTrouble(code) {
    if (code === "bad_token") {
      remember(`seat.${table}`, null);
      update({ wasCutOff: true });
      link();
    }
    update({ trouble: code });
  }

  /** Bring this browser's tokens into line with its profile's. */
  async function link() {
    const hasChanged = await linkTable(table).catch((error) => {
      if (error instanceof Refusal && error.code === "bad_token") remember(`host.${table}`, null);
      return false;
    });
    const { view, isHost } = screen.state;
    const hosts = Boolean(recall(`host.${table}`));
    if (hasChanged || (view?.host === null && hosts !== isHost)) reconnect();
  }

  /** @param {TableView} view */
  function clocks(view) {
    const runOut = view.hand?.run_out;
    return { ...countdowns(view), runOutStep: runOut ? runOutStep(runOut, runOutBegan) : null };
  }

  function tick() {
    const { view, announced } = screen.state;
    if (!view) return;
    const now = clocks(view);
    const isStale = Object.entries(now).some(
      ([name, value]) => Reflect.get(screen.state, name) !== value,
    );
    if (isStale) update(now);
    const number = view.announcements.at(-1)?.number ?? 0;
    if (number !== announcing.number || document.hidden) announcing = { number, since: Date.now() };
    if (number > announced && Date.now() - announcing.since > ANNOUNCED_FOR) {
      remember(`announced.${table}`, String(number));
      update({ announced: number });
    }
  }

  /**
   * Fetch the hands that ended unseen: before a reload, or while the phone was locked.
   * @param {TableView} view
   */
  async function fillLog(view) {
    const [from, finished] = [loggedTo, finishedHands(view)];
    loggedTo = finished;
    if (finished <= from + (view.hand?.over ? 1 : 0)) return;
    const shown = view.tournament ? `&watch=${view.tournament.table}` : "";
    try {
      /** @type {Log} */
      const { hands } = await ask(`${path}/log?first=${from + 1}${shown}`, { token: seatToken() });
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

  const means = { screen, update, tell, hostToken, seatToken, whileSending };
  /** @type {Actions} */
  const actions = {
    ...chatActions(table, means),
    ...companyActions(table, means),
    update,
    async send(fields) {
      const token = FOR_HOST.includes(fields.type) ? hostToken() : seatToken();
      try {
        await whileSending(() => command(table, token, fields));
        return true;
      } catch (error) {
        tell(error);
        if (error instanceof Refusal && error.code === "bad_token") await link();
        reconnect();
        return false;
      }
    },
    async move(action, to) {
      if (!screen.state.view) return;
      const { turn } = screen.state.view;
      update({ answeredTurn: turn, question: null });
      const isTaken = await actions.send({ type: "act", turn, action, to });
      if (!isTaken && screen.state.answeredTurn === turn) update({ answeredTurn: null });
    },
    async join(wait) {
      const { name } = screen.state;
      try {
        await whileSending(() => takeSeat(table, name, wait));
        rememberName(name);
        update({ joinRefusal: null });
        reconnect();
      } catch (error) {
        if (error instanceof Refusal && error.field) update({ joinRefusal: error });
        else tell(error);
      }
    },
    watch(watch) {
      update({ watch, dialog: null });
      reconnect();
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
    copy: (text, done) => copyLink(text, done).then(tell),
    setSound(sound) {
      setSound(sound);
      update({ sound });
    },
    setSoundWhenSilent(soundWhenSilent) {
      setSoundWhenSilent(soundWhenSilent);
      update({ soundWhenSilent });
    },
    async setNotifications(wanted) {
      const notifications = await allowNotifications(wanted);
      update({ notifications });
      if (wanted && !notifications) tell(say("menu.notifications_refused"));
    },
  };

  const reconnect = follow(table, seatToken, onView, onTrouble, watching);
  if (!isLinkedFirst) link();
  onChangeElsewhere(`seat.${table}`, reconnect); // Or this tab could take a second seat over it.
  onIgnoredKey(tellOfKeys);
  setInterval(tick, TICK);
  if (unansweredJoin(table) !== null) actions.join();
}

/** @param {TableView | null} view */
const ownerTookOver = (view) => view?.announcements.at(-1)?.kind === "owner_hosts";

/** @param {TableView} view */
function checkOrFold({ hand, options }) {
  if (hand?.stay_kind === "check") return "check";
  return options?.may_fold && "fold";
}
