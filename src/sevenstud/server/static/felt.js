/** The table itself: seats, cards and pots. It draws what it is given and knows no rules. */
/** @import {Hand, Scene, Seat, Unit} from "./types.js" */

import { card, cardRow } from "./cards.js";
import { classes, el, fill, redraw } from "./dom.js";
import { handName, money, moveName, potName, say, t } from "./words.js";

/** For each number of players, which of the eight places they take, clockwise from the bottom. */
const PLACES = ["", "0", "04", "035", "0246", "01357", "013457", "0123567", "01234567"];

export class Felt {
  stage = el("div", { class: "stage" });
  element = el("section", { class: "felt", "aria-label": say("felt.label") }, this.stage);
  #centre = el("div", { class: "centre" });
  #dead = el("div", { class: "dead" });
  /** @type {Map<number, HTMLElement>} */
  #seats = new Map();
  /** @type {Set<string>} What was on the table last time, so that only new things move. */
  #before = new Set();
  /** @type {Set<string>} */
  #now = new Set();

  /**
   * @param {Scene} scene
   * @param {Unit} unit
   */
  draw(scene, unit) {
    const { seats, hand } = scene;
    const first = Math.max(
      0,
      seats.findIndex((seat) => seat.player === scene.you),
    );
    const clockwise = [...seats.slice(first), ...seats.slice(0, first)];
    this.#before = this.#now;
    this.#now = new Set();
    const boxes = clockwise.map((seat, index) => {
      const box = this.#seats.get(seat.player) ?? el("div", { role: "group" });
      this.#seats.set(seat.player, box);
      this.#drawSeat(box, seat, PLACES[seats.length]?.[index] ?? "0", scene, unit);
      return box;
    });
    fill(this.#centre, ...centre(scene, unit));
    const dead = hand?.dead ?? [];
    fill(this.#dead, ...(dead.length ? [el("span", {}, t("felt.dead")), cardRow(dead)] : []));
    redraw(this.stage, [clockwise.map((seat) => seat.player)], () => [
      el("div", { class: "oval" }),
      this.#centre,
      this.#dead,
      ...boxes,
    ]);
  }

  /**
   * @param {number | null} secondsLeft
   * @param {number} allowed
   */
  showClock(secondsLeft, allowed) {
    const share = secondsLeft === null ? 1 : secondsLeft / allowed;
    this.stage.style.setProperty("--time-left", String(share));
    this.stage.classList.toggle("hurry", secondsLeft !== null && secondsLeft < 8);
    const clock = this.stage.querySelector(".clock");
    if (clock) clock.textContent = secondsLeft === null ? "" : String(Math.ceil(secondsLeft));
  }

  /** @param {unknown[]} thing */
  #isNew(...thing) {
    const key = JSON.stringify(thing);
    this.#now.add(key);
    return !this.#before.has(key);
  }

  /**
   * @param {HTMLElement} box
   * @param {Seat} seat
   * @param {string} place
   * @param {Scene} scene
   * @param {Unit} unit
   */
  #drawSeat(box, seat, place, { hand, you }, unit) {
    const isMe = seat.player === you;
    const won = winnings(hand, seat.player);
    const isShown = hand?.shown.includes(seat.player);
    const isToAct = hand?.to_act === seat.player;
    box.className = classes({
      seat: true,
      [`place-${place}`]: true,
      me: isMe,
      "to-act": isToAct,
      out: seat.folded || (!seat.cards.length && (hand || seat.sitting_out)),
      winner: won,
    });
    box.setAttribute("aria-label", seat.name);

    const five = won && isShown ? seat.ranking?.best_five : undefined;
    const slots = seat.cards.map((code, index) => {
      const fresh = this.#isNew(hand?.number, seat.player, index, code);
      const spare = five && !five.includes(code);
      const flags = { slot: true, down: code === "??", fresh, spare };
      return el("span", { class: classes(flags) }, card(code));
    });
    const [hole, board] = [[...slots.slice(0, 2), ...slots.slice(6)], slots.slice(2, 6)];
    const isPrivate = isMe && !isShown && seat.cards[0] && seat.cards[0] !== "??";
    const tray = () =>
      el("span", { class: "hole" }, el("span", {}, ...hole), el("small", {}, t("felt.private")));
    const cards = el(
      "div",
      { class: "cards", dir: "ltr" },
      ...(isPrivate ? [tray()] : hole),
      ...board,
    );

    const isDealer = hand?.players.at(-1)?.player === seat.player;
    const plate = el(
      "div",
      { class: "plate" },
      isDealer && el("abbr", { class: "dealer", title: say("felt.dealer") }, "D"),
      el("bdi", { class: "name" }, seat.name),
      seat.stack !== null && el("span", { class: "stack" }, money(seat.stack, unit)),
    );
    const [kind, words] = isToAct ? ["", null] : badge(seat, won, hand, unit);
    const fresh = this.#isNew(hand?.number, seat.player, kind, seat.last_move);
    const notes = el(
      "div",
      { class: "notes" },
      isToAct && el("span", { class: "badge clock" }),
      words && el("span", { class: classes({ badge: true, [kind]: true, fresh }) }, words),
      seat.ranking &&
        (isMe || (isShown && !won)) &&
        el("span", { class: "ranking" }, handName(seat.ranking)),
    );
    fill(box, cards, plate, notes);
  }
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
 * @param {Seat} seat
 * @param {number} won
 * @param {Hand | null} hand
 * @param {Unit} unit
 * @returns {[string, Node | null]}
 */
function badge(seat, won, hand, unit) {
  if (won) return ["won", money(won, unit, true)];
  if (seat.leaving) return ["fold", t("seat.leaving")];
  if (seat.sitting_out && (seat.folded || !seat.cards.length)) return ["fold", t("seat.out")];
  if (seat.all_in) {
    const amount = money(seat.bet, unit);
    return ["all-in", seat.bet ? t("move.all_in_for", { amount }) : t("move.all_in")];
  }
  if (seat.last_move && (seat.folded || !hand?.over)) {
    return [seat.last_move.kind, moveName(seat.last_move, unit)];
  }
  if (hand && !seat.cards.length) return ["fold", t(seat.stack ? "seat.next" : "seat.broke")];
  return ["", null];
}

/**
 * @param {Scene} scene
 * @param {Unit} unit
 */
function centre({ hand, pot }, unit) {
  if (!hand) return [el("div", { class: "street" }, t("app.title"))];
  const total = hand.over ? hand.pots.reduce((sum, each) => sum + each.amount, 0) : pot;
  const stage = hand.shown.length ? "street.showdown" : `street.${hand.street}`;
  const sidePots = hand.pots.map(({ amount }, place, all) =>
    el("li", {}, potName(place, all.length), " ", el("b", {}, money(amount, unit))),
  );
  return [
    el("div", { class: "street" }, t(stage)),
    el("div", { class: "pot" }, el("small", {}, t("pot.only")), money(total, unit)),
    sidePots.length > 1 && el("ul", { class: "side-pots" }, ...sidePots),
    hand.common &&
      el("div", { class: "common" }, card(hand.common), el("small", {}, t("felt.common"))),
  ];
}
