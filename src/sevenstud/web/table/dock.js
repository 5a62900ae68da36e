/** The strip under the table: what is happening, and what you can do about it. */
/** @import {NewCommand} from "../shared/api.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {TableView} from "../shared/types.js" */
/** @import {DialogName, Part, State} from "./state.js" */

import { finePrint, row } from "../shared/blocks.js";
import { button, checkbox, classes } from "../shared/controls.js";
import { arrowFor } from "../shared/keys.js";
import { el } from "../shared/patch.js";
import { gameName } from "../shared/poker-terms.js";
import { money, t } from "../shared/words.js";
import { commandButton, openDialog } from "./actions.js";
import { hintPanel } from "./hint.js";
import { hostNextGame, joinForm, joinNextGame } from "./joining.js";
import { moves } from "./moves.js";
import { offerToMerge } from "./newcomers.js";
import { news } from "./news.js";
import { isAsked, isChoosing, lastPress, table, update, workButton } from "./state.js";
import { status } from "./status.js";
import {
  hasOtherPeople,
  hasRoom,
  isInHand,
  isRemoved,
  myEntry,
  mySeat,
  streetOf,
  takesPart,
} from "./view-facts.js";

/** @type {Part} */
export function dock(view, state) {
  const options = isAsked(state) ? view.options : null;
  const offers = view.options ? [] : offersTo(view, state);
  const tick = offers.includes("check_fold") && [streetOf(view), state.checkFold];
  const meaning = options
    ? view.turn
    : [offers, tick, offers.includes("show") && view.hand?.number];
  const controls = {
    class: "controls",
    meaning: JSON.stringify([lastPress(state), meaning]),
    "data-keeps-focus": true,
    tabindex: -1,
  };
  const buttons = offers.map((offer) => CONTROLS[offer]?.(view, state));
  return el(
    "div",
    { class: classes({ dock: true, asked: options, "no-limit": view.settings.no_limit }) },
    hintPanel(view, state),
    news(view, state),
    !view.options && offerToMerge(state),
    el("div", { class: "status", role: "status", tabindex: 0 }, status(view, state)),
    el(
      "div",
      controls,
      options && moves(view, options, state),
      offers.includes("join") && joinForm(view, state),
      offers.includes("locked") && finePrint("error.table_locked"),
      offers.includes("closed") && finePrint("join.closed"),
      buttons.some(Boolean) && row(buttons),
    ),
  );
}

/** @typedef {(view: TableView, state: State) => Record<string, unknown>} Offers whether each is made */

/** @type {(view: TableView, state: State) => string[]} */
function offersTo(view, state) {
  const show = view.may_show && hasOtherPeople(view);
  const offers =
    view.status === "ended"
      ? { show, ...offersAtTheEnd(view, state) }
      : {
          choose_game: isChoosing(state),
          show,
          ...offersToSitDown(view, state),
          ...offersToGetGoing(view, state),
          ...offersInPlay(view, state),
        };
  return Object.entries(offers).flatMap(([offer, isMade]) => (isMade ? offer : []));
}

/** @type {Offers} */
function offersToSitDown(view) {
  const { settings, tournament } = view;
  const me = mySeat(view);
  const isOutside =
    !me && !myEntry(view) && !takesPart(view) && !isRemoved(view) && (hasRoom(view) || !tournament);
  const isLockedOut = settings.locked && view.you === null;
  return {
    join: isOutside && !isLockedOut,
    locked: isOutside && isLockedOut,
    closed: tournament && !myEntry(view) && !isRemoved(view) && !hasRoom(view),
    stop_waiting: !tournament && !me && takesPart(view),
  };
}

/** @type {Offers} */
function offersToGetGoing(view, { isHost }) {
  const { status, seats, has_players, tournament } = view;
  const isStalled = status === "waiting" || (!tournament && seats.length < 2 && !isInHand(view));
  return {
    invite: isStalled && (mySeat(view) || isHost) && hasRoom(view),
    add_bot: isStalled && isHost && hasRoom(view),
    start: status === "waiting" && isHost && has_players,
    resume: status === "paused" && isHost,
    end_break: status === "running" && isHost && tournament?.waits_for === "break",
  };
}

