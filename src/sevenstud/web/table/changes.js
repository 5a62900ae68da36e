/** What a player is told when it changes. A topic reads one value, and words its change. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Announcement, TableView} from "../shared/types.js" */
/** @import {State} from "./state.js" */
/**
 * @typedef {object} Topic
 * @property {(view: TableView) => unknown} read what JSON can hold, or undefined if it is not known now
 * @property {(now: any, was: any, view: TableView, state: State) => Child} words
 */

import { amountsOf, limitName } from "../shared/poker-terms.js";
import { listed, money, seconds, t } from "../shared/words.js";
import { isFinalTable, isRemoved, mySeat, takesPart } from "./view-facts.js";

/** @param {Announcement} announced */
export const announcement = ({ kind, name }) => t(`announced.${kind}`, { name });

/** @type {(view: TableView, ...kinds: Announcement["kind"][]) => Announcement[]} */
const announced = ({ announcements }, ...kinds) =>
  announcements.filter(({ kind }) => kinds.includes(kind));

/** @param {TableView} view */
const lastNewHost = (view) => announced(view, "new_host", "owner_hosts").at(-1);

/** @param {TableView} view */
const buyIns = ({ standings, you }) => standings.find((row) => row.player === you)?.buy_ins ?? 0;

/** @param {TableView} view */
function partIn(view) {
  if (view.you === null) return "stranger";
  if (isRemoved(view) || view.notice?.kind === "removed") return "removed";
  if (mySeat(view) || (view.tournament && takesPart(view))) return "playing";
  return takesPart(view) ? "waiting" : "gone";
}

/** @type {(name: "show_dead" | "muck") => Topic} */
const setting = (name) => ({
  read: ({ settings }) => settings[name],
  words: (isOn) => t(`changed.${name}_${isOn ? "on" : "off"}`),
});

/** @type {(name: "timer" | "time_bank") => Topic} */
const timeAllowed = (name) => ({
  read: ({ settings }) => settings[name],
  words: (time) => t(time ? `changed.${name}` : `changed.no_${name}`, { time: seconds(time) }),
});

/** @type {Record<string, Topic>} */
export const TOPICS = {
  part: {
    read: partIn,
    words(now, was, { status, tournament }) {
      if (now === "stranger" || status === "ended") return null;
      if (was === "removed") return t(now === "gone" ? "changed.let_back" : "changed.let_back_in");
      if (was === "waiting" && now === "playing") return t("changed.seated");
      if (was !== "playing" || now !== "gone") return null;
      return t(tournament ? "changed.withdrawn" : "changed.left");
    },
  },
  chips: {
    // A rebuy that has waited ends in one of two ways, so the two are read together.
    read: (view) => ({ buyIns: buyIns(view), waits: Boolean(mySeat(view)?.rebuying) }),
    words(now, was, view) {
      if (!was.buyIns || now.waits || !takesPart(view)) return null;
      if (now.buyIns <= was.buyIns) return was.waits && t("changed.no_rebuy");
      const amount = money(view.settings.stack, view.settings);
      return t(view.tournament ? "changed.re_entered" : "changed.rebought", { amount });
    },
  },
  bank_left: {
    read: (view) => mySeat(view)?.time_bank,
    words: (left, _, { settings }) => !left && settings.time_bank > 0 && t("changed.bank_used"),
  },
  muted: {
    read: ({ muted, you }) => (you === null ? undefined : muted.includes(you)),
    words: (isMuted) => t(isMuted ? "changed.muted" : "changed.unmuted"),
  },
  given_back: {
    read: (view) => announced(view, "given_back").at(-1)?.number ?? 0,
    // A device that has lost its seat has a warning of its own.
    words: (now, _, view, { wasCutOff }) =>
      now > 0 && !wasCutOff && listed(announced(view, "given_back").map(announcement), " "),
  },
  host: {
    read: (view) => lastNewHost(view)?.number ?? 0,
    words(_, __, view) {
      const handedOver = lastNewHost(view);
      if (view.you !== null && view.host === view.you) return t("changed.you_host");
      return handedOver && announcement(handedOver);
    },
  },
  stakes: {
    read: ({ settings }) => amountsOf(settings),
    words: (_, __, { settings }) => t("changed.stakes", { stakes: limitName(settings) }),
  },
  buy_in: {
    read: ({ settings }) => settings.stack,
    words: (stack, _, { settings, tournament }) =>
      t(tournament ? "changed.starting_stack" : "changed.buy_in", {
        amount: money(stack, settings),
      }),
  },
  structure: {
    read: ({ tournament }) => tournament?.structure,
    words: (_, __, { you }) => you !== null && t("changed.structure"),
  },
  timer: timeAllowed("timer"),
  time_bank: timeAllowed("time_bank"),
  muck: setting("muck"),
  hints: {
    read: ({ settings }) => settings.hints,
    words: (isOn, _, view) => mySeat(view) && t(isOn ? "changed.hints_on" : "changed.hints_off"),
  },
  show_dead: setting("show_dead"),
  locked: {
    read: ({ settings }) => settings.locked,
    words: (isLocked) => t(isLocked ? "announced.locked" : "announced.unlocked"),
  },
  entries: {
    read: ({ tournament }) => Boolean(tournament?.takes_entries),
    words: (isOpen, _, { tournament, status }) =>
      !isOpen &&
      status !== "ended" &&
      Boolean(tournament?.structure.late_levels) &&
      t("changed.entries_closed"),
  },
  final_table: {
    read: isFinalTable,
    words: (isFinal) => isFinal && t("changed.final_table"),
  },
};
