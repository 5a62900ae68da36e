/** The strip under the table: what is happening, and what you can do about it. */
/** @import {Child} from "../shared/patch.js" */
/** @import {TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { button, checkbox, classes, form, textBox } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { NAME_BOX } from "../shared/seating.js";
import { gameName } from "../shared/terms.js";
import { money, say, t } from "../shared/words.js";
import { moves } from "./moves.js";
import { isAsked, isChoosing, lastPress, mySeat, streetOf } from "./state.js";
import { gameNews, notices, status } from "./status.js";

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function dock(view, state, actions) {
  const options = isAsked(state) ? view.options : null;
  const offers = view.options ? [] : offersTo(view, state);
  const tick = offers.includes("check_fold") && [streetOf(view), state.checkFold];
  const meaning = options ? view.turn : [offers, tick];
  const controls = {
    class: "controls",
    steady: JSON.stringify([lastPress(state), meaning]),
    "data-keeps-focus": true,
    tabindex: -1,
  };
  const buttons = offers.map((offer) => control(offer, view, state, actions));
  return el(
    "div",
    { class: classes({ dock: true, asked: options, "no-limit": view.settings.no_limit }) },
    el("div", { class: "notices", role: "alert" }, notices(view)),
    el("div", { class: "status", role: "status", tabindex: 0 }, status(view, state)),
    el("div", { class: "game-news", role: "status" }, gameNews(view, state)),
    el(
      "div",
      controls,
      options && moves(view, options, state, actions),
      offers.includes("join") && joinForm(state, actions),
      buttons.some(Boolean) && el("div", { class: "row" }, buttons),
    ),
  );
}

/**
 * @param {TableView} view
 * @param {State} state
 */
function offersTo(view, state) {
  const { isHost, runOutStep } = state;
  const { status, hand, seats, settings, has_players } = view;
  if (status === "ended") return ["standings", "home"];
  const me = mySeat(view);
  const hasRoom = seats.length < settings.seats;
  const isInHand = me?.cards.length && !hand?.over;
  const isStalled = status === "waiting" || (seats.length < 2 && !isInHand);
  const isStaying = me && !me.leaving;
  const hasDecisions = isInHand && !me.folded && !me.all_in && runOutStep === null;
  const offers = {
    choose_game: isChoosing(state),
    join: !me && hasRoom,
    invite: isStalled && (me || isHost) && hasRoom,
    add_bot: isStalled && isHost && hasRoom,
    start: status === "waiting" && isHost && has_players,
    resume: status === "paused" && isHost,
    sit_in: isStaying && me.sitting_out,
    rebuy: isStaying && !me.stack && !isInHand,
    check_fold: status === "running" && isStaying && hasDecisions,
  };
  return Object.entries(offers).flatMap(([offer, isMade]) => (isMade ? offer : []));
}

/**
 * @param {string} offer
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 * @returns {Child}
 */
function control(offer, view, state, { send, open, update }) {
  const primary = { key: offer, class: "primary" };
  const disabled = state.unanswered > 0;
  switch (offer) {
    case "check_fold": {
      const street = streetOf(view);
      const tick = (/** @type {boolean} */ on) => update({ checkFold: on ? street : null });
      return checkbox(t("dock.check_fold"), state.checkFold === street, tick, {
        "aria-keyshortcuts": "X",
      });
    }
    case "choose_game":
      return view.mix?.variants.map((variant) =>
        button(gameName(variant), () => send({ type: offer, variant, turn: view.turn }), {
          key: variant,
          class: variant === view.settings.variant && "primary",
          disabled,
        }),
      );
    case "invite":
      return button(t("invite.title"), () => open("invite"), {
        key: offer,
        class: !view.has_players && "primary",
      });
    case "standings":
      return button(t("standings.title"), () => open("log"), { key: offer });
    case "home":
      return el("a", { href: "/", class: "button primary" }, t("dock.new_game"));
    case "add_bot":
      return button(t("do.add_bot"), () => send({ type: offer }), { key: offer, disabled });
    case "resume":
      return button(t("do.resume"), () => send({ type: "start" }), { ...primary, disabled });
    case "start":
    case "sit_in":
    case "rebuy": {
      const label = t(`do.${offer}`, { amount: money(view.settings.stack, view.settings) });
      return button(label, () => send({ type: offer }), { ...primary, disabled });
    }
    default:
      return null;
  }
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
function joinForm({ name, joinRefusal, unanswered, sent }, { join, update }) {
  const label = say("form.name");
  const box = textBox(name, (name) => update({ name, joinRefusal: null }), {
    ...NAME_BOX,
    placeholder: label,
    "aria-label": label,
    "aria-invalid": joinRefusal && "true",
    focus: joinRefusal && sent,
  });
  const sit = el("button", { class: "primary", disabled: unanswered > 0 }, t("join.sit"));
  return [
    joinRefusal &&
      el(
        "p",
        { class: "warning", role: "alert" },
        t("form.refused", { field: label, cause: joinRefusal.message }),
      ),
    form(join, { class: "row" }, box, sit),
  ];
}
