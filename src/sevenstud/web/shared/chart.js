/** A small line chart. */
/** @import {Child} from "./patch.js" */

import { el } from "./patch.js";

const [WIDTH, HEIGHT, TOP, BOTTOM, RIGHT] = [340, 130, 10, 110, 326];

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {{name?: Child, values: (number | null)[]}[]} chart.lines at most eight, of one length
 * @param {[number, string][]} chart.levels marks up the side, which span all the values
 * @param {[number, string][]} chart.marks marks along the bottom, by index
 */
export function lineChart({ title, lines, levels, marks }) {
  const heights = levels.map(([value]) => value);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const left = 14 + 6.5 * Math.max(...levels.map(([, label]) => label.length));
  const count = lines[0]?.values.length ?? 0;
  const x = (/** @type {number} */ index) => left + ((RIGHT - left) * index) / (count - 1 || 1);
  const y = (/** @type {number} */ value) =>
    BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low || 1);
  /** @type {number[]} */
  const labelled = [];
  const grid = levels.flatMap(([value, label]) => {
    const isCrowded = labelled.some((other) => Math.abs(other - y(value)) < 12);
    labelled.push(y(value));
    const rule = el("line", { x1: left, x2: RIGHT, y1: y(value), y2: y(value) });
    return [
      rule,
      !isCrowded && el("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, label),
    ];
  });
  const axis = marks.map(([index, label]) =>
    el("text", { x: x(index), y: HEIGHT - 4, "text-anchor": "middle" }, label),
  );
  const drawn = lines.map(({ values }, number) => {
    const points = values.flatMap((value, index) => (value === null ? [] : [[x(index), y(value)]]));
    const dots = count < 20 ? points.map(([cx, cy]) => el("circle", { cx, cy, r: 3 })) : [];
    return el(
      "g",
      { class: `line-${number}` },
      el("polyline", { points: points.join(" ") }),
      ...dots,
    );
  });
  const key = lines.map(
    ({ name }, number) => name && el("span", { class: `line-${number}` }, name),
  );
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title };
  return el(
    "figure",
    { class: "chart" },
    el("figcaption", {}, el("b", {}, title), ...key),
    el("svg", frame, ...grid, ...axis, ...drawn.reverse()),
  );
}
