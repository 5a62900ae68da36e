/** One player at the table: his cards, his name plate and his bet. */
/** @import {Clock, FeltSeat, Scene} from "./felt.js" */
/** @import {Child, Markup} from "./patch.js" */
/** @import {Hand} from "./types.js" */
/** @import {Unit} from "./words.js" */

import { card } from "./cards.js";
import { chips } from "./chips.js";
import { classes } from "./controls.js";
import { el } from "./patch.js";
import { chanceText, handNames, nameOf } from "./poker-terms.js";
import { wonWith } from "./result.js";
import { SERVER } from "./server.js";
import { money, t } from "./words.js";

const SHORT_NAME = 9; // letters that can share a line with a stack

/** @type {(seat: FeltSeat, hand: Hand | null) => boolean} whether all can see his down cards */
export const isTurnedUp = (seat, hand) =>
  Boolean(hand?.shown.includes(seat.player)) || seat.chance !== undefined;

/** @type {(seat: FeltSeat) => string[]} */
export const cardsOthersSee = ({ cards, face_down }) =>
  cards.map((code, place) => (face_down.includes(place) ? "??" : code));

/** @type {(seat: FeltSeat, hand: Hand | null) => boolean} */
const isDealtIn = (seat, hand) =>
  Boolean(hand?.players.some(({ player }) => player === seat.player));

/**
 * @param {FeltSeat} seat
 * @param {Scene} scene
 * @param {Unit} unit
 * @param {{place?: string, clock?: Clock | null}} details
 */
export function seatBox(seat, { hand, you }, unit, { place = "", clock }) {
  const isMe = seat.player === you;
  const isOpen = isTurnedUp(seat, hand);
  const isToAct = hand?.to_act === seat.player;
  const won = winnings(hand, seat.player);
  const { ways = [], cards: five = null } = hand ? wonWith(hand, seat.player) : {};
  const flags = {
    seat: true,
    [place]: place,
    me: isMe,
    "to-act": isToAct,
    out: (seat.folded && !isOpen) || (!isDealtIn(seat, hand) && (hand || seat.sitting_out)),
    winner: won,
    beaten: hand?.contested && !won,
  };
  const badges = won
    ? [badge("won", money(won, unit, true)), hand && halvesWon(hand, ways)]
    : isToAct
      ? clock && clockBadge(clock)
      : lastWord(seat, hand);
  return el(
    "div",
    { key: seat.player, class: classes(flags), role: "group", "aria-label": nameOf(seat) },
    seatCards(seat, hand, five, isMe && !isOpen),
    el(
      "div",
      { class: "plate" },
      avatar(seat),
      facts(seat, hand, badges, unit),
      (isMe || isOpen) && hand && holding(seat, hand, ways.length ? ways : hand.ways),
    ),
    seat.bet > 0 && el("div", { key: seat.bet, class: "wager" }, chips(seat.bet, unit)),
  );
}

/**
 * His initial, in his chair's colour.
 * @param {{player: number, chair?: number, name: string, bot: string | null}} player
 */
function avatar(player) {
  const [initial = ""] = /[\p{L}\p{N}]|\p{S}/u.exec(nameOf(player)) ?? [];
  const colour = (player.chair ?? player.player) % SERVER.limits.most_players;
  return el("span", { class: `avatar player-${colour}`, "aria-hidden": "true" }, initial);
}

/** @type {(seat: FeltSeat, hand: Hand | null, badges: Child, unit: Unit) => Child} */
function facts(seat, hand, badges, unit) {
  const isDealer = hand?.players.at(-1)?.player === seat.player;
  const button = [
    el("span", { "aria-hidden": "true" }, "D"),
    el("span", { class: "unseen" }, t("felt.dealer")),
  ];
  return el(
    "div",
    { class: classes({ "plate-text": true, long: nameOf(seat).length > SHORT_NAME }) },
    el(
      "div",
      {},
      el("bdi", { class: "name" }, nameOf(seat)),
      isDealer && el("span", { class: "dealer" }, button),
    ),
    el(
      "div",
      {},
      seat.stack !== null && el("span", { class: "stack" }, money(seat.stack, unit)),
      badges,
    ),
  );
}

