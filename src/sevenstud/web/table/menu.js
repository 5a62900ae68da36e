/** The table's menu: your seat, your preferences, and the host's controls. */
/** @import {Child} from "../shared/patch.js" */
/** @import {TableSeat, TableView} from "../shared/types.js" */
/** @import {Part, State} from "./state.js" */

import { request } from "../shared/api.js";
import { finePrint, pairs } from "../shared/blocks.js";
import { save } from "../shared/browser.js";
import { button, checkbox } from "../shared/controls.js";
import { languageButtons } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { CAN_SOUND_WHEN_SILENT, setSound, setSoundWhenSilent } from "../shared/sound.js";
import { allowNotifications, CAN_NOTIFY } from "../shared/turn-alert.js";
import { CAN_KEEP_AWAKE } from "../shared/wake-lock.js";
import { money, say, t } from "../shared/words.js";
import { commandButton } from "./actions.js";
import { bringToDevice } from "./codes.js";
import { hostControls, others } from "./host-tools.js";
import { bigScreenButton } from "./inviting.js";
import { reviewLink } from "./log.js";
import { showOnlyMine } from "./own-cards.js";
import { lastPress, seatToken, table, tell, update } from "./state.js";
import { mySeat, takesPart } from "./view-facts.js";

const IS_PHONE = matchMedia("(pointer: coarse)").matches;

async function download() {
  try {
    // A plain link could not carry the token without putting it in the address.
    const details = { token: seatToken(), patience: 60000 };
    const file = await (await request(`/tables/${table}/hands.phhs`, details)).blob();
    if (file.size) save(file, `stud-${table.slice(0, 6)}.phhs`);
    else tell(say("menu.no_hands"));
  } catch (error) {
    tell(error);
  }
}

/** @param {boolean} isWanted */
async function changeNotifications(isWanted) {
  const notifications = await allowNotifications(isWanted);
  update({ notifications });
  if (isWanted && !notifications) tell(say("menu.notifications_refused"));
}

/**
 * All that moves one of its buttons, or turns it into another.
 * @param {TableView} view
 * @param {State} state
 */
export function menuMeaning(view, state) {
  const { isHost, sound, botKind } = state;
  const me = mySeat(view);
  return [
    lastPress(state),
    view.status,
    takesPart(view),
    Boolean(me),
    me?.sitting_out,
    me?.rebuying,
    view.settings.show_dead,
    view.settings.hints,
    view.settings.locked,
    sound,
    botKind,
    isHost && [others(view), view.removed].map((people) => people.map(({ player }) => player)),
  ];
}

/** @type {Part} */
export function menu(view, state) {
  const me = mySeat(view);
  const isOn = view.status !== "ended";
  /** @type {(href: string, label: string, target?: string | false) => Child} */
  const link = (href, label, target = me && isOn && "_blank") =>
    el("a", { class: "button", href, target }, t(label));
  return el(
    "div",
    { class: "menu" },
    pairs(
      me && takesPart(view) && isOn && seatButtons(me, view, state),
      (view.you !== null || state.isHost) && button(t("code.other_device"), bringToDevice),
      link("/me", view.you === null ? "code.have_one" : "profile.title"),
      view.club && link(`/c/${view.club}`, "club.title"),
      // During a run-out the file would tell who has won.
      button(t("menu.download"), download, { disabled: state.runOutStep !== null }),
      reviewLink(),
      isOn && bigScreenButton(),
      link(`/help?table=${table}`, "help.title", "_blank"),
      languageButtons(),
    ),
    me && checkbox(t("menu.only_mine"), state.showsOnlyMine, showOnlyMine),
    alertChoices(state),
    view.settings.hints && !state.isHost && finePrint("hint.on"),
    state.isHost && isOn && hostControls(view, state),
  );
}

/** @param {State} state */
function alertChoices({ sound, soundWhenSilent, notifications }) {
  const hasSilentSwitch = IS_PHONE && CAN_SOUND_WHEN_SILENT;
  return [
    checkbox(t("menu.sound"), sound, (on) => update({ sound: setSound(on) })),
    sound &&
      hasSilentSwitch &&
      checkbox(t("menu.sound_when_silent"), soundWhenSilent, (on) =>
        update({ soundWhenSilent: setSoundWhenSilent(on) }),
      ),
    CAN_NOTIFY && checkbox(t("menu.notifications"), notifications, changeNotifications),
    IS_PHONE && !CAN_KEEP_AWAKE && finePrint("menu.screen_may_lock"),
  ];
}

/**
 * @param {TableSeat} me
 * @param {TableView} view
 * @param {State} state
 */
function seatButtons(me, { settings, tournament, status }, state) {
  const leave = () => update({ question: { kind: "leave" } });
  if (tournament && !me.sitting_out) {
    return button(t(status === "waiting" ? "do.withdraw" : "do.step_away"), leave);
  }
  const sit = me.sitting_out ? "sit_in" : "sit_out";
  const rebuy = me.rebuying ? "cancel_rebuy" : "rebuy";
  const amount = money(settings.stack, settings);
  const sitting = commandButton(t(`do.${sit}`), { type: sit });
  if (tournament) return sitting;
  // During a run-out the answer would tell who has won.
  const disabled = (!me.rebuying && me.stack >= settings.stack) || state.runOutStep !== null;
  return [
    sitting,
    commandButton(t(`do.${rebuy}`, { amount }), { type: rebuy }, { disabled }),
    button(t("do.leave"), leave),
  ];
}
