/** A small line chart. */
/** @import {Child} from "./patch.js" */

import { el } from "./patch.js";

const [WIDTH, HEIGHT, TOP, BOTTOM, RIGHT] = [340, 130, 10, 110, 326];

/** @typedef {{x: (index: number) => number, y: (value: number) => number}} Scale */

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {{name?: Child, values: (number | null)[]}[]} chart.lines at most eight, of one length
 * @param {[number, string][]} chart.levels marks up the side, which span all the values
 * @param {[number, string][]} chart.marks marks along the bottom, by index
 */
export function lineChart({ title, lines, levels, marks }) {
  const scale = scaleFor(levels, lines[0]?.values.length ?? 0);
  const axis = marks.map(([index, label]) =>
    el("text", { x: scale.x(index), y: HEIGHT - 4, "text-anchor": "middle" }, label),
  );
  const drawn = lines.map(({ values }, number) => line(values, number, scale));
  const key = lines.map(
    ({ name }, number) => name && el("span", { class: `player-${number}` }, name),
  );
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title };
  return el(
    "figure",
    { class: "chart" },
    el("figcaption", {}, el("b", {}, title), key),
    el("svg", frame, levelLines(levels, scale), axis, drawn.reverse()),
  );
}

/** @type {(levels: [number, string][], count: number) => Scale} */
function scaleFor(levels, count) {
  const heights = levels.map(([value]) => value);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const left = 12 + 8 * Math.max(...levels.map(([, label]) => label.length));
  return {
    x: (index) => left + ((RIGHT - left) * index) / (count - 1 || 1),
    y: (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low || 1),
  };
}

/** @type {(levels: [number, string][], scale: Scale) => Child} */
const levelLines = (levels, { x, y }) =>
  levels.map(([value, label], place) => {
    const isCrowded = levels.slice(0, place).some(([other]) => Math.abs(y(other) - y(value)) < 12);
    return [
      el("line", { x1: x(0), x2: RIGHT, y1: y(value), y2: y(value) }),
      !isCrowded && el("text", { x: x(0) - 6, y: y(value) + 4, "text-anchor": "end" }, label),
    ];
  });

/** @type {(values: (number | null)[], number: number, scale: Scale) => Child} */
function line(values, number, { x, y }) {
  const points = values.flatMap((value, index) => (value === null ? [] : [[x(index), y(value)]]));
  const dots = values.length < 20 && points.map(([cx, cy]) => el("circle", { cx, cy, r: 3 }));
  return el("g", { class: `player-${number}` }, el("polyline", { points: points.join(" ") }), dots);
}
