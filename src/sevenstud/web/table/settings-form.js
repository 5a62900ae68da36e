/** The form in which the host changes a game's stakes, pace or structure. */
/** @import {Limit} from "../shared/betting-limit.js" */
/** @import {Fields} from "../shared/controls.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {Draft} from "../shared/structure-draft.js" */
/** @import {TableView} from "../shared/types.js" */
/** @import {State, TypedSettings} from "./state.js" */

import { command } from "../shared/api.js";
import { limitOf } from "../shared/betting-limit.js";
import { finePrint, pairs } from "../shared/blocks.js";
import {
  button,
  form,
  numbered,
  settingBox,
  settingChoice,
  typedAmounts,
} from "../shared/controls.js";
import { TIME_BANKS, TIMERS } from "../shared/games.js";
import { ruleField, valuesOf } from "../shared/house-rules.js";
import { el } from "../shared/patch.js";
import { SERVER } from "../shared/server.js";
import {
  BLANK_DRAFT,
  changeDraft,
  draftOf,
  isAboutAField,
  structureSettings,
} from "../shared/structure-draft.js";
import { structureForm } from "../shared/structure-form.js";
import { amountText, say, seconds, t } from "../shared/words.js";
import { hostToken, screen, table, tell, update, whileBusy } from "./state.js";

const RULES = SERVER.house_rules.filter((rule) => rule.may_change);

/** @param {TableView} view */
export function openSettings({ settings, next_stakes, next_timer, tournament }) {
  const stakes = next_stakes ?? settings;
  const text = (/** @type {number | null} */ chips) => amountText(chips ?? 0, settings);
  const typed = {
    stakes: `${text(stakes.small_bet)}/${text(stakes.big_bet)}`,
    ante: text(stakes.ante),
    bring_in: text(stakes.bring_in),
    stack: text(settings.stack),
    timer: String(next_timer ?? settings.timer),
    time_bank: String(settings.time_bank),
    rules: valuesOf(RULES, stakes),
  };
  const draft = tournament ? draftOf(tournament, settings) : BLANK_DRAFT;
  update({ dialog: "settings", typed, draft, refusal: null });
}

/**
 * A tournament's stakes and rules are settled once it has begun.
 * @param {TableView} view
 */
const isSettled = ({ tournament, status }) => tournament && status !== "waiting";

/** @type {(view: TableView, typed: TypedSettings, draft: Draft) => Promise<void>} */
async function saveSettings(view, typed, draft) {
  const amounts = view.tournament
    ? structureSettings(draft)
    : typedAmounts(typed, [...limitOf(view.settings).amounts, "stack"]);
  const pace = { timer: Number(typed.timer), time_bank: Number(typed.time_bank) };
  const settings = isSettled(view) ? pace : { ...pace, ...amounts, ...typed.rules };
  try {
    await whileBusy(() => command(table, hostToken(), { type: "change", settings }));
    update({ dialog: null });
  } catch (error) {
    if (isAboutAField(error, typed)) update({ refusal: error });
    else tell(error);
  }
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
 */
export function settingsForm(view, typed, { draft, refusal, jobs, isBusy, isPlanning }) {
  /** @type {(changes: Partial<TypedSettings>) => void} */
  const change = (changes) => update({ typed: { ...typed, ...changes }, refusal: null });
  const fields = { values: typed, change, refusal: reworded(refusal, view), jobs };
  const limit = limitOf(view.settings);
  const boxes = [...limit.amounts, /** @type {const} */ ("stack")].map((name) =>
    settingBox(fields, name),
  );
  const timers = numbered([...TIMERS, Number(typed.timer)], seconds);
  const banks = numbered([...TIME_BANKS, Number(typed.time_bank)], seconds, "form.no_bank");
  return form(
    () => saveSettings(view, typed, draft),
    {},
    pairs(
      !view.tournament && boxes,
      settingChoice(fields, "timer", timers),
      settingChoice(fields, "time_bank", banks),
    ),
    !isSettled(view) && [
      view.tournament
        ? structureForm(draft, limit, fields, (...to) => changeDraft(screen, ...to))
        : suitTheStakes(fields, limit),
      RULES.map((rule) => ruleField(rule, typed.rules, (rules) => change({ rules }))),
    ],
    finePrint("host.settings_about"),
    el("button", { class: "primary", disabled: isBusy || isPlanning }, t("app.save")),
  );
}

/**
 * The smaller amounts may not suit new stakes, but only the host can say so.
 * @type {(fields: Fields<TypedSettings>, limit: Limit) => Child}
 */
function suitTheStakes({ values, change, refusal }, { amounts: [leading, ...following] }) {
  const isLeftBehind = following.some((name) => name === refusal?.field);
  const empty = () => change(Object.fromEntries(following.map((name) => [name, ""])));
  return [
    isLeftBehind && finePrint("form.follow_about"),
    button(t(`form.follow_${leading}`), empty, {
      class: isLeftBehind ? "primary" : "quiet",
      disabled: following.every((name) => !values[name]),
    }),
  ];
}
