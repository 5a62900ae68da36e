/** The strip under the table: what is happening, and what you can do about it. */
/** @import {Hand, Seat, Send, TableView} from "./types.js" */
/** @import {Child} from "./dom.js" */

import { button, checkbox, el, redraw } from "./dom.js";
import { resultLines } from "./log.js";
import { moveButtons, stayKind } from "./moves.js";
import { has, money, t } from "./words.js";

/**
 * @typedef {object} Services
 * @property {boolean} isHost
 * @property {Send} send
 * @property {() => void} invite
 * @property {() => HTMLElement} joinForm
 * @property {() => void} showStandings
 */

export class Dock {
  #status = el("div", { class: "status", role: "status", tabindex: 0 });
  #controls = el("div", { class: "controls" });
  element = el("div", { class: "dock" }, this.#status, this.#controls);
  /** The hand and street for which check/fold is ticked. */
  #checkFold = "";
  #turnAnswered = -1;

  /** @param {Services} services */
  constructor(services) {
    this.services = services;
  }

  /**
   * @param {TableView} view
   * @returns {boolean} whether the player is being asked for a move
   */
  draw(view) {
    const { options, hand, settings } = view;
    const me = view.seats.find((seat) => seat.player === view.you);
    const street = `${hand?.number}.${hand?.street}`;
    if (options && this.#checkFold === street) this.#checkOrFold(view);
    const isAsked = Boolean(options) && this.#turnAnswered !== view.turn;
    this.element.className = `dock${isAsked ? " asked" : ""}${settings.no_limit ? " no-limit" : ""}`;
    const news = [view.status, view.trouble, view.has_players, view.last_hand, hand?.to_act];
    redraw(this.#status, [news, hand?.over && hand.number], () =>
      status(view, this.services.isHost),
    );

    if (options && isAsked) {
      redraw(this.#controls, view.turn, () => [moveButtons(view, options, this.services.send)]);
      return true;
    }
    const offers = offersTo(me, view, this.services.isHost);
    redraw(this.#controls, [offers, offers.includes("check_fold") && street], () => [
      offers.includes("join") && this.services.joinForm(),
      el("div", { class: "row" }, ...offers.map((offer) => this.#control(offer, view, street))),
    ]);
    return false;
  }

  /** @param {TableView} view */
  async #checkOrFold(view) {
    const { options, turn } = view;
    this.#checkFold = "";
    const action = options && stayKind(options) === "check" ? "check" : options?.may_fold && "fold";
    if (!action) return;
    this.#turnAnswered = turn;
    if (!(await this.services.send("act", { turn, action }))) this.#turnAnswered = -1;
  }

  /**
   * @param {string} offer
   * @param {TableView} view
   * @param {string} street
   * @returns {Child}
   */
  #control(offer, view, street) {
    const { send, invite, showStandings } = this.services;
    const primary = { class: "primary" };
    const amount = money(view.settings.stack, view.settings);
    switch (offer) {
      case "check_fold":
        return checkbox(t("dock.check_fold"), {
          "aria-keyshortcuts": "X",
          checked: this.#checkFold === street,
          onchange: () => {
            this.#checkFold = this.#checkFold === street ? "" : street;
          },
        });
      case "invite":
        return button(t("invite.title"), invite, view.has_players ? {} : primary);
      case "standings":
        return button(t("standings.title"), showStandings);
      case "home":
        return el("a", { href: "/", class: "button primary" }, t("dock.new_game"));
      case "resume":
        return button(t("do.resume"), () => send("start"), primary);
      case "join":
        return null;
      default:
        return button(
          t(`do.${offer}`, { amount }),
          () => send(offer),
          offer === "add_bot" ? {} : primary,
        );
    }
  }
}

/**
 * @param {Seat | undefined} me
 * @param {TableView} view
 * @param {boolean} isHost
 */
function offersTo(me, { status, hand, seats, settings, has_players }, isHost) {
  if (status === "ended") return ["standings", "home"];
  const hasRoom = seats.length < settings.seats;
  const isInHand = me?.cards.length && !hand?.over;
  const isStalled = status === "waiting" || (seats.length < 2 && !isInHand);
  const offers = {
    join: !me && hasRoom,
    invite: isStalled && (me || isHost) && hasRoom,
    add_bot: isStalled && isHost && hasRoom,
    start: status === "waiting" && isHost && has_players,
    resume: status === "paused" && isHost,
    sit_in: me?.sitting_out && !me.leaving,
    rebuy: me && !me.stack && !isInHand,
    check_fold: status === "running" && isInHand && !me.folded && !me.all_in && !me.leaving,
  };
  return Object.entries(offers).flatMap(([offer, isMade]) => (isMade ? offer : []));
}

/**
 * @param {TableView} view
 * @param {boolean} isHost
 * @returns {Child[]}
 */
function status(view, isHost) {
  const { hand, trouble } = view;
  const line = (/** @type {Child} */ words) => el("p", {}, words);
  if (trouble) {
    const key = has(`trouble.${trouble}`) ? `trouble.${trouble}` : "trouble.other";
    return [el("p", { class: "warning" }, t(key))];
  }
  if (view.status === "waiting") {
    return [
      line(
        t(!view.has_players ? "status.needs_players" : isHost ? "status.ready" : "status.waiting"),
      ),
    ];
  }
  if (view.status === "paused") return [line(t("status.paused"))];
  if (hand && !hand.over)
    return [line(whoseTurn(view, hand)), view.last_hand && line(t("status.last_hand"))];
  const result = hand ? resultLines(view, hand, view.settings).map(line) : [];
  if (view.status === "ended") return [...result, line(t("status.ended"))];
  return result.length && view.has_players ? result : [...result, line(t("status.needs_players"))];
}

/**
 * @param {TableView} view
 * @param {Hand} hand
 */
function whoseTurn(view, hand) {
  if (hand.to_act === view.you) return t("status.your_turn");
  const name = hand.players.find(({ player }) => player === hand.to_act)?.name ?? "";
  return t("status.turn_of", { name });
}
