/** One hand, a moment at a time, on the same felt as live play. */
/** @import {Scene} from "../shared/felt.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {Decision, KeptHand, Moment, Review, Stakes} from "../shared/types.js" */
/** @import {State, Stepping} from "./review-state.js" */

import { adviceDetails, basis, gradeMark } from "../shared/advice.js";
import { isUnanswered, mayPass } from "../shared/api.js";
import { wayBack } from "../shared/back-to-table.js";
import { finePrint } from "../shared/blocks.js";
import { boardLink } from "../shared/board-address.js";
import { cardRow } from "../shared/cards.js";
import { lineChart } from "../shared/chart.js";
import { button, checkbox } from "../shared/controls.js";
import { felt } from "../shared/felt.js";
import { failure } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { eventWords } from "../shared/poker-terms.js";
import { cardsOthersSee } from "../shared/seat.js";
import { SERVER } from "../shared/server.js";
import { stepButtons } from "../shared/steps.js";
import { say, t } from "../shared/words.js";
import { caption, madeIn, stageName } from "./caption.js";
import { annotation, overlay } from "./library-tools.js";
import { oddsLink } from "./odds-question.js";
import { closeHand, fetchWhatIsMissing, placesOfMoves, stepTo, updateHand } from "./open-hand.js";

/**
 * @param {Stepping} stepping
 * @param {State} state
 */
export function stepper(stepping, state) {
  const [kept, review] = [arrived(stepping.kept), arrived(stepping.review)];
  const moment = review?.moments[stepping.at];
  const scene = kept && moment && sceneOf(moment, kept.seat, stepping.showAll);
  const odds = scene && oddsLink(scene);
  const fault = [stepping.kept, stepping.review].find((part) => part instanceof Error);
  return el(
    "body",
    { class: "room stepper" },
    wayBack(),
    el(
      "header",
      { class: "bar" },
      button(t("review.back"), closeHand, { class: "quiet" }),
      el("h1", {}, t("log.hand", { number: String(kept?.hand.hand ?? "") })),
      kept &&
        review &&
        el(
          "a",
          { class: "button quiet", href: boardAddress(kept, review, stepping.at) },
          t("board.title"),
        ),
      odds && el("a", { class: "button quiet", target: "_blank", href: odds }, t("odds.title")),
    ),
    review && moment && scene
      ? opened(kept, review, moment, scene, stepping)
      : el("main", {}, waiting(fault)),
    overlay(state),
  );
}

/** @type {<Part>(part: Part | Error | null) => Part | null} */
const arrived = (part) => (part instanceof Error ? null : part);

/** @type {(fault: Error | undefined) => Child} */
function waiting(fault) {
  if (fault && isUnanswered(fault)) return failure(fault, fetchWhatIsMissing);
  return el("p", { class: "failure", role: "status" }, fault?.message ?? t("review.working"));
}

/**
 * @param {KeptHand} kept
 * @param {Review} review
 * @param {Moment} moment
 * @param {Scene} scene
 * @param {Stepping} stepping
 */
function opened(kept, review, moment, scene, stepping) {
  const { hand, seat: hero } = kept;
  const { at, showAll, coaching } = stepping;
  const { moments } = review;
  const places = placesOfMoves(moments);
  const judged = arrived(coaching)?.decisions ?? [];
  const decisions = new Map(judged.map((each) => [places[each.number], each]));
  const decision = decisions.get(at);
  const words = caption(
    review,
    moment,
    kept,
    decision ?? whyUnjudged(coaching, places.indexOf(at)),
  );
  return [
    el(
      "main",
      {},
      felt(scene, hand.stakes),
      el(
        "div",
        { class: "dock" },
        el("div", { class: "status", role: "status", tabindex: 0 }, words),
        stepButtons(at, moments.length, stepTo),
      ),
    ),
    el(
      "aside",
      {},
      decision && adviceDetails(decision.advice, madeIn(decision), moment.hand, hand.stakes),
      el("div", { class: "moments" }, momentButtons(moments, decisions, at, hand.stakes)),
      checkbox(t("review.show_all"), showAll, (showAll) => updateHand({ showAll })),
      equityChart(moments, hero, hand.players[hero] ?? ""),
      finePrint("review.equities"),
      kept.no_suits.length > 0 && finePrint("review.no_suits", { cards: cardRow(kept.no_suits) }),
      annotation(kept, stepping),
    ),
  ];
}

/** @type {(coaching: Stepping["coaching"], move: number) => Child[]} */
function whyUnjudged(coaching, move) {
  if (!coaching) return t("coach.working");
  if (!(coaching instanceof Error))
    return t(coaching.forced.includes(move) ? "coach.forced" : "coach.lacks_a_board");
  if (!mayPass(coaching)) return t("coach.cannot", { cause: coaching.message });
  return [coaching.message, " ", button(t("app.retry"), fetchWhatIsMissing, { class: "quiet" })];
}

/** @param {number} at */
function jumpTo(at) {
  stepTo(at);
  scrollTo(0, 0); // On a phone the table is above the list.
}

/** @type {(kept: KeptHand, review: Review, at: number) => string} */
function boardAddress({ seat, hand: { stakes }, own_cards, no_suits }, { moments, hand }, at) {
  const viewer = { player: seat, cards: own_cards, noSuits: no_suits };
  return boardLink(hand, stakes, viewer, moments.slice(0, at).filter(({ move }) => move).length);
}

/**
 * @param {Moment[]} moments
 * @param {Map<number | undefined, Decision>} decisions by their place among the moments
 * @param {number} at
 * @param {Stakes} stakes
 */
function momentButtons(moments, decisions, at, stakes) {
  return moments.map((moment, index) => {
    const { move, hand } = moment;
    const decision = decisions.get(index);
    const about = {
      class: !move && "street",
      "aria-current": index === at && "step",
      staysInView: index === at,
    };
    return el(
      "button",
      { type: "button", onclick: () => jumpTo(index), ...about },
      el("span", {}, move ? eventWords(move, hand, stakes) : stageName(moment, moments)),
      decision &&
        el("span", { class: "amount" }, gradeMark(madeIn(decision)), basis(decision.advice)),
    );
  });
}

/**
 * @param {Moment} moment
 * @param {number} hero
 * @param {boolean} showAll
 * @returns {Scene}
 */
function sceneOf(moment, hero, showAll) {
  const seats = moment.seats.map((seat) => {
    if (showAll || seat.player === hero || moment.hand.shown.includes(seat.player)) return seat;
    return { ...seat, cards: cardsOthersSee(seat) };
  });
  return { ...moment, seats, you: hero };
}

/**
 * @param {Moment[]} moments
 * @param {number} hero
 * @param {string} name
 */
function equityChart(moments, hero, name) {
  const { streets } = SERVER;
  /** @param {"equity" | "true_equity"} kind */
  const lastOnEachStreet = (kind) =>
    streets.map((street) => {
      const known = moments.filter(
        (each) => each.hand.street === street && each[kind][hero] !== null,
      );
      return known.at(-1)?.[kind][hero] ?? null;
    });
  const real = lastOnEachStreet("true_equity");
  return lineChart({
    title: say("review.by_street", { name }),
    lines: [
      { name: t("review.as_known"), values: lastOnEachStreet("equity") },
      ...(real.some((share) => share !== null) ? [{ name: t("review.true"), values: real }] : []),
    ],
    levels: [0, 0.5, 1].map((share) => [share, `${100 * share}%`]),
    marks: streets.map((street, index) => [index, String(street)]),
  });
}
