/** The table's menu: your seat, your preferences, and the host's controls. */
/** @import {TableSeat, TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { CAN_NOTIFY } from "../shared/alert.js";
import { CAN_KEEP_AWAKE } from "../shared/awake.js";
import { button, checkbox } from "../shared/controls.js";
import { languageButtons } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { CAN_SOUND_WHEN_SILENT } from "../shared/sound.js";
import { money, t } from "../shared/words.js";
import { hostControls, others } from "./host-tools.js";
import { reviewLink } from "./log.js";
import { mySeat, takesPart } from "./state.js";

const IS_PHONE = matchMedia("(pointer: coarse)").matches;

/**
 * All that moves one of its buttons, or turns it into another.
 * @param {TableView} view
 * @param {State} state
 */
export function menuMeaning(view, { isHost, sound, botKind }) {
  const me = mySeat(view);
  return [
    view.status,
    takesPart(view),
    Boolean(me),
    me?.sitting_out,
    view.settings.show_dead,
    view.settings.hints,
    view.settings.locked,
    sound,
    botKind,
    isHost && [others(view), view.removed].map((people) => people.map(({ player }) => player)),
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
      me && takesPart(view) && isOn && seatButtons(me, view, state, actions),
      (view.you !== null || state.isHost) && button(t("code.other_device"), actions.bringToDevice),
      el(
        "a",
        { class: "button", href: "/me", target: me && isOn && "_blank" },
        t(view.you === null ? "code.have_one" : "profile.title"),
      ),
      view.club &&
        el(
          "a",
          { class: "button", href: `/c/${view.club}`, target: me && isOn && "_blank" },
          t("club.title"),
        ),
      // During a run-out the file would tell who has won.
      button(t("menu.download"), actions.download, { disabled: state.runOutStep !== null }),
      reviewLink(state.table),
      el(
        "a",
        { class: "button", href: `/help?table=${state.table}`, target: "_blank" },
        t("help.title"),
      ),
      languageButtons(),
    ),
    alertChoices(state, actions),
    view.settings.hints && !state.isHost && el("p", { class: "fine" }, t("hint.on")),
    state.isHost && isOn && hostControls(view, state, actions),
  );
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
function alertChoices({ sound, soundWhenSilent, notifications }, actions) {
  const hasSilentSwitch = IS_PHONE && CAN_SOUND_WHEN_SILENT;
  return [
    checkbox(t("menu.sound"), sound, actions.setSound),
    sound &&
      hasSilentSwitch &&
      checkbox(t("menu.sound_when_silent"), soundWhenSilent, actions.setSoundWhenSilent),
    CAN_NOTIFY && checkbox(t("menu.notifications"), notifications, actions.setNotifications),
    IS_PHONE && !CAN_KEEP_AWAKE && el("p", { class: "fine" }, t("menu.screen_may_lock")),
  ];
}

/**
 * @param {TableSeat} me
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
function seatButtons(me, { settings, tournament, status }, state, { send, update }) {
  const leave = () => update({ question: { kind: "leave" } });
  if (tournament && !me.sitting_out) {
    return button(t(status === "waiting" ? "do.withdraw" : "do.step_away"), leave);
  }
  const sit = me.sitting_out ? "sit_in" : "sit_out";
  const rebuy = t(me.rebuying ? "menu.rebuying" : "do.rebuy", {
    amount: money(settings.stack, settings),
  });
  const isBusy = state.unanswered > 0;
  const sitting = button(t(`do.${sit}`), () => send({ type: sit }), { disabled: isBusy });
  if (tournament) return sitting;
  return [
    sitting,
    button(rebuy, () => send({ type: "rebuy" }), {
      // During a run-out the answer would tell who has won.
      disabled: isBusy || me.rebuying || me.stack >= settings.stack || state.runOutStep !== null,
    }),
    button(t("do.leave"), leave),
  ];
}
