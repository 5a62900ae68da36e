/** Asking before what cannot be undone. A question is worded from the table as it stands now. */
/** @import {NewCommand} from "../shared/api.js" */
/** @import {Attributes, Child} from "../shared/patch.js" */
/** @import {TableView} from "../shared/types.js" */
/** @import {Question, State} from "./state.js" */
/**
 * @typedef {[label: string, answer: () => unknown, more?: Attributes]} Reply
 * @typedef {{title: string, text: string, name?: string, answers: Reply[]}} Wording
 */

import { row } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { arrowFor } from "../shared/keys.js";
import { el } from "../shared/patch.js";
import { nameOf } from "../shared/poker-terms.js";
import { t } from "../shared/words.js";
import { send, sendMove } from "./actions.js";
import { update } from "./state.js";
import { everyone } from "./view-facts.js";

/**
 * @param {Question | null} asked
 * @param {TableView} view
 * @param {boolean} isNewTurn
 */
export function stillApplies(asked, view, isNewTurn) {
  if (!asked || view.status === "ended") return false;
  if (asked.kind === "fold") return Boolean(view.options) && !isNewTurn;
  if (asked.kind === "end") return true;
  return everyone(view).some(({ player }) => player === playerIn(asked, view));
}

/**
 * @param {Question} asked
 * @param {TableView} view as it is on show
 * @param {State} state
 * @param {Child} alert
 */
export function question(asked, view, state, alert) {
  const { title, text, name, answers } = wording(asked, view, state);
  // The answer that is likeliest meant comes first.
  const buttons = answers.map(([label, answer, more], place) =>
    button(t(label), answer, {
      key: `${text} ${label}`,
      class: !place && "primary",
      ...more,
    }),
  );
  const close = () => update({ question: null });
  const meaning = [text, answers.length, view.hand?.number];
  return dialog(
    { title, close, meaning, alert },
    el("p", { role: "status" }, t(text, { name })),
    row(buttons),
  );
}

/** @param {NewCommand} command */
const sending = (command) => () => {
  update({ question: null });
  send(command);
};

/** @type {(asked: Question, view: TableView, state: State) => Wording} */
function wording(asked, view, state) {
  if (asked.kind === "fold") return beforeAFreeFold();
  if (asked.kind === "end") return beforeEnding(view, state);
  const part = partOf(playerIn(asked, view), view, state);
  if (asked.kind === "leave") return beforeLeaving(part);
  const { kind: type, player } = asked;
  const person = everyone(view).find((each) => each.player === player);
  const title = `host.${type}`;
  const text = type === "remove" ? `remove.${part}` : "host.hand_over_question";
  return {
    title,
    text,
    name: person && nameOf(person),
    answers: [[title, sending({ type, player })]],
  };
}

/** @returns {Wording} */
const beforeAFreeFold = () => ({
  title: "fold.title",
  text: "fold.free",
  answers: [
    ["move.check", () => sendMove("check"), arrowFor("stay")],
    ["fold.anyway", () => sendMove("fold"), arrowFor("fold")],
  ],
});

/** @type {(view: TableView, state: State) => Wording} */
function beforeEnding(view, state) {
  const title = "do.end";
  // Without `now`, a hand that is dealt while this is on its way is played out.
  const gently = sending({ type: "end" });
  const { hand, status, last_hand } = state.view ?? view;
  const isUnderWay = view.tournament && status !== "waiting";
  // Another table may still be in a hand, unless a break's clock has started.
  const isAtRest = isUnderWay
    ? view.tournament?.on_break && view.tournament.deadline
    : !hand || hand.over;
  if (isAtRest)
    return {
      title,
      text: isUnderWay ? "end.in_break" : "end.question",
      answers: [["end.now", gently]],
    };
  /** @type {Reply[]} */
  const answers = [["end.now", sending({ type: "end", now: true })]];
  if (status === "running" && !last_hand) answers.unshift(["end.after_hand", gently]);
  return { title, text: isUnderWay ? "end.tournament" : "end.mid_hand", answers };
}

/** @type {(part: string) => Wording} */
function beforeLeaving(part) {
  const title = { entered: "do.withdraw", in_tournament: "do.step_away" }[part] ?? "do.leave";
  const leave = sending({ type: "leave" });
  /** @type {Reply[]} */
  const inTournament = [
    [title, sending({ type: "sit_out" })],
    ["do.leave_for_good", leave],
  ];
  const answers = part === "in_tournament" ? inTournament : [/** @type {Reply} */ ([title, leave])];
  return { title, text: `leave.${part}`, answers };
}

/**
 * @param {Question} asked
 * @param {TableView} view
 */
const playerIn = (asked, view) => ("player" in asked ? asked.player : view.you);

/**
 * @param {number | null} player
 * @param {TableView} view
 * @param {State} state
 * @returns {string}
 */
function partOf(player, { hand, seats, tournament, status }, { runOutStep }) {
  if (tournament) return status === "waiting" ? "entered" : "in_tournament";
  const seat = seats.find((each) => each.player === player);
  if (!hand || hand.over || !seat?.cards.length || seat.folded) return "idle";
  if (seat.all_in) return "all_in";
  return runOutStep === null ? "in_hand" : "running_out";
}
