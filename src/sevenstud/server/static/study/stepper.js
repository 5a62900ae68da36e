/** One hand, a moment at a time, on the same felt as live play. */
/** @import {Scene} from "../shared/felt.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {ListedHand, Moment} from "../shared/types.js" */
/** @import {Stepping} from "./review.js" */

import { button, checkbox } from "../shared/controls.js";
import { felt } from "../shared/felt.js";
import { el } from "../shared/patch.js";
import { resultLines } from "../shared/result.js";
import { eventWords } from "../shared/terms.js";
import { percent, say, t } from "../shared/words.js";
import { lineChart } from "./chart.js";

/**
 * @param {Stepping} stepping
 * @param {(changes: Partial<Stepping>) => void} change
 */
export function stepper({ hand, hero, moments: answer, at, showAll }, change) {
  const moments = Array.isArray(answer) ? answer : [];
  const moment = moments[at];
  const scene = moment && sceneOf(moment, hero, showAll);
  const go = (/** @type {number} */ wanted) =>
    change({ at: Math.max(0, Math.min(moments.length - 1, wanted)) });
  /** @type {(name: string, sign: string, key: string, to: number) => Child} */
  const step = (name, sign, key, to) =>
    button(sign, () => go(to), { "aria-label": say(`step.${name}`), "aria-keyshortcuts": key });
  const waiting =
    answer instanceof Error ? el("p", { class: "warning" }, answer.message) : t("review.working");
  const odds = { class: "button quiet", target: "_blank", href: scene ? oddsLink(scene) : "/odds" };
  return el(
    "body",
    { class: "room stepper" },
    el(
      "header",
      { class: "bar" },
      button(t("review.back"), () => history.back(), { class: "quiet" }),
      el("h1", {}, t("log.hand", { number: hand.hand ?? "" })),
      el("a", odds, t("odds.title")),
    ),
    el(
      "main",
      {},
      scene ? felt(scene, hand.stakes) : el("div"),
      el(
        "div",
        { class: "dock" },
        el(
          "div",
          { class: "status", role: "status", tabindex: 0 },
          moment ? caption(moment, hero, hand) : waiting,
        ),
        moment &&
          el(
            "div",
            { class: "row steps", dir: "ltr" },
            step("first", "|‹", "Home", 0),
            step("previous", "‹", "ArrowLeft", at - 1),
            el("span", { class: "fine" }, `${at + 1} / ${moments.length}`),
            step("next", "›", "ArrowRight", at + 1),
            step("last", "›|", "End", moments.length),
          ),
      ),
    ),
    el(
      "aside",
      {},
      moment && [
        equityChart(moments, hero, hand.players[hero] ?? ""),
        checkbox(t("review.show_all"), showAll, (showAll) => change({ showAll })),
        el("div", { class: "moments" }, momentButtons(moments, at, hand, go)),
      ],
    ),
  );
}

/**
 * @param {Moment[]} moments
 * @param {number} at
 * @param {ListedHand} listed
 * @param {(at: number) => void} go
 */
function momentButtons(moments, at, { stakes }, go) {
  return moments.map((moment, index) => {
    const { move, hand, equity } = moment;
    const about = { class: !move && "street", "aria-current": index === at && "step" };
    return el(
      "button",
      { type: "button", onclick: () => go(index), ...about },
      el("span", {}, move ? eventWords(move, hand, stakes) : stageName(moment)),
      el("span", {}, percent(equity[moverOf(moment) ?? -1])),
    );
  });
}

/** @param {Moment} moment */
const moverOf = ({ move }) => (move && "player" in move ? move.player : null);

/** @param {Moment} moment */
const stageName = ({ hand }) =>
  hand.over ? t("review.result") : t("review.end_of", { street: t(`street.${hand.street}`) });

/**
 * @param {Moment} moment
 * @param {number} hero
 * @param {boolean} showAll
 * @returns {Scene}
 */
function sceneOf(moment, hero, showAll) {
  const seats = moment.seats.map((seat) => {
    if (showAll || seat.player === hero || moment.hand.shown.includes(seat.player)) return seat;
    return {
      ...seat,
      cards: seat.cards.map((code, place) => (seat.face_down.includes(place) ? "??" : code)),
    };
  });
  return { ...moment, seats, you: hero };
}

/** @param {Scene} scene */
function oddsLink({ seats, hand, you }) {
  const live = seats.filter((seat) => !seat.folded);
  live.sort((one, other) => Number(other.player === you) - Number(one.player === you));
  const query = new URLSearchParams(live.map((seat) => ["hand", seat.cards.join(" ")]));
  // The unseen cards come last. They matter only to whether the deck runs short.
  const dead = seats.flatMap((seat) => (seat.folded ? seat.cards : []));
  dead.sort((one, other) => Number(one === "??") - Number(other === "??"));
  query.set("dead", dead.join(" "));
  if (hand && hand.variant !== "high") query.set("variant", hand.variant);
  if (hand?.common) query.set("common", hand.common);
  return `/odds?${query}`;
}

/**
 * @param {Moment} moment
 * @param {number} hero
 * @param {ListedHand} listed
 */
function caption(moment, hero, { stakes }) {
  const { move, hand } = moment;
  if (hand.over) return resultLines(hand, stakes);
  const seat = moverOf(moment) ?? hero;
  /** @type {(key: string, value: number | null | undefined) => Child} */
  const figure = (key, value) =>
    el("div", {}, el("dt", {}, t(key)), el("dd", {}, percent(value) || "–"));
  return [
    el(
      "p",
      {},
      move ? t("review.next", { move: eventWords(move, hand, stakes) }) : stageName(moment),
    ),
    el(
      "dl",
      { class: "figures" },
      figure("review.pot_odds", moment.pot_odds),
      figure("review.as_known", moment.equity[seat]),
      figure("review.true", moment.true_equity[seat]),
    ),
  ];
}

/**
 * @param {Moment[]} moments
 * @param {number} hero
 * @param {string} name
 */
function equityChart(moments, hero, name) {
  const streets = [3, 4, 5, 6, 7];
  /** @param {"equity" | "true_equity"} kind */
  const lastOnEachStreet = (kind) =>
    streets.map((street) => {
      const known = moments.filter(
        (each) => each.hand.street === street && each[kind][hero] !== null,
      );
      return known.at(-1)?.[kind][hero] ?? null;
    });
  return lineChart({
    title: say("review.by_street", { name }),
    lines: [
      { name: t("review.as_known"), values: lastOnEachStreet("equity") },
      { name: t("review.true"), values: lastOnEachStreet("true_equity") },
    ],
    levels: [0, 0.5, 1].map((share) => [share, `${100 * share}%`]),
    marks: streets.map((street, index) => [index, String(street)]),
  });
}