/**
 * @param {FeltSeat} seat
 * @param {Hand} hand
 * @param {string[]} ways in which it is named: a winner's only as it won
 */
function holding(seat, hand, ways) {
  const names = handNames(hand, seat, true);
  const high = ways.includes("high") && names.high;
  const low = ways.includes("low") && names.low;
  const second = low && high ? el("span", { class: "low" }, low) : low;
  return (
    (high || low) &&
    el(
      "span",
      { class: "ranking" },
      high,
      high && low && el("span", { class: "and" }, " · "),
      second,
    )
  );
}

/**
 * Those dealt face down come first, and then the board.
 * @param {FeltSeat} seat
 * @param {Hand | null} hand
 * @param {string[] | null} five with which he won
 * @param {boolean} isPrivate
 */
function seatCards({ cards, face_down, player }, hand, five, isPrivate) {
  const order = Math.max(0, hand?.players.findIndex((each) => each.player === player) ?? 0);
  const slots = cards.map((code, place) => {
    const wins = five?.includes(code);
    const flags = { slot: true, down: code === "??", wins, spare: five && !wins };
    // A new key is a new element, which comes from the dealer. The first three come in rounds.
    const style = { "--dealt": order + (place < 3 ? place * (hand?.players.length ?? 0) : 0) };
    return el(
      "span",
      { key: `${hand?.number}.${place}`, class: classes(flags), style },
      card(code),
    );
  });
  const hole = slots.filter((_, place) => face_down.includes(place));
  const isKnown = face_down.some((place) => cards[place] !== "??");
  const label = isPrivate && isKnown && el("small", {}, t("felt.private"));
  return el(
    "div",
    { class: "cards", dir: "ltr" },
    hole.length > 0 &&
      el("span", { class: classes({ hole: true, known: isKnown }) }, el("span", {}, hole), label),
    slots.filter((slot) => !hole.includes(slot)),
  );
}

/** @type {(hand: Hand | null, player: number) => number} */
function winnings(hand, player) {
  const awards = hand?.pots.flatMap((pot) => pot.awards) ?? [];
  return awards.reduce((sum, award) => sum + (award.player === player ? award.amount : 0), 0);
}

/** @type {(kind: string, words: Child) => Markup} */
const badge = (kind, words) => el("span", { key: kind, class: `badge ${kind}` }, words);

/** @param {Clock} clock */
const clockBadge = ({ left, isBank }) =>
  badge("clock", isBank ? t("seat.bank", { seconds: left }) : String(left));

/** @type {(hand: Hand, won: string[]) => Child} */
function halvesWon({ ways }, won) {
  const halves = ways.filter((way) => won.includes(way));
  if (ways.length < 2 || !halves.length) return null;
  return badge("half", t(`seat.won_${halves.length > 1 ? "both" : halves[0]}`));
}

/**
 * What he last did, or why he is not playing.
 * @type {(seat: FeltSeat, hand: Hand | null) => Child}
 */
function lastWord(seat, hand) {
  const isPlaying = seat.cards.length > 0 && !seat.folded;
  const isRemoved = seat.notice?.kind === "removed";
  if (typeof seat.chance === "number") return badge("chance", chanceText(seat.chance));
  if (hand?.mucked.includes(seat.player)) return badge("away", t("seat.mucked"));
  if (seat.all_in) return badge("all-in", t("move.all_in"));
  if ((seat.leaving || isRemoved) && !(isPlaying && hand?.over))
    return badge("away", t(isRemoved ? "seat.removed" : "seat.leaving"));
  if (seat.sitting_out && !isPlaying) return badge("away", t("seat.out"));
  if (seat.last_move && (seat.folded || !hand?.over))
    return badge(seat.last_move.kind, t(`did.${seat.last_move.kind}`));
  if (hand && !isDealtIn(seat, hand))
    return badge("away", t(seat.stack ? "seat.next" : "seat.broke"));
  return null;
}
