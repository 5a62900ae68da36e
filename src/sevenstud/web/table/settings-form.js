/** The form in which the host changes a game's stakes, pace or structure. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Changes, TableView} from "../shared/types.js" */
/** @import {Actions, State, TypedSettings} from "./state.js" */

import { button, checkbox, field, form, numbered, select, settingBox } from "../shared/controls.js";
import { TIME_BANKS, TIMERS } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { structureSettings } from "../shared/structure-draft.js";
import { structureForm } from "../shared/structure-form.js";
import { amountText, say, seconds, t } from "../shared/words.js";

/**
 * @param {TableView} view
 * @returns {TypedSettings}
 */
export function typedSettings({ settings, next_stakes }) {
  const stakes = next_stakes ?? settings;
  const text = (/** @type {number | null} */ chips) => amountText(chips ?? 0, settings);
  return {
    stakes: `${text(stakes.small_bet)}/${text(stakes.big_bet)}`,
    ante: text(stakes.ante),
    bring_in: text(stakes.bring_in),
    stack: text(settings.stack),
    timer: String(settings.timer),
    time_bank: String(settings.time_bank),
    muck: stakes.muck,
  };
}

/**
 * The other currency is the game's own, which he may not have typed anywhere.
 * @param {State["refusal"]} refusal
 * @param {TableView} view
 */
function reworded(refusal, { settings }) {
  if (refusal?.code !== "mixed_currency") return refusal;
  const message = say("form.own_currency", { amount: amountText(settings.stack, settings) });
  return { ...refusal, message };
}

/**
 * @param {TableView} view
 * @param {TypedSettings} typed
 * @param {State} state
 * @param {Actions} actions
 */
export function settingsForm(view, typed, state, { update, changeDraft, changeSettings }) {
  const { draft, sent, unanswered, isPlanning } = state;
  const refusal = reworded(state.refusal, view);
  const answer = { refusal, tries: sent };
  const noLimit = view.settings.no_limit;
  const isCash = !view.tournament;
  const mayRestructure = !isCash && view.status === "waiting";
  /** @type {(changes: Partial<TypedSettings>) => void} */
  const change = (changes) => update({ typed: { ...typed, ...changes }, refusal: null });
  /** @typedef {"stakes" | "ante" | "bring_in" | "stack"} Amount */
  /** @type {(name: Amount) => Child} */
  const box = (name) =>
    settingBox(name, typed[name], (value) => change({ [name]: value }), answer, {
      placeholder: say("form.usual"),
    });
  // The smaller amounts may not suit new stakes, but only the host can say so.
  /** @type {[Amount, Partial<TypedSettings>]} */
  const [leading, automatic] = noLimit
    ? ["ante", { bring_in: "" }]
    : ["stakes", { ante: "", bring_in: "" }];
  const isLeftBehind = (refusal?.field ?? "") in automatic;
  const follow = button(t(`form.follow_${leading}`), () => change(automatic), {
    class: isLeftBehind ? "primary" : "quiet",
    disabled: !typed.bring_in && (noLimit || !typed.ante),
  });
  /** @type {(name: "timer" | "time_bank", usual: number[], zero?: string) => Child} */
  const choice = (name, usual, zero) =>
    field(
      t(`form.${name}`),
      select(
        numbered([...usual, Number(typed[name])], seconds, zero),
        typed[name],
        (value) => change({ [name]: value }),
        { name },
      ),
    );
  const amount = (/** @type {Amount} */ name) => typed[name].trim() || null;
  /** @type {Changes} */
  const changes = {
    timer: Number(typed.timer),
    time_bank: Number(typed.time_bank),
    ...(isCash && {
      stakes: noLimit ? null : amount("stakes"),
      ante: amount("ante"),
      bring_in: amount("bring_in"),
      stack: amount("stack"),
    }),
    ...(mayRestructure && structureSettings(draft)),
    ...((isCash || mayRestructure) && { muck: typed.muck }),
  };
  return form(
    () => changeSettings(changes),
    {},
    el(
      "div",
      { class: "pairs" },
      isCash && [!noLimit && box("stakes"), box("ante"), box("bring_in"), box("stack")],
      choice("timer", TIMERS),
      choice("time_bank", TIME_BANKS, "form.no_bank"),
    ),
    isCash && [isLeftBehind && el("p", { class: "fine" }, t("form.follow_about")), follow],
    mayRestructure && structureForm(draft, { noLimit, ...answer }, changeDraft),
    (isCash || mayRestructure) && checkbox(t("form.muck"), typed.muck, (muck) => change({ muck })),
    el("p", { class: "fine" }, t("host.settings_about")),
    el("button", { class: "primary", disabled: unanswered > 0 || isPlanning }, t("app.save")),
  );
}
