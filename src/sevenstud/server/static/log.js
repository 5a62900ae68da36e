/** A hand in words. */
/** @import {Hand, HandEvent, Scene, Unit} from "./types.js" */

import { cardRow } from "./cards.js";
import { el, redraw } from "./dom.js";
import { handName, money, moveName, potName, say, t } from "./words.js";

const HANDS_KEPT = 30;

/**
 * @param {Hand} hand
 * @param {number | undefined} player
 */
const nameOf = (hand, player) => hand.players.find((each) => each.player === player)?.name ?? "";

/**
 * Who won each pot, and with which five cards.
 * @param {Scene} scene
 * @param {Hand} hand
 * @param {Unit} unit
 */
export function resultLines({ seats }, hand, unit) {
  const told = new Set();
  return hand.pots.flatMap((pot, place) =>
    pot.awards.map(({ player, amount }) => {
      const values = {
        name: nameOf(hand, player),
        pot: potName(place, hand.pots.length),
        amount: money(amount, unit),
      };
      const line = el(
        "span",
        { class: "result" },
        el("b", {}, t(hand.pots.length > 1 ? "log.wins_pot" : "log.wins", values)),
      );
      const ranking = seats.find((seat) => seat.player === player)?.ranking;
      if (ranking && hand.shown.includes(player) && !told.has(player)) {
        line.append(el("span", {}, el("span", {}, handName(ranking)), cardRow(ranking.best_five)));
      }
      told.add(player);
      return line;
    }),
  );
}

/**
 * @param {HandEvent} event
 * @param {Hand} hand
 * @param {Unit} unit
 */
export function eventWords(event, hand, unit) {
  if (event.street) return t(`street.${event.street}`);
  const values = { name: nameOf(hand, event.player), move: moveName(event, unit) };
  return t(event.all_in ? "log.all_in" : "log.move", values);
}

/**
 * It opens beside the table, so that the player keeps his place.
 * @param {string} table
 * @param {number} [number] without it, the list of hands
 */
export function reviewLink(table, number) {
  const href = `/review?table=${table}${number ? `&hand=${number}` : ""}`;
  return el(
    "a",
    { href, target: "_blank", class: number ? null : "button" },
    t(number ? "review.this" : "review.hands"),
  );
}

export class Log {
  element = el("div", {
    class: "log",
    tabindex: 0,
    role: "region",
    "aria-label": say("log.title"),
  });
  /** @type {Map<number, HTMLElement>} */
  #hands = new Map();

  /** @param {string} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * @param {Scene} scene
   * @param {Unit} unit
   */
  draw(scene, unit) {
    const { hand } = scene;
    if (!hand) return;
    const log = this.element;
    const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const section = this.#hands.get(hand.number) ?? log.appendChild(el("div"));
    this.#hands.set(hand.number, section);
    for (const [number, old] of this.#hands) {
      if (number > hand.number - HANDS_KEPT) break;
      old.remove();
      this.#hands.delete(number);
    }
    redraw(section, [hand.events, hand.over], () => [
      el("h3", {}, t("log.hand", { number: hand.number })),
      ...hand.events.map((event) => el("p", { class: event.kind }, eventWords(event, hand, unit))),
      ...hand.shown.map((player) => {
        const { cards = [] } = scene.seats.find((seat) => seat.player === player) ?? {};
        const values = { name: nameOf(hand, player), cards: cardRow(cards) };
        return el("p", { class: "shows" }, t("log.shows", values));
      }),
      ...resultLines(scene, hand, unit).map((line) => el("p", {}, line)),
      hand.over && reviewLink(this.table, hand.number),
    ]);
    if (wasAtEnd) log.scrollTop = log.scrollHeight;
  }
}