/** @type {Offers} */
function offersInPlay(view, { runOutStep }) {
  const { status, tournament } = view;
  const me = mySeat(view);
  const isStaying = me && takesPart(view);
  const isAbsent = view.from_next_hand || (tournament && me?.sitting_out);
  const hasDecisions = isInHand(view) && !me?.folded && !me?.all_in && runOutStep === null;
  const hasOtherTables = tournament?.entrants.some(
    (one) => one.table && one.table !== tournament.table,
  );
  return {
    sit_in: isStaying && me.sitting_out,
    rebuy: !tournament && isStaying && !me.stack && !isInHand(view),
    re_enter: myEntry(view)?.may_re_enter,
    watch: !me && status !== "waiting" && hasOtherTables,
    check_fold: status === "running" && isStaying && hasDecisions && !isAbsent,
  };
}

/** @type {Offers} */
function offersAtTheEnd(view, { isHost }) {
  const goesOn = view.next_game && !isRemoved(view);
  return {
    summary: true,
    again: isHost && !view.next_game,
    next_game: goesOn,
    home: !isHost && !goesOn,
  };
}

/** @type {(label: string, command: NewCommand, look?: string) => Part} */
const sends = (label, command, look) => (view) => {
  const amount = money(view.settings.stack, view.settings);
  return commandButton(t(label, { amount }), command, { key: label, class: look });
};

/** @type {(label: string, name: DialogName, look?: string | false) => Child} */
const opener = (label, name, look) =>
  button(t(label), () => openDialog(name), { key: label, class: look });

/** @type {Record<string, Part>} */
const CONTROLS = {
  choose_game: gameButtons,
  show: ({ hand }) => {
    const look = { key: "do.show", class: "quiet" };
    return commandButton(t("do.show"), { type: "show", hand: hand?.number }, look);
  },
  stop_waiting: sends("do.stop_waiting", { type: "leave" }),
  invite: (view) => opener("invite.title", "invite", !view.has_players && "primary"),
  add_bot: sends("do.add_bot", { type: "add_bot" }),
  start: sends("do.start", { type: "start" }, "primary"),
  resume: sends("do.resume", { type: "start" }, "primary"),
  end_break: sends("do.end_break", { type: "end_break" }),
  sit_in: sends("do.sit_in", { type: "sit_in" }, "primary"),
  rebuy: sends("do.rebuy", { type: "rebuy" }, "primary"),
  re_enter: sends("do.re_enter", { type: "rebuy" }, "primary"),
  watch: () => opener("dock.watch", "tournament"),
  check_fold: checkFoldTick,
  summary: () => opener("summary.title", "summary"),
  again: () => workButton("dock.again", hostNextGame, "primary"),
  next_game: ({ next_game }) =>
    workButton("dock.next_game", () => joinNextGame(next_game ?? table), "primary"),
  // A guest may have no right to open a game, and his club's page lists the next.
  home: ({ club }) =>
    el(
      "a",
      { href: club ? `/c/${club}` : "/", class: "button" },
      t(club ? "club.title" : "dock.front_page"),
    ),
};

/** @type {Part} */
function gameButtons({ mix, turn, settings }) {
  return mix?.variants.map((variant) => {
    const look = { key: variant, class: variant === settings.variant && "primary" };
    return commandButton(gameName(variant), { type: "choose_game", variant, turn }, look);
  });
}

/** @type {Part} */
function checkFoldTick(view, { checkFold }) {
  const street = streetOf(view);
  const tick = (/** @type {boolean} */ on) => update({ checkFold: on ? street : null });
  return checkbox(t("dock.check_fold"), checkFold === street, tick, arrowFor("fold"));
}
