/** The strip under the table: what is happening, and what you can do about it. */
/** @import {Child} from "../shared/patch.js" */
/** @import {TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { button, checkbox, classes, form, refused, textBox } from "../shared/controls.js";
import { arrowFor } from "../shared/keys.js";
import { el } from "../shared/patch.js";
import { NAME_BOX } from "../shared/seating.js";
import { gameName } from "../shared/terms.js";
import { money, say, t } from "../shared/words.js";
import { moves } from "./moves.js";
import {
  everyone,
  hasCompany,
  hasRoom,
  isAsked,
  isChoosing,
  isRemoved,
  lastPress,
  myEntry,
  mySeat,
  streetOf,
  takesPart,
} from "./state.js";
import { news, notices, status } from "./status.js";

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function dock(view, state, actions) {
  const options = isAsked(state) ? view.options : null;
  const offers = view.options ? [] : offersTo(view, state);
  const tick = offers.includes("check_fold") && [streetOf(view), state.checkFold];
  const meaning = options
    ? view.turn
    : [offers, tick, offers.includes("show") && view.hand?.number];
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
    el("div", { class: "notices", role: "alert" }, notices(view, state)),
    el("div", { class: "status", role: "status", tabindex: 0 }, status(view, state)),
    el("div", { class: "game-news", role: "status" }, news(view, state)),
    el(
      "div",
      controls,
      options && moves(view, options, state, actions),
      offers.includes("join") && joinForm(view, state, actions),
      offers.includes("locked") && el("p", { class: "fine" }, t("error.table_locked")),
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
  const { status, hand, seats, settings, has_players, tournament, next_game } = view;
  const me = mySeat(view);
  const entry = myEntry(view);
  const isOn = status !== "ended";
  const isInHand = me?.cards.length && !hand?.over;
  const isStalled = status === "waiting" || (!tournament && seats.length < 2 && !isInHand);
  const isStaying = me && takesPart(view);
  const isAbsent = view.from_next_hand || (tournament && me?.sitting_out);
  const hasDecisions = isInHand && !me.folded && !me.all_in && runOutStep === null && !isAbsent;
  const isOutside =
    !me && !entry && !takesPart(view) && !isRemoved(view) && (hasRoom(view) || !tournament);
  const isLockedOut = settings.locked && view.you === null;
  const show = view.may_show && hasCompany(view);
  const goesOn = next_game && !isRemoved(view);
  const offers = isOn
    ? {
        choose_game: isChoosing(state),
        show,
        join: isOutside && !isLockedOut,
        locked: isOutside && isLockedOut,
        stop_waiting: !tournament && !me && takesPart(view),
        invite: isStalled && (me || isHost) && hasRoom(view),
        add_bot: isStalled && isHost && hasRoom(view),
        start: status === "waiting" && isHost && has_players,
        resume: status === "paused" && isHost,
        end_break: status === "running" && isHost && tournament?.waits_for === "break",
        sit_in: isStaying && me.sitting_out,
        rebuy: !tournament && isStaying && !me.stack && !isInHand,
        re_enter: entry?.may_re_enter,
        watch:
          !me &&
          status !== "waiting" &&
          tournament?.entrants.some(({ table }) => table && table !== tournament.table),
        check_fold: status === "running" && isStaying && hasDecisions,
      }
    : {
        show,
        summary: true,
        again: isHost && !next_game,
        next_game: goesOn,
        home: !isHost && !goesOn,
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
function control(offer, view, state, { send, open, update, openAgain, joinNextGame }) {
  const primary = { key: offer, class: "primary" };
  const disabled = state.unanswered > 0;
  switch (offer) {
    case "check_fold": {
      const street = streetOf(view);
      const tick = (/** @type {boolean} */ on) => update({ checkFold: on ? street : null });
      return checkbox(t("dock.check_fold"), state.checkFold === street, tick, arrowFor("fold"));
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
    case "summary":
      return button(t("summary.title"), () => open("summary"), { key: offer });
    case "watch":
      return button(t("dock.watch"), () => open("tournament"), { key: offer });
    case "show":
      return button(t("do.show"), () => send({ type: offer, hand: view.hand?.number }), {
        key: offer,
        class: "quiet",
        disabled,
      });
    case "again":
      return button(t("dock.again"), openAgain, { ...primary, disabled });
    case "next_game":
      return button(t("dock.next_game"), joinNextGame, { ...primary, disabled });
    case "stop_waiting":
      return button(t("do.stop_waiting"), () => send({ type: "leave" }), { key: offer, disabled });
    case "re_enter":
      return button(t("do.re_enter"), () => send({ type: "rebuy" }), { ...primary, disabled });
    case "home":
      return el("a", { href: "/", class: "button primary" }, t("dock.new_game"));
    case "add_bot":
    case "end_break":
      return button(t(`do.${offer}`), () => send({ type: offer }), { key: offer, disabled });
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
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
function joinForm(view, { name, joinRefusal, unanswered, sent, wasCutOff }, { join, update }) {
  const label = say("form.name");
  const box = textBox(name, (name) => update({ name, joinRefusal: null }), {
    ...NAME_BOX,
    placeholder: label,
    "aria-label": label,
    "aria-invalid": joinRefusal && "true",
    focus: joinRefusal && sent,
  });
  const isNamed = !wasCutOff && everyone(view).some((each) => each.name === name);
  const mustWait = !hasRoom(view);
  const words = view.tournament ? "join.enter" : mustWait ? "join.wait" : "join.sit";
  const sit = el("button", { class: "primary", disabled: unanswered > 0 }, t(words));
  return [
    joinRefusal && refused(label, joinRefusal),
    (joinRefusal?.code === "name_taken" || isNamed) &&
      el("a", { href: "/me", class: "fine" }, t("join.is_you")),
    form(() => join(mustWait), { class: "row" }, box, sit),
  ];
}
