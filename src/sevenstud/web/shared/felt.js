/** The table itself: seats, cards and pots. It draws what it is given and knows no rules. */
/** @import {Child, Markup} from "./patch.js" */
/** @import {Hand, Seat, Stakes, TableSeat} from "./types.js" */
/** @import {Unit} from "./words.js" */
/**
 * @typedef {Seat & Partial<Omit<TableSeat, keyof Seat>> & {chance?: number | null}} FeltSeat
 * @typedef {{you: number | null, pot: number, seats: FeltSeat[], hand: Hand | null}} Scene
 * @typedef {{left: number, allowed: number, isBank?: boolean}} Clock in seconds
 */

import { card, cardRow } from "./cards.js";
import { chips, flights } from "./chips.js";
import { classes } from "./controls.js";
import { el } from "./patch.js";
import { chanceText, gameName, handNames, nameOf } from "./poker-terms.js";
import { wonWith } from "./result.js";
import { amountText, money, say, t } from "./words.js";

/** For each number of players, which of the eight places they take, clockwise from the bottom. */
const PLACES = ["", "0", "04", "035", "0246", "01357", "013457", "0123567", "01234567"];
const PLATE_LETTERS = 15; // of a name and a stack, on one line
const HURRY = 8; // seconds

/**
 * @param {Scene} scene
 * @param {Stakes} unit
 * @param {Clock | null} clock
 */
export function felt(scene, unit, clock = null) {
  const { seats, hand, you } = scene;
  const clockwise = clockwiseFrom(you, seats);
  const places = new Map(
    clockwise.map(({ player }, index) => [player, `place-${PLACES[seats.length]?.[index]}`]),
  );
  const variant = hand?.variant ?? unit.variant;
  const dead = hand && !hand.contested ? hand.dead : [];
  const flags = {
    stage: true,
    [variant]: true,
    crowded: seats.length > 6,
    showdown: hand?.contested,
    hurry: clock && clock.left < HURRY,
  };
  return el(
    "section",
    { class: "felt", "aria-label": say("felt.label") },
    el(
      "div",
      { class: classes(flags), style: { "--time-left": clock ? clock.left / clock.allowed : 1 } },
      el("div", { class: "oval" }),
      el(
        "div",
        { class: "centre" },
        el("b", { key: variant, class: "game" }, gameName(variant)),
        centre(scene, unit),
      ),
      el(
        "div",
        { class: "dead" },
        dead.length > 0 && [el("span", {}, t("felt.dead")), cardRow(dead)],
      ),
      clockwise.map((seat) => seatBox(seat, places.get(seat.player) ?? "", scene, unit, clock)),
      hand && flights(hand, places),
    ),
  );
}

/** @type {(you: number | null, seats: FeltSeat[]) => FeltSeat[]} */
function clockwiseFrom(you, seats) {
  const first = seats.findIndex((seat) => seat.player === you);
  return first < 0 ? seats : [...seats.slice(first), ...seats.slice(0, first)];
}

/** @param {Clock} clock */
const clockBadge = ({ left, isBank }) =>
  el("span", { class: "badge clock" }, isBank ? t("seat.bank", { seconds: left }) : String(left));

/**
 * @param {FeltSeat} seat
 * @param {string} place
 * @param {Scene} scene
 * @param {Unit} unit
 * @param {Clock | null} clock
 */
function seatBox(seat, place, { hand, you }, unit, clock) {
  const isMe = seat.player === you;
  const won = winnings(hand, seat.player);
  const isToAct = hand?.to_act === seat.player;
  const isTurnedUp = Boolean(hand?.shown.includes(seat.player)) || seat.chance !== undefined;
  const flags = {
    seat: true,
    [place]: true,
    me: isMe,
    "to-act": isToAct,
    out: (seat.folded && !isTurnedUp) || (!seat.cards.length && (hand || seat.sitting_out)),
    winner: won,
  };
  const { ways = [], cards: five = null } = hand ? wonWith(hand, seat.player) : {};
  const notes = el(
    "div",
    { class: "notes" },
    seat.bet > 0 && chips(seat.bet, unit),
    isToAct ? clock && clockBadge(clock) : badge(seat, won, hand, unit),
    (isMe || isTurnedUp) && hand && holding(seat, hand, isMe ? [] : ways),
  );
  // The button lies on his first card, so it gives way when that is turned up.
  const hasButton = hand?.players.at(-1)?.player === seat.player && !isTurnedUp;
  return el(
    "div",
    { key: seat.player, class: classes(flags), role: "group", "aria-label": nameOf(seat) },
    seatCards(seat, { hand: hand?.number, five, isPrivate: isMe && !isTurnedUp }),
    plate(seat, hasButton, unit),
    notes,
  );
}

