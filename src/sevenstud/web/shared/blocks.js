/** The blocks that screens are laid out with. */
/** @import {Attributes, Child, Markup} from "./patch.js" */
/** @import {Values} from "./words.js" */

import { el } from "./patch.js";
import { t } from "./words.js";

/** @type {(...children: Child[]) => Markup} Two to a line. */
export const pairs = (...children) => el("div", { class: "pairs" }, ...children);

/** @type {(...children: Child[]) => Markup} All on one line. */
export const row = (...children) => el("div", { class: "row" }, ...children);

/** @type {(key: string, onclick: () => void, ...cells: Child[]) => Markup} */
export const buttonRow = (key, onclick, ...cells) =>
  el("li", { key }, el("button", { type: "button", onclick }, ...cells));

/** @type {(key: string, values?: Values) => Markup} */
export const finePrint = (key, values) => el("p", { class: "fine" }, t(key, values));

/**
 * Rows and columns of figures.
 * @param {(string | Child[])[]} headings catalogue keys, or sentences
 * @param {Child} rows
 */
export function grid(headings, rows, kind = "") {
  const head = headings.map((each) =>
    el("th", { scope: "col" }, Array.isArray(each) ? each : t(each)),
  );
  return el(
    "table",
    { class: `standings ${kind}` },
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, rows),
  );
}

/** @type {(attributes: Attributes, heading: Child, cells: Child[]) => Markup} */
export const gridRow = (attributes, heading, cells) =>
  el(
    "tr",
    attributes,
    el("th", { scope: "row" }, heading),
    cells.map((cell) => el("td", {}, cell)),
  );
