/** A player's hands as a picture: a grid of hole cards, or a list of the kinds that players name. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Picture, Stakes, StrategyMove} from "../shared/types.js" */
/** @import {Group} from "./groups.js" */
/**
 * @typedef {object} Drawing
 * @property {Picture} picture
 * @property {Map<string, Group>} groups
 * @property {StrategyMove[]} moves none, unless it is the player in turn as he stands now
 * @property {Stakes} stakes
 * @property {string[]} board
 * @property {boolean} isPresent whether it is of the street on show
 * @property {boolean} hasBefore whether there is an earlier stage to set it beside
 * @property {string | null} chosen
 * @property {(group: Group) => void} choose
 */

import { arrowGroup } from "../shared/arrows.js";
import { RANKS } from "../shared/cards.js";
import { classes } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { chanceText, moveName } from "../shared/poker-terms.js";
import { listed, say, t } from "../shared/words.js";
import { groupName, markOf, strip, usualMove } from "./groups.js";

const SELDOM = 0.0005; // A kind of hand that is rarer, and was before, is left out.

/** @param {Drawing} drawing */
export function cellGrid(drawing) {
  const { picture, groups, stakes } = drawing;
  const ranks = stakes.variant === "razz" ? [..."A23456789TJQK"] : [...RANKS];
  /** @param {"share" | "before"} part */
  const likeliest = (part) =>
    Math.max(...[...groups.values()].map((each) => each[part] / each.ways));
  const most = { share: likeliest("share"), before: likeliest("before") };
  const stop = groups.has(drawing.chosen ?? "") ? drawing.chosen : [...groups.keys()].at(-1);
  const cells = ranks.flatMap((one, row) =>
    ranks.map((other, column) => {
      const pair = RANKS.indexOf(one) < RANKS.indexOf(other) ? one + other : other + one;
      const group = groups.get(pair + (column > row ? "s" : ""));
      return group ? cell(group, most, group.id === stop, drawing) : el("span", {});
    }),
  );
  const live = ranks.map((rank) => {
    const count = picture.live[rank] ?? 0;
    const label = say("board.live", { rank: say(`ranks.${rank}`), number: count });
    const about = { class: classes({ short: count < 4 }), role: "img", "aria-label": label };
    return el("span", about, el("b", {}, rank), "•".repeat(count) || "–");
  });
  return [
    el("div", { class: "cells live", dir: "ltr" }, live),
    el("div", { class: "cells", dir: "ltr", ...arrowGroup(say("board.by_cards")) }, cells),
  ];
}

/** @type {(group: Group, most: {share: number, before: number}, isStop: boolean, drawing: Drawing) => Child} */
function cell(group, most, isStop, { moves, stakes, board, chosen, choose, hasBefore }) {
  const { id, share, before, ways, mix } = group;
  const isPair = id[0] === id[1] || board.some(([rank = ""]) => id.slice(0, 2).includes(rank));
  const style = {
    "--fill": share / ways / most.share,
    "--before": hasBefore && !moves.length ? before / ways / most.before : 0,
  };
  const marks = {
    class: classes({ paired: isPair }),
    style,
    tabindex: isStop ? 0 : -1,
    "aria-pressed": String(id === chosen),
    "data-cell": id,
  };
  const usual = moves[usualMove(mix)];
  const words = [groupName(id), chanceText(share), usual && moveName(usual, stakes)];
  return el(
    "button",
    { type: "button", onclick: () => choose(group), ...marks },
    strip(mix, moves),
    el("span", { "aria-hidden": "true" }, id.slice(0, 2)),
    el("small", { "aria-hidden": "true" }, usual && markOf(moves, usualMove(mix)).sign),
    el("span", { class: "unseen" }, listed(words.filter(Boolean))),
  );
}

/** @type {(drawing: Drawing, details: Child) => Child} `details` go under the one that is chosen */
export function kindList(drawing, details) {
  const { picture, groups, moves, chosen, choose, hasBefore } = drawing;
  const shown = picture.kinds
    .flatMap((kind) => groups.get(kind) ?? [])
    .filter(({ id, share, before }) => Math.max(share, before) >= SELDOM || id === chosen);
  const isNarrowing = hasBefore && !moves.length;
  const most = Math.max(...shown.flatMap(({ share, before }) => [share, isNarrowing ? before : 0]));
  const rows = shown.map((group) => {
    const { id, share, before, mix } = group;
    const style = { "--fill": share / most, "--before": isNarrowing ? before / most : 0 };
    const usual = moves.length > 0 && [
      markOf(moves, usualMove(mix)).sign,
      " ",
      chanceText(mix[usualMove(mix)] ?? 0),
    ];
    const row = el(
      "button",
      { type: "button", onclick: () => choose(group), "aria-expanded": String(id === chosen) },
      el("span", {}, groupName(id)),
      el("b", {}, chanceText(share)),
      el("span", { class: "track", style }, strip(mix, moves)),
      el("small", {}, isNarrowing ? t("board.was", { share: chanceText(before) }) : usual),
    );
    return el("li", { key: id }, row, id === chosen && details);
  });
  return el("ol", { class: "kind-list" }, rows);
}

/** @type {(moves: StrategyMove[], stakes: Stakes) => Child} */
export function legend(moves, stakes) {
  const items = moves.map((move, place) => {
    const { look, sign } = markOf(moves, place);
    const name = [moveName(move, stakes), " ", el("b", {}, chanceText(move.frequency))];
    return el("li", {}, el("i", { class: look }, sign), el("span", {}, name));
  });
  return el("ul", { class: "legend" }, items);
}
