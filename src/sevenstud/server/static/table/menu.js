/** The table's menu: your seat, your preferences, and the host's controls. */
/** @import {TableSeat, TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { CAN_NOTIFY } from "../shared/alert.js";
import { button, checkbox, select } from "../shared/controls.js";
import { languageButtons } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { nameOf } from "../shared/terms.js";
import { money, say, t } from "../shared/words.js";
import { reviewLink } from "./log.js";
import { mySeat } from "./state.js";

/**
 * All that moves one of its buttons, or turns it into another.
 * @param {TableView} view
 * @param {State} state
 */
export function menuMeaning(view, { isHost, sound, botKind }) {
  const me = mySeat(view);
  const others = isHost && removable(view).map((seat) => seat.player);
  return [
    view.status,
    me?.leaving,
    me?.sitting_out,
    view.settings.show_dead,
    view.settings.hints,
    sound,
    botKind,
    others,
  ];
}

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function menu(view, state, actions) {
  const me = mySeat(view);
  const isOn = view.status !== "ended";
  return el(
    "div",
    { class: "menu" },
    el(
      "div",
      { class: "pairs" },
      me && !me.leaving && isOn && seatButtons(me, view, state, actions),
      button(t("menu.download"), actions.download),
      reviewLink(state.table),
      el(
        "a",
        { class: "button", href: `/help?table=${state.table}`, target: "_blank" },
        t("help.title"),
      ),
      languageButtons(),
    ),
    checkbox(t("menu.sound"), state.sound, actions.setSound),
    CAN_NOTIFY && checkbox(t("menu.notifications"), state.notifications, actions.setNotifications),
    view.settings.hints && !state.isHost && el("p", { class: "fine" }, t("hint.on")),
    state.isHost && isOn && hostControls(view, state, actions),
  );
}

/**
 * @param {TableSeat} me
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
function seatButtons(me, { settings }, state, { send, update }) {
  const sit = me.sitting_out ? "sit_in" : "sit_out";
  const rebuy = t(me.rebuying ? "menu.rebuying" : "do.rebuy", {
    amount: money(settings.stack, settings),
  });
  const isBusy = state.unanswered > 0;
  return [
    button(t(`do.${sit}`), () => send({ type: sit }), { disabled: isBusy }),
    button(rebuy, () => send({ type: "rebuy" }), {
      // During a run-out the answer would tell who has won.
      disabled: isBusy || me.rebuying || me.stack >= settings.stack || state.runOutStep !== null,
    }),
    button(t("do.leave"), () => update({ question: { kind: "leave" } })),
  ];
}

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
function hostControls(view, { server, botKind, unanswered }, { send, update }) {
  const { status, seats, settings } = view;
  const disabled = unanswered > 0;
  const run = status === "running" ? "pause" : "start";
  const kinds = select(
    (server?.bots ?? [botKind]).map((kind) => [kind, say(`bot.${kind}`)]),
    botKind,
    (botKind) => update({ botKind }),
    { "aria-label": say("host.bot_kind") },
  );
  const others = removable(view).map((seat) => {
    const { player } = seat;
    const remove = () =>
      seat.bot
        ? send({ type: "remove", player })
        : update({ question: { kind: "remove", player } });
    const cross = button(t("host.remove"), remove, { class: "quiet", disabled });
    return el("li", { key: player }, el("bdi", {}, nameOf(seat)), cross);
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
        disabled: disabled || seats.length >= settings.seats,
      }),
    ),
    botKind === "shark" &&
      (view.mix || settings.variant !== "high") &&
      el("p", { class: "fine" }, t("home.shark_knows_high")),
    checkbox(t("host.show_dead"), settings.show_dead, (on) =>
      send({ type: on ? "show_dead" : "hide_dead" }),
    ),
    checkbox(t("host.hints"), settings.hints, (on) =>
      send({ type: on ? "hints_on" : "hints_off" }),
    ),
    el("ul", { class: "people" }, others),
  ];
}

/** @param {TableView} view */
const removable = ({ seats, you }) => seats.filter((seat) => seat.player !== you && !seat.leaving);
