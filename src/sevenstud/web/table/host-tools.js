/** What only the host can do: his part of the menu, and one person's dialog. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Switch, TableView} from "../shared/types.js" */
/** @import {Part} from "./state.js" */

import { finePrint, pairs } from "../shared/blocks.js";
import { button, checkbox, select } from "../shared/controls.js";
import { botChoices, botWarnings } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { nameOf } from "../shared/poker-terms.js";
import { SERVER } from "../shared/server.js";
import { say, t } from "../shared/words.js";
import { commandButton, send } from "./actions.js";
import { giveSeatBack } from "./codes.js";
import { openSettings } from "./settings-form.js";
import { update } from "./state.js";
import { everyone, hasRoom } from "./view-facts.js";

/** @param {TableView} view */
export const others = (view) => everyone(view).filter(({ player }) => player !== view.you);

/** @type {Part} */
export function hostControls(view, { botKind, isBusy }) {
  const { status, settings } = view;
  const type = status === "running" ? "pause" : "start";
  const kinds = botChoices(Object.keys(SERVER.bots));
  const isFull = !hasRoom(view);
  return [
    el("h3", {}, t("host.title")),
    pairs(
      commandButton(t(status === "paused" ? "do.resume" : `do.${type}`), { type }),
      button(t("do.end"), () => update({ question: { kind: "end" } })),
      select(kinds, botKind, (botKind) => update({ botKind }), {
        "aria-label": say("host.bot_kind"),
      }),
      commandButton(t("do.add_bot"), { type: "add_bot", bot: botKind }, { disabled: isFull }),
      button(t("host.settings"), () => openSettings(view)),
    ),
    botWarnings([botKind], view.mix?.variants ?? [settings.variant]),
    switchFor("host.lock", settings.locked, "lock", "unlock"),
    switchFor("host.show_dead", settings.show_dead, "show_dead", "hide_dead"),
    switchFor("host.hints", settings.hints, "hints_on", "hints_off"),
    roster(view, isBusy),
    view.removed.length > 0 && removedRoster(view),
  ];
}

/** @type {(label: string, isOn: boolean, on: Switch["type"], off: Switch["type"]) => Child} */
const switchFor = (label, isOn, on, off) =>
  checkbox(t(label), isOn, (isTicked) => send({ type: isTicked ? on : off }));

/** @type {(player: number, name: string, ...buttons: Child[]) => Child} */
const personRow = (player, name, ...buttons) =>
  el("li", { key: player }, el("span", {}, el("bdi", {}, name)), ...buttons);

/** @type {(view: TableView, disabled: boolean) => Child} */
function roster(view, disabled) {
  const rows = others(view).map((person) => {
    const { player, bot } = person;
    // A bot cannot be added again once a tournament has begun.
    const remove = () =>
      bot && (!view.tournament || view.status === "waiting")
        ? send({ type: "remove", player })
        : update({ question: { kind: "remove", player } });
    const more = () => update({ dialog: "person", person: player, code: null });
    return personRow(
      player,
      nameOf(person),
      !bot && button(t("host.more"), more, { class: "quiet" }),
      button(t("host.remove"), remove, { class: "quiet", disabled }),
    );
  });
  return el("ul", { class: "roster" }, rows);
}

/** @param {TableView} view */
function removedRoster({ removed }) {
  const rows = removed.map(({ player, name }) => {
    const letBack = commandButton(
      t("host.let_back"),
      { type: "let_back", player },
      { class: "quiet" },
    );
    return personRow(player, name, letBack);
  });
  return [el("h3", {}, t("host.removed")), el("ul", { class: "roster" }, rows)];
}

/** @type {Part} */
export function personTools(view, state) {
  const person = others(view).find(({ player }) => player === state.person);
  if (!person) return el("p", {}, t("error.no_such_player"));
  const { player, name } = person;
  return [
    el("h3", {}, el("bdi", {}, name)),
    checkbox(t("host.mute"), view.muted.includes(player), (on) =>
      send({ type: on ? "mute" : "unmute", player }),
    ),
    button(t("host.give_back"), () => giveSeatBack(player)),
    finePrint("host.give_back_about"),
    button(t("host.hand_over"), () => update({ question: { kind: "hand_over", player } })),
  ];
}
