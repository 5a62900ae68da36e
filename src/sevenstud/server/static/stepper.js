/** One hand, a moment at a time, on the same felt as live play. */
/** @import {Listed, Moment, Scene} from "./types.js" */

import { ask } from "./api.js";
import { lineChart } from "./chart.js";
import { toast } from "./dialogs.js";
import { button, checkbox, el, fill } from "./dom.js";
import { Felt } from "./felt.js";
import { eventWords, resultLines } from "./log.js";
import { percent, say, t } from "./words.js";

/**
 * @param {Listed} listed
 * @param {number} hero the seat to look from
 * @param {() => void} back
 */
export async function showSteps(listed, hero, back) {
  const felt = new Felt();
  const status = el("div", { class: "status", role: "status" }, t("review.working"));
  const controls = el("div", { class: "row steps", dir: "ltr" });
  const aside = el("aside");
  const odds = el("a", { class: "button quiet", target: "_blank", href: "/odds" }, t("odds.title"));
  const title = el("h1", {}, t("log.hand", { number: listed.hand ?? "" }));
  document.body.className = "room stepper";
  fill(
    document.body,
    el("header", { class: "bar" }, button(t("review.back"), back, { class: "quiet" }), title, odds),
    el("main", {}, felt.element, el("div", { class: "dock" }, status, controls)),
    aside,
  );
  scrollTo(0, 0);
  const answer = await ask("/reviews", { body: new Blob([listed.phh]), patience: 120000 }).catch(
    toast,
  );
  if (!answer) return fill(status);
  /** @type {Moment[]} */
  const moments = answer.moments;
  let [at, showAll] = [0, false];

  /** @param {number} wanted */
  function go(wanted) {
    at = Math.max(0, Math.min(moments.length - 1, wanted));
    const moment = moments[at];
    if (!moment) return;
    const scene = sceneOf(moment, hero, showAll);
    felt.draw(scene, listed.stakes);
    odds.href = oddsLink(scene);
    fill(status, ...caption(moment, hero, listed));
    for (const [index, item] of items.entries()) item.ariaCurrent = index === at ? "step" : null;
    count.textContent = `${at + 1} / ${moments.length}`;
  }
  /** @type {[string, string, string, () => number][]} */
  const moves = [
    ["first", "|‹", "Home", () => 0],
    ["previous", "‹", "ArrowLeft", () => at - 1],
    ["next", "›", "ArrowRight", () => at + 1],
    ["last", "›|", "End", () => moments.length],
  ];
  const buttons = moves.map(([name, sign, , to]) =>
    button(sign, () => go(to()), { "aria-label": say(`step.${name}`) }),
  );
  const count = el("span", { class: "fine" });
  fill(controls, ...buttons.slice(0, 2), count, ...buttons.slice(2));
  document.body.onkeydown = (event) => {
    const move = moves.find(([, , key]) => key === event.key);
    if (!move || !controls.isConnected || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(move[3]());
  };

  const items = moments.map((moment, index) => {
    const words = moment.move
      ? eventWords(moment.move, moment.hand, listed.stakes)
      : stageName(moment);
    const equity = moment.move ? moment.equity[moment.move.player ?? 0] : null;
    const cells = [el("span", {}, words), el("span", {}, percent(equity))];
    return el(
      "button",
      { type: "button", class: moment.move ? null : "street", onclick: () => go(index) },
      ...cells,
    );
  });
  const toggle = () => {
    showAll = !showAll;
    go(at);
  };
  fill(
    aside,
    equityChart(moments, hero, listed.players[hero] ?? ""),
    checkbox(t("review.show_all"), { onchange: toggle }),
    el("div", { class: "moments" }, ...items),
  );
  go(0);
}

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
      cards: seat.cards.map((code, place) => (place < 2 || place > 5 ? "??" : code)),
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
  if (hand?.common) query.set("common", hand.common);
  return `/odds?${query}`;
}

/**
 * @param {Moment} moment
 * @param {number} hero
 * @param {Listed} listed
 */
function caption(moment, hero, { stakes }) {
  const { move, hand } = moment;
  if (hand.over) return resultLines({ ...moment, you: hero }, hand, stakes);
  const seat = move?.player ?? hero;
  /** @type {(key: string, value: number | null | undefined) => HTMLElement} */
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
