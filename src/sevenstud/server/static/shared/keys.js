/**
 * The keyboard. No run of typing may press a control, wherever the focus happens to be.
 *
 * This holds on any screen with a `data-keeps-focus` group, as the table's buttons and every dialog
 * are. No character is a shortcut. Enter and Space press only a control that was chosen, with Tab,
 * an arrow key or a screen reader. The focus leaves it for its group as soon as anything is typed,
 * and the page never puts the focus on one.
 *
 * Arrows need no modifier, so they are the same in every layout, and no browser or system has them.
 */

import { isSettling } from "./presses.js";

const GROUP = "[data-keeps-focus]";
const PRESSED = "button, summary, a, [type=checkbox], [type=range]";
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=range])";
const LINE_LASTS = 2000; // ms after its last key, unless Enter, Esc, Tab or a click ends it

/** Until then an arrow key belongs to what is being typed, even if its box has gone. */
let lineEnds = 0;
/** @type {WeakSet<Element>} A click leaves the focus on its control, but does not choose it. */
let clicked = new WeakSet();
/** @type {Element | null} Space scrolls, as the arrows do, so only Enter presses what they chose. */
let arrowed = null;
let keyBefore = "";
let onIgnored = () => {};

/** @param {() => void} tell called when a key that may have been meant as a move does nothing */
export function onIgnoredKey(tell) {
  onIgnored = tell;
}

/**
 * The attribute that lets an arrow key choose a move. Each arrow points at its button, and those
 * are mirrored in a language that reads from the right.
 * @param {"fold" | "stay" | "raise" | "other_raise"} move
 */
export function arrowFor(move) {
  const [fold, raise] = document.dir === "rtl" ? ["Right", "Left"] : ["Left", "Right"];
  const side = { fold, stay: "Down", raise, other_raise: "Up" }[move];
  return { "aria-keyshortcuts": `Arrow${side}` };
}

/** @param {Element} group whose controls have changed their meaning, so that none is chosen */
export function unchoose(group) {
  const focused = document.activeElement;
  if (group.matches(`${GROUP}:not(dialog)`) && group.contains(focused) && focused?.matches(PRESSED))
    leave(focused);
}

/** @param {Element} control */
function leave(control) {
  clicked.delete(control);
  const group = control.closest(GROUP) ?? document.querySelector(GROUP);
  if (group instanceof HTMLElement) group.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
const hasModifier = ({ ctrlKey, altKey, metaKey }) => ctrlKey || altKey || metaKey;

/** @param {KeyboardEvent} event */
function isTyping({ key, code, ctrlKey, altKey, metaKey }) {
  if (metaKey || (ctrlKey && !altKey)) return false; // Windows reports AltGr as Ctrl and Alt.
  // Without Num Lock, the digits of an amount arrive as arrows.
  return /^(.|Backspace|Delete|Dead|Process)$/u.test(key) || /^Numpad\d$/.test(code);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (!(target instanceof HTMLElement)) return;
  const isInBox = target.matches(TYPED_IN);
  if (event.repeat && (key === "Enter" || (key === " " && !isInBox))) return event.preventDefault();
  if (!document.querySelector(GROUP)) return isInBox ? undefined : onShortcut(event, target);

  if (["Enter", "Escape", "Tab"].includes(key)) lineEnds = 0;
  if (key === "Tab" && !hasModifier(event)) [clicked, arrowed] = [new WeakSet(), null];
  const isChosen = target.matches(PRESSED) && !clicked.has(target);
  const isPress = key === "Enter" || (key === " " && target !== arrowed);
  if (isInBox) onKeyInBox(event, target);
  else if (isChosen && isPress) onPress(event, target);
  else if (isPress || isTyping(event)) onStrayKey(event, target, isChosen);
  else onShortcut(event, target);
  keyBefore = key;
}

function continueLine() {
  lineEnds = performance.now() + LINE_LASTS;
}

/** @type {(event: KeyboardEvent, box: HTMLElement) => void} */
function onKeyInBox(event, box) {
  if (isTyping(event) || event.key.startsWith("Arrow")) continueLine();
  if (event.key === "Escape" && !box.closest("dialog")) leave(box);
  // Here a fold's arrow only moves the caret, so Enter would raise in place of folding.
  const meant = box.closest("form")?.querySelector(`[type=button]${withShortcut(keyBefore)}`);
  if (event.key !== "Enter" || !meant) return;
  event.preventDefault();
  leave(box);
  onIgnored();
}

/** @param {string} key */
const withShortcut = (key) => `[aria-keyshortcuts="${CSS.escape(key)}"]:enabled`;

/** @type {(event: KeyboardEvent, control: HTMLElement) => void} */
function onPress(event, control) {
  if (event.key !== "Enter" || !control.matches("[type=checkbox][aria-keyshortcuts]")) return;
  event.preventDefault();
  control.click(); // A browser ticks only with Space.
}

/** @type {(event: KeyboardEvent, target: HTMLElement, isChosen: boolean) => void} */
function onStrayKey(event, target, isChosen) {
  if (event.key !== "Enter") continueLine();
  const box = isChosen && target.matches("[type=submit]") && target.closest("form");
  const amount = box && /^[\d.,]$/.test(event.key) && box.querySelector("[data-takes-digits]");
  if (amount instanceof HTMLElement) return amount.focus();
  const isOnControl = target.matches(PRESSED);
  if (isOnControl) leave(target);
  // At / and ' Firefox begins a search, which can put the focus on a button.
  if (isOnControl || ["/", "'"].includes(event.key)) event.preventDefault();
  onIgnored();
}

/** @type {(event: KeyboardEvent, target: HTMLElement) => void} */
function onShortcut(event, target) {
  if (hasModifier(event) || event.shiftKey) return;
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const control = scope.querySelector(withShortcut(event.key));
  // He has changed his mind, even if the other move is not open to him.
  if (!control && target === arrowed && event.key.startsWith("Arrow")) leave(target);
  if (!(control instanceof HTMLElement) || target.matches("[type=range]")) return;
  // Outside a group, a key only steps through a finished hand.
  const isMove = control.closest(GROUP);
  if (isMove && target.tabIndex === 0 && scrolls(target)) return;
  event.preventDefault();
  if (!isMove) return control.click();
  if (performance.now() < lineEnds) {
    continueLine();
    return onIgnored();
  }
  if (event.repeat || isSettling(control)) return;
  clicked.delete(control);
  arrowed = control;
  control.focus();
}

/** @param {HTMLElement} element */
const scrolls = (element) =>
  !element.matches(PRESSED) && element.scrollHeight > element.clientHeight;

/** @param {PointerEvent} event */
function onPointer({ target }) {
  if (!(target instanceof Element)) return;
  [lineEnds, keyBefore] = [0, ""];
  const control = target.closest(PRESSED) ?? target.closest("label")?.control;
  if (control) clicked.add(control);
}

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", onPointer, true);
