/** The buttons for your turn. Every move on them comes from the server's options. */
/** @import {Attributes, Child} from "../shared/patch.js" */
/** @import {Options, TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { form } from "../shared/controls.js";
import { arrowFor } from "../shared/keys.js";
import { el } from "../shared/patch.js";
import { moveName } from "../shared/terms.js";
import { money, say, t } from "../shared/words.js";
import { chosenAmount, sizing } from "./sizing.js";
import { mySeat } from "./state.js";

/** @type {(kind: string, label: Child, more: Attributes) => Child} */
const moveButton = (kind, label, more) =>
  el("button", { type: "button", class: kind, ...more }, el("span", {}, label));

/**
 * @param {TableView} view
 * @param {Options} options
 * @param {State} state
 * @param {Actions} actions
 */
export function moves(view, options, state, { move, update }) {
  const { settings: unit, hand } = view;
  const { stack = 0, bet = 0 } = mySeat(view) ?? {};
  const stay = hand?.stay_kind ?? "check";

  /** @type {(kind: string, amount: number, cost: number) => Child} */
  const label = (kind, amount, cost) => {
    const costs = cost !== amount && t("move.costs", { amount: money(cost, unit) });
    const note = cost === stack ? t("move.all_in") : costs;
    return [moveName({ kind, amount }, unit), note && el("small", {}, note)];
  };
  const raiseLabel = (/** @type {number} */ total) =>
    label(hand?.raise_kind ?? "raise", total, total - bet);
  const fold = () => (stay === "check" ? update({ question: { kind: "fold" } }) : move("fold"));
  const passive = [
    options.may_fold && moveButton("fold", t("move.fold"), { onclick: fold, ...arrowFor("fold") }),
    moveButton("stay", label(stay, options.to_call, options.to_call), {
      onclick: () => move(stay),
      ...arrowFor("stay"),
    }),
  ];
  /** @type {(above: Child, raises: Child) => Child} */
  const group = (above, raises) =>
    el(
      "fieldset",
      { class: "moves", "aria-label": say("status.your_turn") },
      above,
      el("div", { class: "row" }, passive, raises),
    );

  const [least = 0, most = 0] = options.raise_to;
  if (!unit.no_limit || most <= least) {
    const raises = [...new Set(options.raise_to)].map((total, index) =>
      moveButton("raise", raiseLabel(total), {
        onclick: () => move("raise", total),
        ...arrowFor(index ? "other_raise" : "raise"),
      }),
    );
    return group(null, raises);
  }
  const sizes = { least, ...hand?.presets, most };
  const chosen = chosenAmount(state.amount, sizes, unit);
  const range = t("size.range", { least: money(least, unit), most: money(most, unit) });
  // As the form's own button it is what Enter presses, so Enter too waits until it is steady.
  const raise = moveButton("raise", chosen.fault ? range : raiseLabel(chosen.chips), {
    type: "submit",
    disabled: Boolean(chosen.fault),
    ...arrowFor("raise"),
  });
  const controls = sizing(chosen, sizes, unit, (amount) => update({ amount }));
  // Each turn has a box of its own, so the rest of an amount cannot run on into the next.
  const submit = () => chosen.fault || move("raise", chosen.chips);
  return form(submit, { key: view.turn }, group(controls, raise));
}
