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

/** @param {MouseEvent} click */
function refuseIfEarly(click) {
  const now = performance.now();
  // A screen reader's click has no press before it.
  const began = now - press.ended < CLICK_FOLLOWS ? press.began : now;
  const isEarly = (/** @type {EventTarget} */ each) =>
    each instanceof Element && began < (settled.get(each)?.since ?? 0);
  if (click.composedPath().some(isEarly)) {
    click.preventDefault();
    click.stopPropagation();
  }
}

/** @param {EventTarget | null} target */
const takesText = (target) =>
  target instanceof Element &&
  target.matches("textarea, select, input:not([type=checkbox], [type=range])");

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.repeat) {
    const isPress = event.key === "Enter" || (event.key === " " && !takesText(event.target));
    if (isPress) event.preventDefault();
    if (!event.key.startsWith("Arrow")) return; // Those only step through a finished hand.
  }
  begin();
  const isOurs = !(event.ctrlKey || event.metaKey || event.altKey || takesText(event.target));
  if (!isOurs || document.querySelector("dialog[open]")) return;
  const box = document.querySelector("[data-takes-digits]");
  if (/^[\d.,]$/.test(event.key) && box instanceof HTMLElement) return box.focus();
  // On a Hebrew keyboard the same keys work by their place.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.match(/^Key(\w)$/)?.[1];
  const name = CSS.escape(letter?.toUpperCase() ?? event.key);
  const target = document.querySelector(`[aria-keyshortcuts="${name}"]:enabled`);
  if (target instanceof HTMLElement) {
    event.preventDefault();
    target.click();
  }
}

addEventListener("pointerdown", begin, true);
addEventListener("keydown", onKey, true);
for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(type, end);
addEventListener("click", refuseIfEarly, true);