/**
 * @param {FeltSeat} seat
 * @param {Hand} hand
 * @param {string[]} told the ways in which he won, which the result names
 */
function holding(seat, hand, told) {
  const names = handNames(hand, seat, true);
  const high = !told.includes("high") && names.high;
  const low = !told.includes("low") && names.low;
  const second = low && names.high ? el("span", { class: "low" }, low) : low;
  return (high || low) && el("span", { class: "ranking" }, high, high && low && " ", second);
}

/**
 * Those dealt face down come first, and then the board.
 * @param {FeltSeat} seat
 * @param {{hand?: number, five: string[] | null, isPrivate: boolean}} details
 */
function seatCards({ cards, face_down }, { hand, five, isPrivate }) {
  const slots = cards.map((code, place) => {
    const flags = { slot: true, down: code === "??", spare: five && !five.includes(code) };
    // A new key is a new element, which is dealt in with a flourish.
    return el("span", { key: `${hand}.${place}.${code}`, class: classes(flags) }, card(code));
  });
  const hole = slots.filter((_, place) => face_down.includes(place));
  const board = slots.filter((slot) => !hole.includes(slot));
  const hasTray = isPrivate && face_down.some((place) => cards[place] !== "??");
  const tray =
    hasTray &&
    el("span", { class: "hole" }, el("span", {}, hole), el("small", {}, t("felt.private")));
  return el("div", { class: "cards", dir: "ltr" }, tray || hole, board);
}

/**
 * @param {FeltSeat} seat
 * @param {boolean} isDealer
 * @param {Unit} unit
 */
function plate(seat, isDealer, unit) {
  const name = nameOf(seat);
  const letters = name.length + amountText(seat.stack ?? 0, unit).length;
  return el(
    "div",
    { class: classes({ plate: true, long: letters > PLATE_LETTERS }) },
    isDealer && el("abbr", { class: "dealer", title: say("felt.dealer") }, "D"),
    el("bdi", { class: "name" }, name),
    seat.stack !== null && el("span", { class: "stack" }, money(seat.stack, unit)),
  );
}

/**
 * @param {Hand | null} hand
 * @param {number} player
 */
function winnings(hand, player) {
  const awards = hand?.pots.flatMap((pot) => pot.awards) ?? [];
  return awards.reduce((sum, award) => sum + (award.player === player ? award.amount : 0), 0);
}

/**
 * @param {FeltSeat} seat
 * @param {number} won
 * @param {Hand | null} hand
 * @param {Unit} unit
 */
function badge(seat, won, hand, unit) {
  /** @type {(kind: string, words: Child) => Markup} */
  const shown = (kind, words) => el("span", { key: kind, class: `badge ${kind}` }, words);
  const isPlaying = seat.cards.length > 0 && !seat.folded;
  if (won) return shown("won", money(won, unit, true));
  if (typeof seat.chance === "number") return shown("chance", chanceText(seat.chance));
  if (hand?.mucked.includes(seat.player)) return shown("away", t("seat.mucked"));
  if (seat.all_in) return shown("all-in", t("move.all_in"));
  if (seat.leaving && !(isPlaying && hand?.over)) return shown("away", t("seat.leaving"));
  if (seat.sitting_out && !isPlaying) return shown("away", t("seat.out"));
  if (seat.last_move && (seat.folded || !hand?.over)) {
    return shown(seat.last_move.kind, t(`did.${seat.last_move.kind}`));
  }
  if (hand && !seat.cards.length) return shown("away", t(seat.stack ? "seat.next" : "seat.broke"));
  return null;
}

/**
 * @param {Scene} scene
 * @param {Unit} unit
 */
function centre({ hand, pot }, unit) {
  if (!hand) return null;
  const total = hand.over ? hand.pots.reduce((sum, each) => sum + each.amount, 0) : pot;
  const stage = hand.contested ? "street.showdown" : `street.${hand.street}`;
  const sidePots = hand.pots.map((each, number) => {
    const amount = el("b", {}, money(each.amount, unit));
    return el("li", {}, t(number ? "felt.side_pot" : "felt.main_pot", { number, amount }));
  });
  return [
    el("div", { class: "street" }, t(stage)),
    el("div", { class: "pot" }, el("small", {}, t("pot.only")), chips(total, unit)),
    sidePots.length > 1 && !hand.over && el("ul", { class: "side-pots" }, sidePots),
    hand.common &&
      el("div", { class: "common" }, card(hand.common), el("small", {}, t("felt.common"))),
  ];
}
