/** The coach's advice on one decision: its words, its figures, the likely hands and the outs. */
/** @import {Child} from "./patch.js" */
/** @import {Advice, Clause, Hand, LikelyHands, Outs, RatedMove, Stakes} from "./types.js" */
/** @import {Values} from "./words.js" */

import { limitOf } from "./betting-limit.js";
import { finePrint, grid, gridRow } from "./blocks.js";
import { cardRow } from "./cards.js";
import { language } from "./language.js";
import { el } from "./patch.js";
import { chanceText, moveName, nameIn } from "./poker-terms.js";
import { listed, ltr, percent, say, t } from "./words.js";

const SELDOM = 0.005; // A kind of hand that is rarer is left out of the picture.
const WORTH_NAMING = 0.04; // Hole cards that are rarer are little likelier than any others.
const PICTURED = 2; // opponents, beyond which each one's picture must be opened

/** @param {Pick<Stakes, "no_limit">} stakes */
export const unitName = (stakes) => t(limitOf(stakes).betUnits);

/** @param {number} amount in big bets or bring-ins */
export function figure(amount, digits = 2, signed = false) {
  const text = amount.toLocaleString(language, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: signed ? "exceptZero" : "negative",
  });
  return ltr(text.replace("-", "−"));
}

/**
 * @param {Pick<RatedMove, "grade">} move
 * @param {Child} words
 */
export const gradeMark = ({ grade }, words = t(`grade.${grade}`)) =>
  el("b", { class: `grade ${grade}` }, words);

/**
 * @param {Advice} advice
 * @param {RatedMove} move
 * @param {Stakes} stakes
 */
export function verdictOn(advice, move, stakes) {
  const better = advice.moves[advice.instead];
  if (move.grade === "good" || !better) return [gradeMark(move), basis(advice)];
  const cost = { grade: t(`grade.${move.grade}`), loss: figure(move.loss), unit: unitName(stakes) };
  const instead = t("coach.instead", { move: moveName(better, stakes) });
  const mark = gradeMark(move, t("coach.cost", cost));
  return [mark, " · ", el("span", { class: "amount" }, instead), basis(advice)];
}

/**
 * Says whether a verdict is solved or an estimate.
 * @param {Pick<Advice, "solved">} advice
 */
export const basis = ({ solved }) => [
  " ",
  el(
    "span",
    { class: solved ? "basis solved" : "basis" },
    t(solved ? "coach.solved" : "coach.estimate"),
  ),
];

/** @param {Advice} advice */
export function caveat({ exploitability }) {
  if (exploitability === null) return finePrint("coach.caveat");
  return finePrint("coach.solved_note", { within: ltr(percent(Math.max(exploitability, 0.001))) });
}

/**
 * @param {Advice} advice
 * @param {RatedMove} move
 * @param {Hand} hand
 */
export function why({ background }, move, hand) {
  const [first, second] = background.map((clause) => clauseWords(clause, hand));
  if (typeof first?.[0] === "string") first[0] = first[0].replace(/^./, (one) => one.toUpperCase());
  const facts = first && [" ", t(second ? "why.both" : "why.single", { first, second })];
  return el("p", { class: "why-so" }, clauseWords(move.why, hand), facts);
}

/**
 * @param {Clause} clause
 * @param {Hand} hand
 */
function clauseWords({ key, shares = {}, counts = {}, terms = {}, player = null }, hand) {
  /** @type {Values} */
  const values = { ...counts, name: nameIn(hand, player) };
  for (const [name, share] of Object.entries(shares)) values[name] = ltr(percent(share, 0));
  for (const [name, term] of Object.entries(terms)) values[name] = t(term);
  return t(key, values);
}

/**
 * @param {Advice} advice
 * @param {RatedMove} marked the move in question
 * @param {Hand} hand
 * @param {Stakes} stakes
 */
export function adviceDetails(advice, marked, hand, stakes) {
  return el(
    "section",
    { class: "advice", "aria-label": say("coach.details") },
    moveValues(advice, marked, stakes),
    advice.remark && el("p", {}, t(advice.remark.key)),
    adviceFigures(advice),
    advice.opponents.map((each) => likelyHands(each, hand, advice.opponents.length <= PICTURED)),
    caveat(advice),
  );
}

/** @param {Advice} advice */
export function adviceFigures({ equity, pot_odds, outs, others_must_pay, tolerance }) {
  const price = others_must_pay ? "coach.price_if_all_call" : "coach.price";
  const equals = t("coach.tolerance", { within: figure(tolerance) });
  return [
    el("p", { class: "fine" }, t("coach.values"), " ", equals),
    el(
      "p",
      {},
      t("coach.equity", { equity: chanceText(equity) }),
      pot_odds !== null && [el("br"), t(price, { needed: chanceText(pot_odds) })],
    ),
    outs && outsPicture(outs),
  ];
}

/** @type {(advice: Advice, marked: RatedMove | undefined, stakes: Stakes) => Child} */
export function moveValues({ moves, solved }, marked, stakes) {
  const rows = moves.map((move) =>
    gridRow({ class: move === marked && "mine" }, moveName(move, stakes), [
      figure(move.value, 2, true),
      ltr(percent(move.chance, 0)),
    ]),
  );
  const value = t("coach.value", { unit: unitName(stakes) });
  return grid(["coach.move", value, solved ? "coach.solver_mix" : "coach.mix"], rows);
}

/**
 * @param {LikelyHands} likely
 * @param {Hand} hand
 * @param {boolean} open
 */
function likelyHands({ player, kinds, likeliest }, hand, open) {
  const ways = Object.entries(kinds).map(([half, shares], _, halves) => {
    const bars = Object.entries(shares)
      .filter(([, share]) => share >= SELDOM)
      .map(([kind, share]) => [
        el("dt", {}, t(`kind.${kind}`)),
        el("dd", { style: { "--share": share } }, el("i"), chanceText(share)),
      ]);
    return [
      halves.length > 1 && el("h3", {}, t(`coach.for_${half}`)),
      el("dl", { class: "bars" }, bars),
    ];
  });
  const cards = Object.entries(likeliest)
    .filter(([, share]) => share >= WORTH_NAMING)
    .sort(([, one], [, other]) => other - one)
    .map(([ranks, share]) => `${[...ranks].join("-").replaceAll("T", "10")} (${percent(share, 0)})`)
    .map((text) => el("span", { class: "amount" }, ltr(text)));
  return el(
    "details",
    { key: player, open },
    el("summary", {}, t("coach.holds", { name: nameIn(hand, player) })),
    ways,
    cards.length > 0 && finePrint("coach.likeliest", { cards: listed(cards) }),
  );
}

/** @param {Outs} outs */
function outsPicture({ live, dead }) {
  return el(
    "div",
    { class: "outs" },
    el("p", {}, t("coach.live_outs", { count: live.length })),
    cardRow(live),
    dead.length > 0 && [
      el("p", {}, t("coach.dead_outs", { count: dead.length })),
      el("div", { class: "gone" }, cardRow(dead)),
    ],
    finePrint("coach.outs"),
  );
}
