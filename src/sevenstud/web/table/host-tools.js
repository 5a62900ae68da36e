/** What only the host can do: his part of the menu, and one person's dialog. */
/** @import {TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { button, checkbox, select } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { nameOf } from "../shared/terms.js";
import { say, t } from "../shared/words.js";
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
    // A bot cannot be added again once a tournament has begun.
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
  const removed = view.removed.map(({ player, name }) =>
    el(
      "li",
      { key: player },
      el("span", {}, el("bdi", {}, name)),
      button(t("host.let_back"), () => send({ type: "let_back", player }), {
        class: "quiet",
        disabled,
      }),
    ),
  );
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
    el("ul", { class: "roster" }, people),
    removed.length > 0 && [el("h3", {}, t("host.removed")), el("ul", { class: "roster" }, removed)],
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
