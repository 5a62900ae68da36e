/**
 * A press counts only if the control was there, with the same meaning, for long enough before it
 * to have been seen. That stops a double tap, a held key, and a tap on a button that has just taken
 * another's place.
 */

const SETTLE = 450; // ms: longer than a double tap, and shorter than reading a new card
const CLICK_FOLLOWS = 200; // ms, from a finger's lifting to its click

/** @type {WeakMap<Element, {since: number, timer?: number}>} */
const settled = new WeakMap();
let press = { began: 0, ended: 0 };

/** @param {Element} element whose controls have just come, or changed their meaning */
export function settle(element) {
  clearTimeout(settled.get(element)?.timer);
  const timer = setTimeout(() => {
    settled.set(element, { since: performance.now() });
    element.removeAttribute("aria-disabled");
  }, SETTLE);
  settled.set(element, { since: Infinity, timer });
  element.setAttribute("aria-disabled", "true"); // Unlike `disabled`, it keeps the focus.
}

function begin() {
  press = { began: performance.now(), ended: Infinity };
}

function end() {
  press.ended = performance.now();
}

/** @type {(element: EventTarget | null, time?: number) => boolean} */
export const isSettling = (element, time = performance.now()) =>
  element instanceof Element &&
  (time < (settled.get(element)?.since ?? 0) || isSettling(element.parentElement, time));

/** @param {MouseEvent} event */
function refuseIfEarly(event) {
  const now = performance.now();
  // A screen reader's click has no press before it.
  const began = now - press.ended < CLICK_FOLLOWS ? press.began : now;
  if (isSettling(event.target, began)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("pointerdown", begin, true);
addEventListener("keydown", (event) => event.repeat || begin(), true);
for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(type, end);
// An early `mousedown` would open a box for an amount that was meant for the turn before.
for (const type of /** @type {const} */ (["mousedown", "click"]))
  addEventListener(type, refuseIfEarly, true);
