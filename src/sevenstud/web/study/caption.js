/** What is said under the table at one moment of a review. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Decision, Hand, KeptHand, Moment, RatedMove, Review} from "../shared/types.js" */

import { verdictOn, why } from "../shared/advice.js";
import { el } from "../shared/patch.js";
import { chanceText, eventWords } from "../shared/poker-terms.js";
import { resultLines } from "../shared/result.js";
import { money, t } from "../shared/words.js";
import { reasonWords } from "./reasons.js";

/** @param {Decision} decision */
export const madeIn = ({ advice, made }) => /** @type {RatedMove} */ (advice.moves[made]);

/**
 * @param {Moment} moment
 * @param {Moment[]} moments
 */
export function stageName(moment, moments) {
  const { over, street } = moment.hand;
  if (over) return t("review.result");
  if (moment === moments.at(-1)) return t("review.stops");
  return t("review.end_of", { street: t(`street.${street}`) });
}

/**
 * @param {Review} review
 * @param {Moment} moment
 * @param {KeptHand} kept
 * @param {Decision | Child[]} coached the coach's judgement, or what he says where he has none
 */
export function caption(review, moment, { hand: listed, seat: hero }, coached) {
  const { move, hand } = moment;
  const { stakes } = listed;
  const isVerified = review.status === "verified";
  const verdict = [t(`verdict.${review.status}`), ": ", reasonWords(review)];
  const warning = !isVerified && el("p", { class: "warning" }, verdict);
  if (hand.over) return [warning, outcome(review, hand, listed)];
  const decision = Array.isArray(coached) ? null : coached;
  const isHis = move && "player" in move && move.player === hero;
  const next = move && t("review.next", { move: eventWords(move, hand, stakes) });
  return [
    warning,
    el("p", {}, next || stageName(moment, review.moments)),
    decision && [
      el("p", {}, verdictOn(decision.advice, madeIn(decision), stakes)),
      why(decision.advice, madeIn(decision), hand),
    ],
    isHis && isVerified && Array.isArray(coached) && el("p", { class: "why-so" }, coached),
    equities(listed.players[hero] ?? "", {
      "review.likely": decision?.advice.equity,
      "review.as_known": moment.equity[hero],
      "review.true": moment.true_equity[hero],
    }),
  ];
}

/** @type {(review: Review, hand: Hand, listed: KeptHand["hand"]) => Child} */
function outcome({ status, paid_by_the_rules, cash_outs, rake }, hand, { stakes, players }) {
  const isVerified = status === "verified";
  return [
    !isVerified && el("p", {}, t("review.by_the_rules")),
    resultLines(hand, stakes, paid_by_the_rules),
    cash_outs.map(({ seat, amount }) =>
      el("p", {}, t("review.cashed_out", { name: players[seat], amount: money(amount, stakes) })),
    ),
    isVerified && rake > 0 && el("p", {}, t("review.rake", { amount: money(rake, stakes) })),
  ];
}

/**
 * They are always the same player's, whoever is to act.
 * @param {string} name
 * @param {Record<string, number | null | undefined>} shares by what each is against
 */
function equities(name, shares) {
  const figures = Object.entries(shares).flatMap(([key, share]) =>
    typeof share === "number"
      ? el("div", {}, el("dt", {}, t(key)), el("dd", {}, chanceText(share)))
      : [],
  );
  const title = el("p", {}, t("review.against", { name }));
  return figures.length > 0 && el("div", { class: "figures" }, title, el("dl", {}, figures));
}
