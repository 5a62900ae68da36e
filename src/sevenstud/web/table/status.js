/** What is happening at the table, and what has happened to you, in words. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Announcement, Hand, Notice, TableView} from "../shared/types.js" */
/** @import {Part, State} from "./state.js" */

import { limitOf } from "../shared/betting-limit.js";
import { el } from "../shared/patch.js";
import { gameName, limitName, nameIn, nameOf } from "../shared/poker-terms.js";
import { resultLines } from "../shared/result.js";
import { has, listed, t } from "../shared/words.js";
import { tournamentNews } from "./tournament.js";
import { mySeat } from "./view-facts.js";

const WARNING_HANDS = 2; // before a change of game

/** @type {(key: string, values?: Parameters<typeof t>[1]) => Child} */
const line = (key, values) => el("p", { key }, t(key, values));

/** @type {Part} */
export function status(view, state) {
  const { hand } = view;
  if (view.status === "waiting") {
    if (!view.has_players) return [line("status.needs_players")];
    return [
      line(state.isHost ? "status.ready" : "status.waiting"),
      view.tournament && line("status.seats_drawn"),
    ];
  }
  const paused = view.status === "paused" && !view.trouble && line("status.paused");
  if (hand && !hand.over) {
    if (view.status === "paused" && state.runOutStep === null) return [paused];
    return [inPlay(view, hand, state), view.last_hand && line("status.last_hand")];
  }
  // One who is out of chips has a button that says so.
  const isStalled = view.status === "running" && !view.has_players && mySeat(view)?.stack !== 0;
  return [
    hand && resultLines(hand, view.settings),
    paused,
    view.status === "ended" && line("status.ended"),
    isStalled && line("status.needs_players"),
  ];
}

/**
 * @param {TableView} view
 * @param {Hand} hand
 * @param {State} state
 */
function inPlay(view, hand, { runOutStep, answeredTurn }) {
  if (runOutStep !== null) return line("status.run_out");
  if (hand.to_act !== view.you || view.from_next_hand)
    return line("status.turn_of", { name: nameIn(hand, hand.to_act) });
  return line(answeredTurn === view.turn ? "status.sending" : "status.your_turn");
}

/**
 * All that is changing around the hand.
 * @type {Part}
 */
export function news(view, state) {
  const { waiting, you, next_stakes, announcements, from_next_hand } = view;
  const place = 1 + waiting.findIndex(({ player }) => player === you);
  // A device that has lost its seat has a notice of its own.
  const unseen = announcements.filter(
    ({ number, kind }) => number > state.announced && !(kind === "given_back" && state.wasCutOff),
  );
  const sentences = [
    from_next_hand && t("status.from_next_hand"),
    place > 0 && t("status.on_waiting_list", { place }),
    next_stakes && t("status.next_stakes", { stakes: limitName(next_stakes) }),
    ...tournamentNews(view),
    ...unseen
      .filter((each) => each.kind === "given_back" || each === unseen.at(-1))
      .map(announcement),
  ];
  return [gameNews(view, state), sentences.map((sentence) => sentence && el("p", {}, sentence))];
}

/** @param {Announcement} announced */
export const announcement = ({ kind, name }) => t(`announced.${kind}`, { name });

/**
 * That the game has changed, is about to, or is being chosen.
 * @param {TableView} view
 * @param {State} state
 */
function gameNews({ mix, hand, status, seats, settings, you }, { secondsLeft, log }) {
  if (!mix || status === "ended") return null;
  if (hand && !hand.over) {
    const aim = t(`aim.${hand.variant}`);
    // Whoever missed the change is told in his own first hand of the new game.
    const isHis = (/** @type {Hand} */ each) => each.players.some(({ player }) => player === you);
    const last = log.findLast((each) => each.number < hand.number && isHis(each));
    const isNew = mix.changed || (isHis(hand) && last?.variant !== hand.variant);
    return isNew && line("mix.changed", { game: gameName(hand.variant), aim });
  }
  const chooser = seats.find((seat) => seat.player === mix.chooser);
  if (chooser && chooser.player !== you) return line("mix.choosing", { name: nameOf(chooser) });
  if (chooser) {
    const clock =
      secondsLeft !== null &&
      el("span", { "aria-hidden": "true" }, " ", t("mix.seconds", { seconds: secondsLeft }));
    return el("p", {}, t("mix.your_choice"), clock);
  }
  if (!hand && !(mix.dealers_choice && mix.next && status === "running")) {
    const games = listed(mix.variants.map(gameName));
    return line(mix.dealers_choice ? "mix.dealers_choice" : "mix.in_turn", { games });
  }
  if (!mix.next || (mix.hands_left ?? 0) > WARNING_HANDS) return null;
  const game = gameName(mix.next);
  return line(mix.hands_left ? "mix.later" : "mix.next", {
    now: gameName(settings.variant),
    game,
    hands: mix.hands_left,
  });
}

/**
 * What was done without anyone's asking: to you, to a bot, or to the whole table.
 * @type {Part}
 */
export function notices(view, { wasCutOff, typedInTurn }) {
  const { trouble, notice, called_off, seats } = view;
  const ofBots = seats.map(
    (seat) =>
      seat.bot &&
      seat.notice &&
      seat.notice.kind !== "removed" &&
      el("p", { key: seat.player }, t(`notice.bot.${seat.notice.kind}`, { name: nameOf(seat) })),
  );
  return [
    trouble && line(has(`trouble.${trouble}`) ? `trouble.${trouble}` : "trouble.other"),
    wasCutOff && line("status.signed_out"),
    view.options && typedInTurn === view.turn && line(`keys.${limitOf(view.settings).name}`),
    called_off !== null && line("notice.called_off", { hand: String(called_off) }),
    view.status !== "ended" && [notice && own(notice, view), ofBots],
  ];
}

/**
 * @param {Notice} notice
 * @param {TableView} view
 */
function own({ kind, hand, move }, view) {
  if (kind === "removed" && view.tournament && mySeat(view))
    return line("notice.removed_tournament");
  if (kind === "removed") return line(mySeat(view) ? "notice.being_removed" : "notice.removed");
  const done = t(`notice.done.${move ?? "choice"}`, { hand: String(hand) });
  return line(`notice.${kind}`, { done });
}
