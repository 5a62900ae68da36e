/** The latest hands, in words and cards. */
/** @import {Child, Markup} from "../shared/patch.js" */
/** @import {Hand, Log, Stakes, StreetEvent, TableView} from "../shared/types.js" */
/** @import {Part, State} from "./state.js" */

import { ask } from "../shared/api.js";
import { boardLink } from "../shared/board-address.js";
import { cardRow } from "../shared/cards.js";
import { el } from "../shared/patch.js";
import { chanceText, eventWords, gameName, handNames, nameIn } from "../shared/poker-terms.js";
import { resultLines } from "../shared/result.js";
import { listed, money, say, t } from "../shared/words.js";
import { screen, seatToken, table, update } from "./state.js";
import { latestByNumber } from "./view-facts.js";

const HANDS_KEPT = 30;

/** @type {WeakMap<Hand, Markup>} Thirty hands are too many to draw again each second. */
const sections = new WeakMap();

let loggedTo = 0; // The log lacks no hand up to this one.
/** @type {Set<Hand>} They stay in sight until the server's own have come. */
let doubted = new Set();

/**
 * @param {Hand[]} log
 * @param {Hand[]} hands these replace any of the same number
 */
const withHands = (log, hands) => latestByNumber([...log, ...hands], HANDS_KEPT);

/**
 * Return the log as a new view leaves it. Each table of a tournament has its own.
 * @type {(view: TableView, state: State) => Hand[]}
 */
export function logWith({ hand, tournament }, { view, log }) {
  const isOtherTable = tournament?.table !== view?.tournament?.table;
  if (isOtherTable) loggedTo = 0;
  return withHands(isOtherTable ? [] : log, hand?.over ? [hand] : []);
}

/**
 * Fetch the hands that ended unseen: before a reload, or while the phone was locked.
 * @param {TableView} view
 * @param {boolean} afresh in place of all that it has, which the server may no longer have
 */
export async function fillLog({ hand, called_off, tournament }, afresh) {
  if (afresh) [loggedTo, doubted] = [0, new Set(screen.state.log.filter((each) => each !== hand))];
  const from = loggedTo;
  loggedTo = hand?.over ? hand.number : (hand?.number ?? called_off ?? 1) - 1;
  if (loggedTo <= from + (hand?.over ? 1 : 0) && !doubted.size) return;
  const replaced = doubted;
  doubted = new Set();
  const query = `first=${from + 1}${tournament ? `&watch=${tournament.table}` : ""}`;
  try {
    /** @type {Log} */
    const { hands } = await ask(`/tables/${table}/log?${query}`, { token: seatToken() });
    const kept = screen.state.log.filter((each) => !replaced.has(each));
    update({ log: withHands(hands, kept) });
  } catch {
    doubted = doubted.size ? doubted : replaced;
    loggedTo = Math.min(loggedTo, from); // The next view tries again.
  }
}

/**
 * It opens beside the table, so that the player keeps his place.
 * @param {number} [number] without it, the list of hands
 */
export function reviewLink(number) {
  const href = `/review?table=${table}&hand=${number ?? 0}`;
  const words = t(number ? "review.this" : "review.hands");
  return el("a", { href, target: "_blank", class: !number && "button" }, words);
}

/** @type {(hand: Hand, stakes: Stakes) => Child} */
function analysisLink(hand, stakes) {
  const viewer = { player: hand.own_cards.length ? ownerOf(hand) : null, cards: hand.own_cards };
  const address = new URL(boardLink(hand, hand.stakes ?? stakes, viewer), location.origin);
  address.searchParams.set("table", table);
  return el("a", { href: address.href, target: "_blank" }, t("board.this"));
}

/**
 * He may have had another seat then, so it is found by his door card.
 * @param {Hand} hand
 */
function ownerOf({ events, own_cards }) {
  const doors = events.flatMap((event) => (event.kind === "street" ? event.cards : []));
  return doors.find(({ card }) => card === own_cards[2])?.player ?? screen.state.view?.you ?? null;
}

