/** What only the host can do: his part of the menu, one person's dialog, and new settings. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Changes, TableView} from "../shared/types.js" */
/** @import {Actions, State, TypedSettings} from "./state.js" */

import {
  button,
  checkbox,
  field,
  form,
  numbered,
  refused,
  select,
  textBox,
} from "../shared/controls.js";
import { TIME_BANKS, TIMERS } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { structureForm, structureSettings } from "../shared/structure-form.js";
import { nameOf } from "../shared/terms.js";
import { amountText, say, seconds, t } from "../shared/words.js";
import { everyone, hasRoom } from "./state.js";

/** @param {TableView} view */
export const others = (view) => everyone(view).filter(({ player }) => player !== view.you);

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function hostControls(view, { server, botKind, unanswered }, actions) {
  const { send, update } = actions;
  const { status, settings, tournament } = view;
  const disabled = unanswered > 0;
  const run = status === "running" ? "pause" : "start";
  const kinds = select(
    (server?.bots ?? [botKind]).map((kind) => [kind, say(`bot.${kind}`)]),
    botKind,
    (botKind) => update({ botKind }),
    { "aria-label": say("host.bot_kind") },
  );
  const people = others(view).map((person) => {
    const { player, bot } = person;
    // A tournament cannot take a removal back.
    const remove = () =>
      bot && (!tournament || status === "waiting")
        ? send({ type: "remove", player })
        : update({ question: { kind: "remove", player } });
    const more = () => update({ dialog: "person", person: player, code: null });
    return el(
      "li",
      { key: player },
      el("span", {}, el("bdi", {}, nameOf(person))),
      !bot && button(t("host.more"), more, { class: "quiet" }),
      button(t("host.remove"), remove, { class: "quiet", disabled }),
    );
  });
  return [
    el("h3", {}, t("host.title")),
    el(
      "div",
      { class: "pairs" },
      button(t(status === "paused" ? "do.resume" : `do.${run}`), () => send({ type: run }), {
        disabled,
      }),
      button(t("do.end"), () => update({ question: { kind: "end" } })),
      kinds,
      button(t("do.add_bot"), () => send({ type: "add_bot", bot: botKind }), {
        disabled: disabled || !hasRoom(view),
      }),
      button(t("host.settings"), actions.openSettings),
    ),
    botKind === "shark" &&
      (view.mix || settings.variant !== "high") &&
      el("p", { class: "fine" }, t("home.shark_knows_high")),
    checkbox(t("host.lock"), settings.locked, (on) => send({ type: on ? "lock" : "unlock" })),
    checkbox(t("host.show_dead"), settings.show_dead, (on) =>
      send({ type: on ? "show_dead" : "hide_dead" }),
    ),
    checkbox(t("host.hints"), settings.hints, (on) =>
      send({ type: on ? "hints_on" : "hints_off" }),
    ),
    el("ul", { class: "people" }, people),
  ];
}

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function personTools(view, state, { send, update, giveBack }) {
  const person = others(view).find(({ player }) => player === state.person);
  if (!person) return el("p", {}, t("error.no_such_player"));
  const { player, name } = person;
  return [
    el("h3", {}, el("bdi", {}, name)),
    checkbox(t("host.mute"), view.muted.includes(player), (on) =>
      send({ type: on ? "mute" : "unmute", player }),
    ),
    button(t("host.give_back"), () => giveBack(player)),
    el("p", { class: "fine" }, t("host.give_back_about")),
    button(t("host.hand_over"), () => update({ question: { kind: "hand_over", player } })),
  ];
}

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
 * @param {TableView} view
 * @param {TypedSettings} typed
 * @param {State} state
 * @param {Actions} actions
 */
export function settingsForm(view, typed, state, { update, changeDraft, changeSettings }) {
  const { refusal, draft, sent, unanswered, isPlanning } = state;
  const noLimit = view.settings.no_limit;
  const isCash = !view.tournament;
  const mayRestructure = !isCash && view.status === "waiting";
  /** @type {(changes: Partial<TypedSettings>) => void} */
  const change = (changes) => update({ typed: { ...typed, ...changes }, refusal: null });
  // The other amounts would not suit new stakes.
  const following = {
    stakes: { ante: "", bring_in: "", stack: "" },
    ante: noLimit ? { bring_in: "", stack: "" } : {},
    bring_in: {},
    stack: {},
  };
  /** @type {(name: keyof typeof following) => Child} */
  const box = (name) => {
    const isRefused = refusal?.field === name;
    const input = textBox(typed[name], (value) => change({ ...following[name], [name]: value }), {
      name,
      dir: "ltr",
      autocomplete: "off",
      placeholder: say("form.usual"),
      "aria-invalid": isRefused && "true",
      focus: isRefused && sent,
    });
    return [field(t(`form.${name}`), input), isRefused && refused(t(`form.${name}`), refusal)];
  };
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
  const amount = (/** @type {keyof typeof following} */ name) => typed[name].trim() || null;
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
    mayRestructure && structureForm(draft, { noLimit, refusal, tries: sent }, changeDraft),
    (isCash || mayRestructure) && checkbox(t("form.muck"), typed.muck, (muck) => change({ muck })),
    el("p", { class: "fine" }, t("host.settings_about")),
    el("button", { class: "primary", disabled: unanswered > 0 || isPlanning }, t("app.save")),
  );
}
