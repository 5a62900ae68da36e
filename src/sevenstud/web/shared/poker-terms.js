/** What players call hands, moves, pots and each other. */
/** @import {Hand, Low, Options, Ranking, Stakes} from "./types.js" */
/** @import {Unit} from "./words.js" */

import { limitOf } from "./betting-limit.js";
import { el } from "./patch.js";
import { amountText, has, listed, ltr, money, percent, say, t, wordsIn } from "./words.js";

/**
 * A built-in bot is called by its kind, in the page's language, and its number.
 * @param {{name: string, bot: string | null}} player
 */
export function nameOf({ name, bot }) {
  return bot && has(`bot.${bot}`) ? `${say(`bot.${bot}`)} ${name.split(" ").at(-1)}` : name;
}

/**
 * @param {Hand} hand
 * @param {number | null} player
 */
export function nameIn(hand, player) {
  const found = hand.players.find((each) => each.player === player);
  return found ? nameOf(found) : "";
}

/**
 * @param {Pick<Ranking, "category" | "ranks" | "kickers">} ranking
 * @param {boolean} isShort for where a low must fit beside it
 */
function handName({ category, ranks: [first, second], kickers }, isShort = false) {
  if (category === "straight_flush" && first === "A") return t("hand.royal_flush");
  const isOneCard = /high_card|straight|flush/.test(category);
  const rank = (/** @type {string | undefined} */ letter) =>
    isShort && /two_pair|full_house/.test(category)
      ? letter?.replace("T", "10")
      : say(`${isOneCard ? "rank" : "ranks"}.${letter}`);
  const hand = t(`hand.${category}`, { first: rank(first), second: rank(second) });
  if (!kickers.length) return hand;
  const key = isOneCard ? "hand.then" : "hand.kickers";
  const ranks = kickers.map((letter) => el("bdi", {}, say(`rank.${letter}`)));
  return t(key, { hand, ranks: listed(ranks), count: ranks.length });
}

/**
 * Players call a low by its two worst cards, and by more where another has the same two.
 * @param {Low} low
 * @param {boolean} isShort in figures, for where a high hand must fit beside it
 */
function lowName({ category, ranks, telling, made, draw, unpaired }, isShort = false) {
  const spelt = (/** @type {string[]} */ letters) => ltr(letters.join("-").replace("T", "10"));
  if (category !== "high_card") {
    const named = /two_pair|full_house/.test(category) ? 2 : 1;
    const hand = handName({ category, ranks, kickers: ranks.slice(named, telling) });
    return unpaired.length > 1 ? [hand, " · ", t("low.draw", { ranks: spelt(unpaired) })] : hand;
  }
  if (!made) return draw && ranks.length ? t("low.draw", { ranks: spelt(ranks) }) : t("low.none");
  if (ranks[0] === "5") return t("low.wheel");
  const called = ranks.slice(0, Math.max(2, telling));
  const inWords = called.map((letter) => say(`rank.${letter}`)).join("-");
  const name = isShort ? spelt(called) : ltr(inWords.replace(/^./, (first) => first.toUpperCase()));
  return t("low.made", { ranks: name });
}

/**
 * A player's hand, in each way that counts in this game.
 * @param {Hand} hand
 * @param {{ranking: Ranking | null, low: Low | null}} held
 */
export function handNames({ ways }, { ranking, low }, isShort = false) {
  return {
    high: ways.includes("high") && ranking && handName(ranking, isShort && ways.length > 1),
    low: low && lowName(low, isShort && ways.length > 1),
  };
}

export const gameName = wordsIn("variant");

/**
 * @param {{kind: string, amount: number}} move
 * @param {Unit} unit
 */
export const moveName = (move, unit) =>
  t(`move.${move.kind}`, { amount: money(move.amount, unit) });

/**
 * The moves that a player is offered. A no-limit raise is at its smallest.
 * @param {Options} options
 * @param {Hand} hand
 * @param {Stakes} stakes
 */
export function movesIn({ may_fold, to_call, raise_to }, { stay_kind, raise_kind }, stakes) {
  const totals = stakes.no_limit ? raise_to.slice(0, 1) : [...new Set(raise_to)];
  return [
    ...(may_fold ? [{ kind: "fold", amount: 0 }] : []),
    { kind: stay_kind ?? "check", amount: to_call },
    ...totals.map((amount) => ({ kind: raise_kind ?? "raise", amount })),
  ];
}

/** @param {string} kind of move, for its button's class */
export function lookOf(kind) {
  if (kind === "fold") return "fold";
  return /check|call|bring_in/.test(kind) ? "stay" : "raise";
}

/**
 * @param {Hand["events"][number]} event
 * @param {Hand} hand
 * @param {Unit} unit
 */
export function eventWords(event, hand, unit) {
  if (event.kind === "street") return t(`street.${event.street}`);
  const values = { name: nameIn(hand, event.player), move: moveName(event, unit) };
  return t("all_in" in event && event.all_in ? "log.all_in" : "log.move", values);
}

/**
 * A chance in whole points, in which only certainty reads as 0 or 100.
 * @param {number} share
 */
export function chanceText(share) {
  if (share > 0 && share < 0.01) return ltr(`<${percent(0.01, 0)}`);
  if (share > 0.99 && share < 1) return ltr(`>${percent(0.99, 0)}`);
  return ltr(percent(share, 0));
}

/**
 * @param {number} place
 * @param {number} pots
 */
export function potName(place, pots) {
  if (!place) return t(pots > 1 ? "pot.main" : "pot.only");
  return t(pots > 2 ? "pot.side_number" : "pot.side", { number: place });
}

/** @param {Pick<Stakes, "no_limit" | "ante" | "small_bet" | "big_bet"> & Unit} stakes */
export function limitName(stakes) {
  const amounts = { bets: betSizes(stakes, stakes), ante: money(stakes.ante, stakes) };
  return t(`stakes.${limitOf(stakes).name}`, amounts);
}

/**
 * A value that is the same for the same stakes.
 * @param {Pick<Stakes, "ante" | "bring_in" | "small_bet" | "big_bet">} stakes
 */
export const amountsOf = ({ ante, bring_in, small_bet, big_bet }) =>
  [ante, bring_in, small_bet, big_bet].join();

/**
 * Such as 20/40. If it is too long for its line, it breaks between the two.
 * @param {Pick<Stakes, "small_bet" | "big_bet">} level
 * @param {Unit} unit
 */
export function betSizes({ small_bet, big_bet }, unit) {
  const [small, big] = [small_bet, big_bet].map((bet) => amountText(bet ?? 0, unit));
  return el("bdi", { dir: "ltr" }, `${small}/`, el("wbr"), big);
}
