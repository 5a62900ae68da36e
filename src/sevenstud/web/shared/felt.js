/** The table itself: its seats, its pots and the cloth. It draws what it is given and knows no rules. */
/** @import {Child} from "./patch.js" */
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
import { gameName } from "./poker-terms.js";
import { wonWith } from "./result.js";
import { isTurnedUp, seatBox } from "./seat.js";
import { money, say, t } from "./words.js";

/** For each number of players, which of the eight places they take, clockwise from the bottom. */
const PLACES = ["", "0", "04", "035", "0246", "02356", "013457", "0123567", "01234567"];
const HURRY = 8; // seconds

/**
 * @param {Scene} scene
 * @param {Stakes} stakes
 * @param {Clock | null} clock
 * @param {Child} finale which takes the pot's place
 */
export function felt(scene, stakes, clock = null, finale = null) {
  const { seats, hand, you } = scene;
  const clockwise = clockwiseFrom(you, seats);
  const places = new Map(
    clockwise.map(({ player }, index) => [player, `place-${PLACES[seats.length]?.[index]}`]),
  );
  const flags = {
    stage: true,
    [hand?.variant ?? stakes.variant]: true,
    few: seats.length < 5,
    full: seats.length > 5,
    crowded: seats.length > 6,
    showdown: seats.some((seat) => isTurnedUp(seat, hand)),
  };
  return feltBox(flags, clock, [
    el("div", { class: "oval" }),
    finale || centre(scene, stakes),
    hand && flights(hand, places), // They pass under the seats.
    hand && extras(hand, stakes),
    clockwise.map((seat) =>
      seatBox(seat, scene, stakes, { place: places.get(seat.player), clock }),
    ),
  ]);
}

/**
 * The box that seats stand in. It holds the time left, which the seat to act shows.
 * @param {Record<string, unknown>} flags
 * @param {Clock | null} clock
 * @param {Child[]} contents
 */
export function feltBox(flags, clock, contents) {
  const attributes = {
    class: classes({ ...flags, hurry: clock && clock.left < HURRY }),
    style: { "--time-left": clock ? clock.left / clock.allowed : 1 },
  };
  return el(
    "section",
    { class: "felt", "aria-label": say("felt.label") },
    el("div", attributes, ...contents),
  );
}

/** @type {(you: number | null, seats: FeltSeat[]) => FeltSeat[]} */
export function clockwiseFrom(you, seats) {
  const first = seats.findIndex((seat) => seat.player === you);
  return first < 0 ? seats : [...seats.slice(first), ...seats.slice(0, first)];
}

/** @param {Scene} scene */
export const potOf = ({ hand, pot }) =>
  hand?.over ? hand.pots.reduce((sum, each) => sum + each.amount, 0) : pot;

/**
 * @param {Scene} scene
 * @param {Stakes} stakes
 */
export function centre(scene, stakes) {
  const { hand } = scene;
  const variant = hand?.variant ?? stakes.variant;
  const stage = hand?.contested ? "showdown" : hand?.street;
  return el(
    "div",
    { class: "centre" },
    el(
      "div",
      { class: "title" },
      el("b", { key: variant, class: "game" }, gameName(variant)),
      stage ? el("div", { class: "street" }, t(`street.${stage}`)) : null,
    ),
    hand &&
      el(
        "div",
        { class: hand.over ? "pot paid" : "pot" },
        chips(potOf(scene), stakes, el("small", {}, t("pot.only"))),
      ),
  );
}

/**
 * What only some hands have: side pots, a common card and dead cards.
 * @param {Hand} hand
 * @param {Unit} unit
 */
export function extras(hand, unit) {
  const { pots, common, dead, over, contested, showdown } = hand;
  const sidePots = pots.map((each, number) => {
    const amount = el("b", {}, money(each.amount, unit));
    return el("li", {}, t(number ? "felt.side_pot" : "felt.main_pot", { number, amount }));
  });
  const wins =
    common && showdown.some(({ player }) => wonWith(hand, player).cards?.includes(common));
  return el(
    "div",
    { class: "extras" },
    sidePots.length > 1 && !over && el("ul", { class: "side-pots" }, sidePots),
    common &&
      el(
        "div",
        { class: classes({ common: true, wins }) },
        el("small", {}, t("felt.common")),
        card(common),
      ),
    dead.length > 0 &&
      !contested &&
      el("div", { class: "dead" }, el("small", {}, t("felt.dead")), cardRow(dead)),
  );
}
