/** All that is said of the step on show: the coach's advice, the pictures, and what if. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Analysis, FollowedHand, RatedMove} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { adviceFigures, basis, caveat, moveValues, verdictOn, why } from "../shared/advice.js";
import { mayPass } from "../shared/api.js";
import { finePrint } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { failure } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { moveName } from "../shared/poker-terms.js";
import { say, t } from "../shared/words.js";
import { analyse, isSupposing, lineOf, show, stepOf } from "./state.js";
import { strategy } from "./strategy.js";
import { bestAfter, comparison, whatIfPanel } from "./what-if.js";

/** @type {(part: Analysis | Error | null) => Analysis | null} */
const arrived = (part) => (part instanceof Error ? null : part);

/** @type {(followed: FollowedHand, state: State) => Child} */
export function study(followed, state) {
  const { step } = stepOf(state);
  const [analysis, supposed] = [arrived(state.analysis), arrived(state.supposed)];
  if (!state.isFollowed || !step?.can_be_studied || !analysis) {
    const words = state.isFollowed && !step?.can_be_studied && nothingHere(followed, state);
    const body = words || (!state.fault && awaited(state.analysis, state));
    return el("div", { class: "awaited column" }, body);
  }
  const outcome = supposed
    ? el(
        "div",
        { role: "status", class: "column" },
        comparison(analysis, supposed, followed.stakes),
      )
    : awaited(state.supposed, state);
  const isPending = isSupposing(state) && !state.supposed;
  return [
    el(
      "div",
      { class: "about-it" },
      el(
        "div",
        { class: "coaching column" },
        supposed && supposedBest(bestAfter(analysis, supposed), followed),
        advice(analysis, followed, state),
      ),
      whatIfPanel(analysis, followed.stakes, outcome, state),
    ),
    el(
      "div",
      { class: "pictures", "aria-busy": String(isPending) },
      strategy(supposed ?? analysis, followed, state),
    ),
  ];
}

/** @type {(best: RatedMove | undefined, followed: FollowedHand) => Child} */
const supposedBest = (best, { stakes }) =>
  best && [
    el("p", { class: "supposed" }, t("whatif.best", { move: moveName(best, stakes) })),
    finePrint("whatif.otherwise"),
  ];

/** @type {(part: Analysis | Error | null, state: State) => Child} */
function awaited(part, { progress }) {
  if (part instanceof Error) {
    return mayPass(part)
      ? failure(part, analyse)
      : el("p", { class: "warning", role: "alert" }, part.message);
  }
  const key = progress === null ? "coach.working" : "board.solving";
  const bar = el("progress", {
    key,
    "aria-label": say(key),
    ...(progress !== null && { value: progress }),
  });
  return el("div", { class: "working column" }, el("p", { role: "status" }, t(key)), bar);
}

/** @type {(followed: FollowedHand, state: State) => Child} */
function nothingHere(followed, state) {
  const hasTurn = stepOf(state).step?.to_act !== null;
  const words = followed.steps.length > 1 ? "board.no_decision" : "board.intro";
  return [el("p", {}, t(hasTurn ? "board.no_door" : words)), toYourDecision(followed, state)];
}

/** @type {(followed: FollowedHand, state: State) => Child} */
function toYourDecision({ steps }, state) {
  const yours = steps.flatMap(({ to_act }, number) => (to_act === state.game.you ? number : []));
  const { number } = stepOf(state);
  const next = yours.find((each) => each > number);
  const at = next ?? yours.findLast((each) => each < number);
  const label = next === undefined ? "board.to_last" : "board.to_next";
  return at !== undefined && button(t(label), () => show({ at }), { class: "primary" });
}

/** @type {(analysis: Analysis, followed: FollowedHand, state: State) => Child} */
function advice({ advice, made: place }, followed, state) {
  const { stakes, hand } = followed;
  const isYours = stepOf(state).step?.to_act === state.game.you;
  const [best, made] = [advice?.moves[advice.instead], advice?.moves[place ?? -1]];
  if (!advice || !best) {
    if (state.starts) return finePrint("starts.about");
    return isYours ? el("p", {}, t("board.no_cards")) : toYourDecision(followed, state);
  }
  const verdict = made
    ? [el("b", {}, moveName(made, stakes)), " · ", verdictOn(advice, made, stakes)]
    : [el("b", {}, t("hint.suggestion", { move: moveName(best, stakes) })), basis(advice)];
  const hasNoSuit = lineOf(state)
    .cards.flat()
    .some((code) => /^[^x]x$/.test(code));
  return [
    el("h2", { class: "unseen" }, t("coach.title")),
    el(
      "div",
      { role: "status", class: "column" },
      el("p", { class: "verdict" }, verdict),
      why(advice, made ?? best, hand),
    ),
    moveValues(advice, made ?? best, stakes),
    advice.remark ? el("p", {}, t(advice.remark.key)) : finePrint("board.only_a_reading"),
    el(
      "details",
      {},
      el("summary", {}, t("board.figures")),
      el("div", { class: "advice" }, adviceFigures(advice), caveat(advice)),
    ),
    hasNoSuit && stakes.variant !== "razz" && finePrint("board.no_suit"),
  ];
}
