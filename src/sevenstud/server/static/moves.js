/** The buttons for your turn. Every move on them comes from the server's options. */
/** @import {Options, Send, TableView, Unit} from "./types.js" */

import { confirm } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { money, moveName, say, t } from "./words.js";

/** @param {Options} options */
export const stayKind = (options) =>
  options.must_open ? "bring_in" : options.to_call ? "call" : "check";

/**
 * @param {TableView} view
 * @param {Options} options
 * @param {Send} send
 */
export function moveButtons(view, options, send) {
  const unit = view.settings;
  const me = view.seats.find((seat) => seat.player === view.you);
  const [stack, bet] = [me?.stack ?? 0, me?.bet ?? 0];
  const box = el("fieldset", { class: "moves", "aria-label": say("status.your_turn") });

  /** @type {(action: string, to?: number) => Promise<void>} */
  const act = async (action, to) => {
    box.disabled = true;
    box.disabled = await send("act", { turn: view.turn, action, to });
  };
  /** @type {(label: Node, cost: number, showCost?: boolean) => Node[]} */
  const withCost = (label, cost, showCost) => {
    const note =
      cost === stack
        ? t("move.all_in")
        : showCost && t("move.costs", { amount: money(cost, unit) });
    return [label, ...(note ? [el("small", {}, note)] : [])];
  };
  /** @type {(kind: string, key: string, onclick: () => unknown, label: Node[]) => HTMLButtonElement} */
  const move = (kind, key, onclick, label) =>
    el(
      "button",
      { type: "button", class: kind, "aria-keyshortcuts": key, onclick },
      el("span", {}, ...label),
    );
  const raiseLabel = (/** @type {number} */ amount) =>
    withCost(
      moveName({ kind: view.hand?.raise_kind ?? "raise", amount }, unit),
      amount - bet,
      bet > 0,
    );

  const kind = stayKind(options);
  const fold = () => {
    if (kind !== "check") return act("fold");
    const question = confirm(
      "fold.title",
      t("fold.free"),
      [t("move.check"), () => act("check")],
      [t("fold.anyway"), () => act("fold")],
    );
    question.classList.add("this-turn");
  };
  const row = el("div", { class: "row" });
  if (options.may_fold) row.append(move("fold", "F", fold, [t("move.fold")]));
  const stay = moveName({ kind, amount: options.to_call }, unit);
  row.append(move("stay", "C", () => act(kind), withCost(stay, options.to_call)));

  const [least = 0, most = 0] = options.raise_to;
  if (unit.no_limit && most > least) {
    let total = least;
    const raise = move("raise", "R", () => act("raise", total), raiseLabel(least));
    const presets = { least, ...view.hand?.presets, most };
    const choose = (/** @type {number | null} */ chips) => {
      raise.disabled = chips === null;
      total = chips ?? total;
      const range = { least: money(least, unit), most: money(most, unit) };
      fill(
        raise,
        el("span", {}, ...(chips === null ? [t("size.range", range)] : raiseLabel(total))),
      );
    };
    box.append(...sizing(presets, unit, choose, () => raise.click()));
    row.append(raise);
  } else {
    for (const [index, total] of [...new Set(options.raise_to)].entries()) {
      row.append(move("raise", index ? "B" : "R", () => act("raise", total), raiseLabel(total)));
    }
  }
  box.append(row);
  return box;
}

/**
 * The slider, number box and presets of no limit.
 * @param {{least: number, most: number}} presets
 * @param {Unit} unit
 * @param {(chips: number | null) => void} onChange called with null while the box is not legal
 * @param {() => void} onEnter
 */
function sizing(presets, unit, onChange, onEnter) {
  const { least, most } = presets;
  const scale = 10 ** unit.decimals;
  const label = say("size.amount");
  const step = { min: least / scale, max: most / scale, step: 1 / scale };
  const number = el("input", {
    type: "number",
    inputmode: "decimal",
    dir: "ltr",
    "aria-label": label,
    ...step,
  });
  // Most bets are small, so the slider moves through them slowly.
  const slider = el("input", { type: "range", max: 1, step: 0.01, "aria-label": label });

  /** @type {(chips: number, source?: HTMLElement) => void} */
  const set = (chips, source) => {
    if (source !== number) number.value = (chips / scale).toFixed(unit.decimals);
    if (source !== slider) slider.valueAsNumber = Math.sqrt((chips - least) / (most - least));
    slider.ariaValueText = number.value;
    onChange(chips);
  };
  slider.oninput = () =>
    set(least + Math.round((most - least) * slider.valueAsNumber ** 2), slider);
  number.oninput = () => {
    if (number.value && number.validity.valid)
      set(Math.round(number.valueAsNumber * scale), number);
    else onChange(null);
  };
  number.onfocus = () => number.select();
  number.onkeydown = (event) => {
    if (event.key === "Enter") onEnter();
  };
  set(least);
  const buttons = Object.entries(presets).map(([name, chips]) =>
    button(t(`size.${name}`), () => set(chips)),
  );
  return [
    el("div", { class: "sizing" }, el("div", { class: "presets" }, ...buttons), slider, number),
  ];
}

/** @param {KeyboardEvent} event */
export function pressShortcut(event) {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  const isHeld = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  if (isTyping || isHeld || document.querySelector("dialog[open]")) return;
  // On a Hebrew keyboard the same keys work by their place.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.match(/^Key(\w)$/)?.[1];
  const target = document.querySelector(`[aria-keyshortcuts="${letter?.toUpperCase()}"]`);
  if (target instanceof HTMLElement && target.matches(":enabled")) {
    event.preventDefault();
    target.click();
  }
}