/** @type {Part} */
export function log({ hand, settings, called_off, mix }, state) {
  const hands = withHands(state.log, hand ? [hand] : []).map((each) => {
    const drawn = sections.get(each) ?? section(each, settings, Boolean(mix));
    sections.set(each, drawn);
    return drawn;
  });
  return el(
    "div",
    { class: "log", staysAtEnd: true, tabindex: 0, role: "region", "aria-label": say("log.title") },
    hands,
    called_off !== null && el("h3", {}, t("notice.called_off", { hand: String(called_off) })),
  );
}

/**
 * @param {Hand} hand
 * @param {Stakes} unit
 * @param {boolean} isMixed
 */
function section(hand, unit, isMixed) {
  const shown = hand.showdown.map((held) => {
    const names = Object.values(handNames(hand, held)).filter(Boolean);
    return holding(nameIn(hand, held.player), held.cards, listed(names, " · "));
  });
  const lines = hand.events.map((event, place) => {
    if (event.kind === "street") return [turnedUp(hand, event.street - 1), street(event, hand)];
    const reason = hand.forced.find((forced) => forced.event === place)?.reason;
    const why = reason && [" ", el("em", {}, t(`forced.${reason}`))];
    return el("p", { class: event.kind }, eventWords(event, hand, unit), why);
  });
  return el(
    "div",
    { key: hand.number },
    el(
      "h3",
      {},
      t("log.hand", { number: String(hand.number) }),
      isMixed && ` · ${gameName(hand.variant)}`,
    ),
    hand.own_cards.length > 0 && holding(say("log.own_cards"), hand.own_cards, null),
    antes(hand, unit),
    lines,
    turnedUp(hand, hand.street),
    hand.contested && el("p", { class: "street" }, t("street.showdown")),
    shown,
    hand.mucked.map((player) =>
      el(
        "p",
        { class: "fold" },
        t("log.move", { name: nameIn(hand, player), move: t("seat.mucked") }),
      ),
    ),
    hand.over && [
      resultLines(hand, unit),
      reviewLink(hand.number),
      " · ",
      analysisLink(hand, unit),
    ],
  );
}

/** @type {(hand: Hand, unit: Stakes) => Child} */
function antes(hand, unit) {
  const most = Math.max(...hand.players.map(({ ante }) => ante));
  const allIn = hand.players.filter(({ ante, starting_stack }) => ante === starting_stack);
  const lines = allIn.map(({ player, ante }) =>
    t("log.all_in", {
      name: nameIn(hand, player),
      move: t("move.ante", { amount: money(ante, unit) }),
    }),
  );
  return (
    most > 0 &&
    [t("log.antes", { amount: money(most, unit) }), ...lines].map((line) => el("p", {}, line))
  );
}

/**
 * @param {StreetEvent} event
 * @param {Hand} hand
 */
function street({ street, cards, common }, hand) {
  const isRunOut = hand.run_out?.streets.slice(1).some((each) => each.street === street);
  const caught = cards.map(({ player, card }) =>
    el("span", {}, el("bdi", {}, nameIn(hand, player)), cardRow([card])),
  );
  return [
    el("p", { class: "street" }, t(`street.${street}`)),
    caught.length > 0 && !isRunOut && el("p", { class: "caught" }, caught),
    common && holding(say("felt.common"), [common], null),
  ];
}

/**
 * The hands as they stood on one street of an all-in, each with its chance.
 * @param {Hand} hand
 * @param {number} number
 */
function turnedUp(hand, number) {
  const seats = hand.run_out?.streets.find((each) => each.street === number)?.seats;
  return seats?.map(({ player, cards, chance }) =>
    holding(nameIn(hand, player), cards, chance !== null && chanceText(chance)),
  );
}

/** @type {(name: string, cards: string[], about: Child) => Markup} */
const holding = (name, cards, about) =>
  el("p", { class: "shows" }, el("bdi", {}, name), cardRow(cards), about && el("span", {}, about));
