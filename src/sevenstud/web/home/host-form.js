/** The settings of a new table. The server judges them, and its refusal is shown at its field. */
/** @import {Attributes, Child} from "../shared/patch.js" */
/** @import {Draft} from "../shared/structure-draft.js" */
/** @import {NewTable} from "../shared/types.js" */
/** @import {State} from "./home.js" */
/** @typedef {typeof UNTOUCHED} Typed */

import {
  checkbox,
  field,
  form,
  numbered,
  refusalOf,
  select,
  settingBox,
} from "../shared/controls.js";
import {
  GAME_CHOICES,
  gameSettings,
  isMix,
  TIME_BANKS,
  TIMERS,
  VARIANTS,
} from "../shared/games.js";
import { el } from "../shared/patch.js";
import { NAME_BOX } from "../shared/seating.js";
import { structureSettings } from "../shared/structure-draft.js";
import { structureForm } from "../shared/structure-form.js";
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
  time_bank: "60",
  ante: "",
  bring_in: "",
  cap: "4",
  open_pair: false,
  board_tie: false,
  muck: false,
};
const NO_LIMIT_ANTE = "5"; // what the server takes when none is given

/**
 * @param {State} state
 * @param {(changes: Partial<Typed>) => void} change
 * @param {(changes: Partial<Draft>, replans?: boolean) => void} changeDraft
 * @param {() => void} submit
 */
export function hostForm(state, change, changeDraft, submit) {
  const { typed, draft, refusal, tries, isBusy, isPlanning } = state;
  const answer = { refusal, tries };
  const [isFixed, isCash] = [typed.limit === "fixed", state.hosting === "cash"];
  /** @type {(name: "name" | "stakes" | "stack" | "ante" | "bring_in", more?: Attributes) => Child} */
  const box = (name, more) =>
    settingBox(name, typed[name], (value) => change({ [name]: value }), answer, {
      placeholder: say("form.usual"),
      ...more,
    });
  const games = VARIANTS.map((variant) =>
    checkbox(gameName(variant), typed.mix.includes(variant), (on) =>
      change({
        mix: VARIANTS.filter((each) => (each === variant ? on : typed.mix.includes(each))),
      }),
    ),
  );
  /** @type {(name: "game" | "limit" | "seats" | "timer" | "time_bank" | "cap", choices: [string, string][], label?: string) => Child} */
  const choice = (name, choices, label = `form.${name}`) =>
    field(
      t(label),
      select(choices, typed[name], (value) => change({ [name]: value }), { name }),
    );
  /** @type {(name: "open_pair" | "board_tie" | "muck") => Child} */
  const tick = (name) =>
    checkbox(t(`form.${name}`), typed[name], (on) => change({ [name]: on }), { name });

  return form(
    submit,
    {},
    box("name", { ...NAME_BOX, placeholder: null }),
    choice("game", GAME_CHOICES),
    isMix(typed.game) && [
      el("div", { class: "row mix", role: "group", "aria-label": say("form.mix") }, games),
      refusalOf("mix", answer),
    ],
    el(
      "div",
      { class: "pairs" },
      choice("limit", [
        ["fixed", say("form.fixed_limit")],
        ["none", say("form.no_limit")],
      ]),
      isCash && isFixed && box("stakes", { placeholder: UNTOUCHED.stakes }),
      isCash && !isFixed && box("ante", { placeholder: NO_LIMIT_ANTE }),
      isCash && box("stack"),
      choice(
        "seats",
        numbered([2, 3, 4, 5, 6, 7, 8]),
        isCash ? "form.seats" : "form.seats_at_a_table",
      ),
      choice("timer", numbered(TIMERS, seconds)),
    ),
    !isCash && structureForm(draft, { noLimit: !isFixed, ...answer }, changeDraft),
    el(
      "details",
      {},
      el("summary", {}, t(isCash ? "form.more" : "form.house_rules")),
      el(
        "div",
        { class: "pairs" },
        isCash && isFixed && box("ante"),
        isCash && box("bring_in"),
        isFixed && choice("cap", numbered([3, 4, 5, 0])),
        typed.timer !== "0" && choice("time_bank", numbered(TIME_BANKS, seconds, "form.no_bank")),
      ),
      isFixed && dealsHigh(typed) && tick("open_pair"),
      tick("board_tie"),
      tick("muck"),
    ),
    el(
      "button",
      { class: "primary big", disabled: isBusy || isPlanning },
      t(isCash ? "form.create" : "form.create_tournament"),
    ),
  );
}

/** @param {Typed} typed */
const dealsHigh = ({ game, mix }) => (isMix(game) ? mix.includes("high") : game === "high");

/**
 * @param {State} state
 * @returns {NewTable}
 */
export function settingsFrom({ typed, draft, hosting }) {
  const isFixed = typed.limit === "fixed";
  const fixedOnly = {
    cap: Number(typed.cap) || null,
    open_pair: typed.open_pair && dealsHigh(typed),
  };
  const cashOnly = {
    ...(isFixed && { stakes: typed.stakes }),
    stack: typed.stack.trim() || null,
    ante: typed.ante.trim() || null,
    bring_in: typed.bring_in.trim() || null,
  };
  return {
    ...gameSettings(typed.game, typed.mix),
    ...(isFixed ? fixedOnly : { no_limit: true }),
    ...(hosting === "cash" ? cashOnly : structureSettings(draft)),
    board_tie: typed.board_tie ? "suit" : "position",
    muck: typed.muck,
    seats: Number(typed.seats),
    timer: Number(typed.timer),
    time_bank: Number(typed.time_bank),
  };
}
