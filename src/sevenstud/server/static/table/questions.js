/** Asking before what cannot be undone. A question is worded from the table as it stands now. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Command, TableSeat, TableView} from "../shared/types.js" */
/** @import {Actions, Question, State} from "./state.js" */
/**
 * @typedef {[label: string, answer: () => unknown]} Answer
 * @typedef {{title: string, text: string, name?: string, answers: Answer[]}} Wording
 */

import { button } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { el } from "../shared/patch.js";
import { nameOf } from "../shared/terms.js";
import { t } from "../shared/words.js";

/**
 * @param {Question | null} asked
 * @param {TableView} view
 * @param {boolean} isNewTurn
 */
export function stillApplies(asked, view, isNewTurn) {
  if (!asked || view.status === "ended") return false;
  if (asked.kind === "fold") return Boolean(view.options) && !isNewTurn;
  if (asked.kind === "end") return true;
  return seatOf(asked, view)?.leaving === false;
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
  const buttons = answers.map(([label, answer], place) =>
    button(t(label), answer, {
      key: `${text} ${label}`,
      class: !place && "primary",
      autofocus: !place,
      "data-first": !place,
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
  const sending = (/** @type {Omit<Command, "id">} */ command) => () => {
    update({ question: null });
    send(command);
  };
  if (asked.kind === "fold") {
    /** @type {Answer[]} */
    const answers = [
      ["move.check", () => move("check")],
      ["fold.anyway", () => move("fold")],
    ];
    return { title: "fold.title", text: "fold.free", answers };
  }
  if (asked.kind === "end") {
    // Without `now`, a hand that is dealt while this is on its way is played out.
    const gently = sending({ type: "end" });
    const { hand, status, last_hand } = state.view ?? view;
    if (!hand || hand.over) {
      return { title: "do.end", text: "end.question", answers: [["end.now", gently]] };
    }
    /** @type {Answer[]} */
    const answers = [["end.now", sending({ type: "end", now: true })]];
    if (status === "running" && !last_hand) answers.unshift(["end.after_hand", gently]);
    return { title: "do.end", text: "end.mid_hand", answers };
  }
  const seat = seatOf(asked, view);
  const part = seat ? partInHand(seat, view, state) : "idle";
  if (asked.kind === "remove") {
    const remove = sending({ type: "remove", player: asked.player });
    const name = seat && nameOf(seat);
    return {
      title: "host.remove",
      text: `remove.${part}`,
      name,
      answers: [["host.remove", remove]],
    };
  }
  const leave = sending({ type: "leave" });
  return { title: "do.leave", text: `leave.${part}`, answers: [["do.leave", leave]] };
}

/**
 * @param {Question} asked
 * @param {TableView} view
 */
function seatOf(asked, view) {
  const player = asked.kind === "remove" ? asked.player : view.you;
  return view.seats.find((seat) => seat.player === player);
}

/**
 * @param {TableSeat} seat
 * @param {TableView} view
 * @param {State} state
 */
function partInHand(seat, { hand }, { runOutStep }) {
  if (!hand || hand.over || !seat.cards.length || seat.folded) return "idle";
  if (seat.all_in) return "all_in";
  return runOutStep === null ? "in_hand" : "running_out";
}
