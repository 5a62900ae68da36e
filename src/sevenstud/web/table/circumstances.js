/** What a player is told for as long as it holds, each with what he can do about it. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Entrant, Hand, Notice, TableView, Tournament} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { limitOf } from "../shared/betting-limit.js";
import { el } from "../shared/patch.js";
import { amountsOf, gameName, limitName, nameOf } from "../shared/poker-terms.js";
import { isCutOff } from "../shared/sharing.js";
import { has, listed, seconds, t } from "../shared/words.js";
import { isInHand, myEntry, mySeat, tablesInUse } from "./view-facts.js";

const WARNING_HANDS = 2; // before a change of game

/**
 * What was done without anyone's asking: to you, to a bot, or to the whole table.
 * @type {(view: TableView, state: State) => Child[]}
 */
export function warnings(view, { wasCutOff, typedInTurn, isHost, server, linkGiven }) {
  const { trouble, notice, called_off, seats, status } = view;
  const ofBots = seats.map(
    ({ bot, notice, name }) =>
      bot &&
      notice &&
      notice.kind !== "removed" &&
      t(`notice.bot.${notice.kind}`, { name: nameOf({ name, bot }) }),
  );
  return [
    trouble && t(has(`trouble.${trouble}`) ? `trouble.${trouble}` : "trouble.other"),
    wasCutOff && t("status.signed_out"),
    isHost && server && isCutOff(server) && t(`invite.tunnel_${server.tunnel}`),
    isHost &&
      server?.tunnel === "up" &&
      linkGiven &&
      linkGiven !== server.url &&
      t("invite.changed"),
    view.options && typedInTurn === view.turn && t(`keys.${limitOf(view.settings).name}`),
    called_off !== null && t("notice.called_off", { hand: String(called_off) }),
    view.announcements.at(-1)?.kind === "owner_ended" && t("announced.owner_ended"),
    ...(status === "ended" ? [] : [notice && ownNotice(notice, view), ...ofBots]),
  ];
}

/** @type {(notice: Notice, view: TableView) => Child} */
function ownNotice({ kind, hand, move }, view) {
  if (kind !== "removed") {
    const done = t(`notice.done.${move ?? "choice"}`, { hand: String(hand) });
    return t(`notice.${kind}`, { done });
  }
  const me = mySeat(view);
  if (!me) return t("notice.removed");
  if (view.tournament)
    return t(me.all_in ? "notice.removed_all_in_tournament" : "notice.removed_tournament");
  return t(playsOn(view) ? "notice.removed_all_in" : "notice.being_removed");
}

/** @param {TableView} view whether his hand goes to the showdown with no more for him to do */
function playsOn(view) {
  const me = mySeat(view);
  return Boolean(isInHand(view) && !me?.folded && (me?.all_in || view.hand?.run_out));
}

/** @type {(view: TableView, state: State) => Child[]} */
export function circumstances(view, state) {
  const { tournament, status } = view;
  const entry = myEntry(view);
  const place = tournament && entry && status !== "waiting" && ownPlace(tournament, entry, view);
  if (status === "ended") return [place];
  return [
    gameNews(view, state),
    place,
    view.notice?.kind !== "removed" && ownSeat(view),
    nextStakes(view),
    ...nextRules(view),
    ...(tournament && status !== "waiting" ? aroundTheTables(tournament, view) : []),
  ];
}

/**
 * Why he is not playing, or will not be.
 * @param {TableView} view
 */
function ownSeat(view) {
  const { waiting, you, tournament, hand } = view;
  const me = mySeat(view);
  const place = 1 + waiting.findIndex(({ player }) => player === you);
  if (place) return t("status.on_waiting_list", { place });
  if (!me) return null;
  if (view.from_next_hand) return t("status.from_next_hand");
  if (me.leaving) return t(playsOn(view) ? "status.leaving_all_in" : "status.leaving");
  if (me.sitting_out && tournament) return Boolean(myEntry(view)?.stack) && t("tournament.away");
  if (me.sitting_out && view.notice?.kind === "sat_out") return null; // That says it already.
  if (me.sitting_out) return t(isInHand(view) ? "status.sitting_out_next" : "status.sitting_out");
  if (me.rebuying && !view.last_hand) return t("status.rebuying");
  if (!me.stack) return !tournament && !isInHand(view) && t("status.broke");
  return hand && !hand.over && !me.cards.length && !view.last_hand && t("status.dealt_in_next");
}

