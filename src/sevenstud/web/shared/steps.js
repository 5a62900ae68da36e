/** The buttons that step through a hand. */
/** @import {Child} from "./patch.js" */

import { button } from "./controls.js";
import { el } from "./patch.js";
import { say } from "./words.js";

/** @type {(at: number, count: number, goTo: (step: number) => void) => Child} */
export function stepButtons(at, count, goTo) {
  /** @type {(name: string, sign: string, key: string, to: number) => Child} */
  const step = (name, sign, key, to) =>
    button(sign, () => to !== at && to >= 0 && to < count && goTo(to), {
      "aria-label": say(`step.${name}`),
      "aria-keyshortcuts": key,
    });
  return el(
    "div",
    { class: "row steps", dir: "ltr" },
    step("first", "|‹", "Home", 0),
    step("previous", "‹", "ArrowLeft", at - 1),
    el("span", { class: "fine" }, `${at + 1} / ${count}`),
    step("next", "›", "ArrowRight", at + 1),
    step("last", "›|", "End", count - 1),
  );
}
