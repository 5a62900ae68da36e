/** The settings of a new table. The server judges them, and its refusal is shown at its field. */
/** @import {Attributes, Child} from "../shared/patch.js" */
/** @import {NewTable} from "../shared/types.js" */
/** @import {State} from "./home.js" */
/** @typedef {typeof UNTOUCHED} Typed */

import { checkbox, field, form, select, textBox } from "../shared/controls.js";
import { GAME_CHOICES, gameSettings, isMix, VARIANTS } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { NAME_BOX } from "../shared/seating.js";
import { gameName } from "../shared/terms.js";
import { say, seconds, t } from "../shared/words.js";

export const UNTOUCHED = {
  name: "",
  game: "high",
  mix: VARIANTS,
  limit: "fixed",
  stakes: "20/40",
  stack: "",
  seats: "8",
  timer: "30",
  ante: "",
  bring_in: "",
  cap: "4",
  open_pair: false,
  board_tie: false,
};
const NO_LIMIT_ANTE = "5"; // what the server takes when none is given

/**
 * @param {State} state
 * @param {(changes: Partial<Typed>) => void} change
 * @param {() => void} submit
 */
export function hostForm({ typed, refusal, tries, isBusy }, change, submit) {
  const isFixed = typed.limit === "fixed";
  /** @type {(name: "name" | "stakes" | "stack" | "ante" | "bring_in", more?: Attributes) => Child} */
  const box = (name, more) => {
    const isRefused = refusal?.field === name;
    const input = textBox(typed[name], (value) => change({ [name]: value }), {
      name,
      dir: "ltr",
      placeholder: say("form.usual"),
      autocomplete: "off",
      "aria-invalid": isRefused && "true",
      "aria-describedby": isRefused && "refusal",
      focus: isRefused && tries,
      ...more,
    });
    return [field(t(`form.${name}`), input), why(name)];
  };
  /** @type {(name: string) => Child} */
  const why = (name) => {
    const words = t("form.refused", { field: t(`form.${name}`), cause: refusal?.message });
    return (
      refusal?.field === name && el("p", { id: "refusal", class: "warning", role: "alert" }, words)
    );
  };
  const games = VARIANTS.map((variant) =>
    checkbox(gameName(variant), typed.mix.includes(variant), (on) =>
      change({
        mix: VARIANTS.filter((each) => (each === variant ? on : typed.mix.includes(each))),
      }),
    ),
  );
  /** @type {(name: "game" | "limit" | "seats" | "timer" | "cap", choices: [string, string][]) => Child} */
  const choice = (name, choices) =>
    field(
      t(`form.${name}`),
      select(choices, typed[name], (value) => change({ [name]: value }), { name }),
    );
  /** @type {(name: "open_pair" | "board_tie") => Child} */
  const tick = (name) =>
    checkbox(t(`form.${name}`), typed[name], (on) => change({ [name]: on }), { name });
  /** @type {(numbers: number[], label?: (n: number) => string) => [string, string][]} */
  const numbered = (numbers, label = String) =>
    numbers.map((n) => [String(n), n ? label(n) : say("form.none")]);

  return form(
    submit,
    {},
    box("name", { ...NAME_BOX, placeholder: null }),
    choice("game", GAME_CHOICES),
    isMix(typed.game) && [
      el("div", { class: "row mix", role: "group", "aria-label": say("form.mix") }, games),
      why("mix"),
    ],
    el(
      "div",
      { class: "pairs" },
      choice("limit", [
        ["fixed", say("form.fixed_limit")],
        ["none", say("form.no_limit")],
      ]),
      isFixed && box("stakes", { placeholder: UNTOUCHED.stakes }),
      !isFixed && box("ante", { placeholder: NO_LIMIT_ANTE }),
      box("stack"),
      choice("seats", numbered([2, 3, 4, 5, 6, 7, 8])),
      choice("timer", numbered([15, 30, 60, 120, 0], seconds)),
    ),
    el(
      "details",
      {},
      el("summary", {}, t("form.more")),
      el(
        "div",
        { class: "pairs" },
        isFixed && box("ante"),
        box("bring_in"),
        isFixed && choice("cap", numbered([3, 4, 5, 0])),
      ),
      isFixed && dealsHigh(typed) && tick("open_pair"),
      tick("board_tie"),
    ),
    el("button", { class: "primary big", disabled: isBusy }, t("form.create")),
  );
}

/** @param {Typed} typed */
const dealsHigh = ({ game, mix }) => (isMix(game) ? mix.includes("high") : game === "high");

/**
 * @param {Typed} typed
 * @returns {NewTable}
 */
export function settingsFrom(typed) {
  const fixedOnly = {
    stakes: typed.stakes,
    cap: Number(typed.cap) || null,
    open_pair: typed.open_pair && dealsHigh(typed),
  };
  return {
    ...gameSettings(typed.game, typed.mix),
    ...(typed.limit === "fixed" ? fixedOnly : { no_limit: true }),
    stack: typed.stack.trim() || null,
    ante: typed.ante.trim() || null,
    bring_in: typed.bring_in.trim() || null,
    board_tie: typed.board_tie ? "suit" : "position",
    seats: Number(typed.seats),
    timer: Number(typed.timer),
  };
}