/** @param {TableView} view */
function nextStakes({ next_stakes, tournament, settings, hand }) {
  const next = tournament
    ? !tournament.on_break && hand && !hand.over && tournament.stakes
    : next_stakes;
  if (!next || amountsOf(next) === amountsOf(settings)) return null;
  return t("status.next_stakes", { stakes: limitName({ ...settings, ...next }) });
}

/** @param {TableView} view */
function nextRules({ next_timer, next_stakes, settings }) {
  const isNewMuck = next_stakes && next_stakes.muck !== settings.muck;
  return [
    next_timer !== null &&
      t(next_timer ? "status.next_timer" : "status.next_no_timer", { time: seconds(next_timer) }),
    isNewMuck && t(next_stakes.muck ? "status.next_muck_on" : "status.next_muck_off"),
  ];
}

/** @type {(tournament: Tournament, entry: Entrant, view: TableView) => Child} */
function ownPlace(tournament, entry, { status }) {
  const { entrants, structure, takes_entries, table } = tournament;
  const { place, prize: points, stack, moved } = entry;
  if (stack && !place)
    return status !== "ended" && moved && t(`tournament.moved_${moved}`, { table });
  const isTied = entrants.filter((each) => each.place === place).length > 1;
  const [plain, paid] = isTied
    ? ["tied", "tied_won"]
    : ["finished", place === 1 ? "you_won" : "won"];
  const finish = t(`tournament.${place ? (points ? paid : plain) : "out"}`, { place, points });
  if (status === "ended" || entry.removed || !structure.re_entries) return finish;
  const whyNot = takes_entries ? "tournament.no_re_entry_left" : "tournament.entries_closed";
  const again = entry.may_re_enter ? "tournament.may_re_enter" : whyNot;
  return [finish, " ", t(again, { level: structure.late_levels })];
}

/** @type {(tournament: Tournament, view: TableView) => Child[]} */
function aroundTheTables(tournament, view) {
  const { table, waits_for, hand_for_hand, on_break } = tournament;
  const isPlaying = view.hand && !view.hand.over;
  const isWatching = !mySeat(view) && tablesInUse(tournament).length > 1;
  return [
    isWatching && t("tournament.watching", { table }),
    waits_for && t(`tournament.waits_${waits_for}`),
    isPlaying && hand_for_hand && t("tournament.hand_for_hand"),
    isPlaying && on_break && t("tournament.break_next"),
  ];
}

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
    return isNew && t("mix.changed", { game: gameName(hand.variant), aim });
  }
  const chooser = seats.find((seat) => seat.player === mix.chooser);
  if (chooser && chooser.player !== you) return t("mix.choosing", { name: nameOf(chooser) });
  if (chooser) {
    const clock =
      secondsLeft !== null &&
      el("span", { "aria-hidden": "true" }, " ", t("mix.seconds", { seconds: secondsLeft }));
    return [t("mix.your_choice"), clock];
  }
  if (!hand && !(mix.dealers_choice && mix.next && status === "running")) {
    const games = listed(mix.variants.map(gameName));
    return t(mix.dealers_choice ? "mix.dealers_choice" : "mix.in_turn", { games });
  }
  if (!mix.next || (mix.hands_left ?? 0) > WARNING_HANDS) return null;
  const game = gameName(mix.next);
  return t(mix.hands_left ? "mix.later" : "mix.next", {
    now: gameName(settings.variant),
    game,
    hands: mix.hands_left,
  });
}
