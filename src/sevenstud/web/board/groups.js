/** Adding a player's holdings up by cell or by kind, and naming those groups and the moves. */
/** @import {Child} from "../shared/patch.js" */
/** @import {HoldingGroup, Picture, StrategyMove} from "../shared/types.js" */
/**
 * @typedef {object} Group
 * @property {string} id
 * @property {HoldingGroup[]} holdings
 * @property {number} ways
 * @property {number} share of his range, at the stage on show
 * @property {number} before the same, at the stage before
 * @property {number[]} mix
 * @property {number[]} values
 */

import { el } from "../shared/patch.js";
import { lookOf } from "../shared/poker-terms.js";
import { has, listed, ltr, t } from "../shared/words.js";

/** @type {Record<string, string>} So colour is never the only sign of a move. */
const SIGNS = { fold: "✕", stay: "●", raise: "▲" };

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);

/** @type {(picture: Picture, by: "cell" | "kind", stage: number) => Map<string, Group>} */
export function groupsOf({ holdings }, by, stage) {
  /** @type {Map<string, HoldingGroup[]>} */
  const parts = new Map();
  for (const each of holdings)
    parts.set(each[by] ?? "", [...(parts.get(each[by] ?? "") ?? []), each]);
  return new Map([...parts].map(([id, holdings]) => [id, groupOf(id, holdings, stage)]));
}

/** @type {(id: string, holdings: HoldingGroup[], stage: number) => Group} */
function groupOf(id, holdings, stage) {
  const shareAt = (/** @type {number} */ at) => sum(holdings.map(({ shares }) => shares[at] ?? 0));
  const share = shareAt(stage);
  // Hands that he all but never has still have a play of their own.
  const weights = holdings.map(({ shares, ways }) => (share ? (shares[stage] ?? 0) : ways));
  /** @param {"mix" | "values"} part */
  const means = (part) =>
    (holdings[0]?.[part] ?? []).map(
      (_, move) =>
        sum(holdings.map((each, row) => (each[part][move] ?? 0) * (weights[row] ?? 0))) /
        sum(weights),
    );
  const [ways, before] = [sum(holdings.map(({ ways }) => ways)), shareAt(Math.max(0, stage - 1))];
  return { id, holdings, ways, share, before, mix: means("mix"), values: means("values") };
}

/** @param {string} id of a cell or a kind, which may come from the address */
export function groupName(id) {
  const [, ranks, suited] = id.match(/^([2-9TJQKA]{2})(s?)$/) ?? [];
  if (!ranks) return listed(id.split(",").map((key) => has(key) && t(key)));
  const cards = ltr([...ranks].join("-").replaceAll("T", "10"));
  return suited ? listed([cards, t("class.flush_draw")]) : [cards];
}

/**
 * Where there are several sizes of raise, each has a number and a shade of its own.
 * @type {(moves: StrategyMove[], place: number) => {look: string, sign: string}}
 */
export function markOf(moves, place) {
  const looks = moves.map(({ kind }) => lookOf(kind));
  const [look = "", first] = [looks[place], looks.indexOf("raise")];
  const size = look === "raise" && moves.length - first > 1 ? place - first + 1 : "";
  return { look: `move-${look}${size && ` size-${size}`}`, sign: `${SIGNS[look]}${size}` };
}

/** @param {number[]} mix */
export const usualMove = (mix) => mix.indexOf(Math.max(...mix));

/**
 * A strip with a part for each move, as wide as its chance. With no moves it is plain.
 * @type {(mix: number[], moves: StrategyMove[]) => Child}
 */
export const strip = (mix, moves) =>
  el(
    "span",
    { class: "strip", dir: "ltr" },
    moves.map((_, place) => {
      const style = { "flex-grow": mix[place] ?? 0 };
      return el("i", { class: markOf(moves, place).look, style });
    }),
  );
