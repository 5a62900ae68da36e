/** Asking before what cannot be undone. A question is worded from the table as it stands now. */
/** @import {Attributes, Child} from "../shared/patch.js" */
/** @import {NewCommand} from "../shared/api.js" */
/** @import {TableView} from "../shared/types.js" */
/** @import {Actions, Question, State} from "./state.js" */
/**
 * @typedef {[label: string, answer: () => unknown, more?: Attributes]} Answer
 * @typedef {{title: string, text: string, name?: string, answers: Answer[]}} Wording
 */

import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { arrowFor } from "../shared/keys.js";
import { el } from "../shared/patch.js";
import { nameOf } from "../shared/terms.js";
import { t } from "../shared/words.js";
import { everyone } from "./state.js";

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
 * @param {Actions} actions
 * @param {{alert: Child, note: Child}} extras
 */
export function question(asked, view, state, actions, { alert, note }) {
  const { title, text, name, answers } = wording(asked, view, state, actions);
  // The answer that is likeliest meant comes first.
  const buttons = answers.map(([label, answer, more], place) =>
    button(t(label), answer, {
      key: `${text} ${label}`,
      class: !place && "primary",
      ...more,
    }),
  );
  const close = () => actions.update({ question: null });
  const meaning = [text, answers.length, view.hand?.number];
  return dialog(
    { title, close, meaning, alert },
    el("p", { role: "status" }, t(text, { name })),
    el("div", { class: "row" }, buttons),
    note,
  );
}

/**
 * @param {Question} asked
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 * @returns {Wording}
 */
function wording(asked, view, state, { move, send, update }) {
  const sending = (/** @type {NewCommand} */ command) => () => {
    update({ question: null });
    send(command);
  };
  if (asked.kind === "fold") {
    /** @type {Answer[]} */
    const answers = [
      ["move.check", () => move("check"), arrowFor("stay")],
      ["fold.anyway", () => move("fold"), arrowFor("fold")],
    ];
    return { title: "fold.title", text: "fold.free", answers };
  }
  if (asked.kind === "end") {
    // Without `now`, a hand that is dealt while this is on its way is played out.
    const gently = sending({ type: "end" });
    const { hand, status, last_hand } = state.view ?? view;
    const isUnderWay = view.tournament && status !== "waiting";
    // Another table may still be in a hand, unless a break's clock has started.
    const isAtRest = isUnderWay
      ? view.tournament?.on_break && view.tournament.deadline
      : !hand || hand.over;
    if (isAtRest) {
      return {
        title: "do.end",
        text: isUnderWay ? "end.in_break" : "end.question",
        answers: [["end.now", gently]],
      };
    }
    /** @type {Answer[]} */
    const answers = [["end.now", sending({ type: "end", now: true })]];
    if (status === "running" && !last_hand) answers.unshift(["end.after_hand", gently]);
    return { title: "do.end", text: isUnderWay ? "end.tournament" : "end.mid_hand", answers };
  }
  const player = playerIn(asked, view);
  const person = everyone(view).find((each) => each.player === player);
  const name = person && nameOf(person);
  const part = partOf(player, view, state);
  if (asked.kind === "leave") {
    const title = { entered: "do.withdraw", in_tournament: "do.step_away" }[part] ?? "do.leave";
    const leave = sending({ type: "leave" });
    /** @type {Answer[]} */
    const inTournament = [
      [title, sending({ type: "sit_out" })],
      ["do.leave_for_good", leave],
    ];
    const text = `leave.${part}`;
    return { title, text, answers: part === "in_tournament" ? inTournament : [[title, leave]] };
  }
  const title = `host.${asked.kind}`;
  const text = asked.kind === "remove" ? `remove.${part}` : "host.hand_over_question";
  return {
    title,
    text,
    name,
    answers: [[title, sending({ type: asked.kind, player: asked.player })]],
  };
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
