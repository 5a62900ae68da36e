/** Dialogs. */
/** @import {Child} from "./patch.js" */

import { crossButton } from "./controls.js";
import { el } from "./patch.js";
import { say, t } from "./words.js";

/** @type {EventTarget | null} */
let pressedOn = null;
addEventListener("pointerdown", ({ target }) => (pressedOn = target), true);

/**
 * Selecting a field's text by dragging past the edge also ends in a click on the backdrop.
 * @param {Event} click
 */
const isOnBackdrop = ({ target, currentTarget }) =>
  target === currentTarget && pressedOn === currentTarget;

/**
 * @param {object} about
 * @param {string} about.title a catalogue key
 * @param {() => void} about.close
 * @param {unknown} [about.meaning] all that its buttons' places and effects depend on
 * @param {Child} [about.alert] what must be seen in place of the title
 * @param {Child[]} content
 */
export function dialog({ title, close, meaning = null, alert }, ...content) {
  const cross = crossButton("app.close", close);
  const attributes = {
    key: title,
    meaning: JSON.stringify(meaning),
    "aria-label": say(title),
    "data-keeps-focus": true,
    tabindex: -1,
    onclose: close,
    onclick: (/** @type {Event} */ event) => isOnBackdrop(event) && close(),
  };
  const heading = el("header", {}, alert || el("h2", {}, t(title)), cross);
  return el("dialog", attributes, el("div", {}, heading, ...content));
}
