/** The buttons for your turn. Every move on them comes from the server's options. */
/** @import {Attributes, Child} from "../shared/patch.js" */
/** @import {Options, TableView} from "../shared/types.js" */
/** @import {Sizes} from "./sizing.js" */
/** @import {State} from "./state.js" */

import { row } from "../shared/blocks.js";
import { form } from "../shared/controls.js";
import { arrowFor } from "../shared/keys.js";
import { el } from "../shared/patch.js";
import { moveName } from "../shared/poker-terms.js";
import { money, say, t } from "../shared/words.js";
import { sendMove } from "./actions.js";
import { chosenAmount, sizing } from "./sizing.js";
import { update } from "./state.js";
import { mySeat } from "./view-facts.js";

/** @type {(kind: string, label: Child, more: Attributes) => Child} */
const moveButton = (kind, label, more) =>
  el("button", { type: "button", class: kind, ...more }, el("span", {}, label));

/**
 * @param {TableView} view
 * @param {Options} options
 * @param {State} state
 */
export function moves(view, options, state) {
  const [least = 0, most = 0] = options.raise_to;
  if (view.settings.no_limit && most > least)
    return sizedRaise(view, options, state, { least, most });
  const raises = [...new Set(options.raise_to)].map((total, index) =>
    moveButton("raise", raiseLabel(view, total), {
      onclick: () => sendMove("raise", total),
      ...arrowFor(index ? "other_raise" : "raise"),
    }),
  );
  return moveGroup(view, options, null, raises);
}

/** @type {(view: TableView, options: Options, state: State, range: Sizes) => Child} */
function sizedRaise(view, options, state, { least, most }) {
  const unit = view.settings;
  const sizes = { least, ...view.hand?.presets, most };
  const chosen = chosenAmount(state.amount, sizes, unit);
  const range = t("size.range", { least: money(least, unit), most: money(most, unit) });
  // As the form's own button it is what Enter presses, so Enter too waits until it has been seen.
  const raise = moveButton("raise", chosen.fault ? range : raiseLabel(view, chosen.chips), {
    type: "submit",
    disabled: Boolean(chosen.fault),
    ...arrowFor("raise"),
  });
  const controls = sizing(chosen, sizes, unit, (amount) => update({ amount }));
  // Each turn has a box of its own, so the rest of an amount cannot run on into the next.
  const submit = () => chosen.fault || sendMove("raise", chosen.chips);
  return form(submit, { key: view.turn }, moveGroup(view, options, controls, raise));
}

/** @type {(view: TableView, options: Options, above: Child, raises: Child) => Child} */
function moveGroup(view, { may_fold, to_call }, above, raises) {
  const stay = view.hand?.stay_kind ?? "check";
  const fold = () => (stay === "check" ? update({ question: { kind: "fold" } }) : sendMove("fold"));
  const passive = [
    may_fold && moveButton("fold", t("move.fold"), { onclick: fold, ...arrowFor("fold") }),
    moveButton("stay", moveLabel(view, stay, to_call, to_call), {
      onclick: () => sendMove(stay),
      ...arrowFor("stay"),
    }),
  ];
  return el(
    "fieldset",
    { class: "moves", "aria-label": say("status.your_turn") },
    above,
    row(passive, raises),
  );
}

/** @type {(view: TableView, total: number) => Child} */
const raiseLabel = (view, total) =>
  moveLabel(view, view.hand?.raise_kind ?? "raise", total, total - (mySeat(view)?.bet ?? 0));

/** @type {(view: TableView, kind: string, amount: number, cost: number) => Child} */
function moveLabel(view, kind, amount, cost) {
  const costs = cost !== amount && t("move.costs", { amount: money(cost, view.settings) });
  const note = cost === (mySeat(view)?.stack ?? 0) ? t("move.all_in") : costs;
  return [moveName({ kind, amount }, view.settings), note && el("small", {}, note)];
}
