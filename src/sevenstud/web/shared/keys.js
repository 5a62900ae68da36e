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
const OTHER_MOVE = "[type=button][aria-keyshortcuts]"; // than the one that a form's box is for
const TAKES_ARROWS = "[type=range], [data-takes-arrows]";
const LINE_LASTS = 2000; // ms after its last key

/**
 * What is being typed, until Enter, Esc or a click ends it. Tab then chooses nothing outside the
 * form or dialog of its box. Arrows belong to it while it lasts, even if that box has gone.
 * @type {{home: Element | null, lasts: number} | null}
 */
let line = null;
/** @type {WeakSet<Element>} A click leaves the focus on its control, but does not choose it. */
let clicked = new WeakSet();
/** @type {Element | null} Space scrolls, as the arrows do, so only Enter presses what they chose. */
let arrowed = null;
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

  if (event.altKey && !event.ctrlKey && !isInBox && readsOut(event)) return;
  if (key === "Tab" && !hasModifier(event)) [clicked, arrowed] = [new WeakSet(), null];
  const isInReach = !line || (line.home?.contains(target) && !target.matches(OTHER_MOVE));
  const isChosen = Boolean(isInReach) && target.matches(PRESSED) && !clicked.has(target);
  const isPress = key === "Enter" || (key === " " && target !== arrowed);
  if (isInBox) onKeyInBox(event, target);
  else if (isChosen && isPress) onPress(event, target);
  else if (isPress || isTyping(event)) onStrayKey(event, target, isChosen);
  else onShortcut(event, target);
  if (key === "Enter" || key === "Escape") line = null;
  if (key === "Escape" && !target.closest("dialog") && (isInBox || target.closest(GROUP)))
    leave(target);
}

/**
 * Alt and a letter only ever read something out. The letter goes by its place, so any layout has it.
 * @param {KeyboardEvent} event
 */
function readsOut(event) {
  const control = document.querySelector(withShortcut(event.code.replace(/^Key/, "Alt+")));
  if (!event.code.startsWith("Key") || !(control instanceof HTMLElement)) return false;
  event.preventDefault();
  control.click();
  return true;
}

/** @param {Element | null} home */
function continueLine(home) {
  line = { home, lasts: performance.now() + LINE_LASTS };
}

/** @type {(event: KeyboardEvent, box: HTMLElement) => void} */
function onKeyInBox(event, box) {
  const { key } = event;
  const form = box.closest("form");
  if (isTyping(event) || key.startsWith("Arrow")) continueLine(box.closest("dialog") ?? form);
  if (!form?.querySelector(OTHER_MOVE)) return;
  // Here a fold's arrow only moves the caret, so Enter would raise in place of folding.
  const isUnsure = box.hasAttribute("data-unsure");
  box.toggleAttribute("data-unsure", Boolean(form.querySelector(OTHER_MOVE + withShortcut(key))));
  if (key === "Enter" && isUnsure) {
    event.preventDefault();
    leave(box);
    onIgnored();
  } else if (key === "Tab" && !event.shiftKey && !hasModifier(event)) {
    event.preventDefault(); // The next in order is Fold.
    /** @type {HTMLElement | null} */ (form.querySelector("[type=submit]"))?.focus();
  }
}

/** @param {string} key */
const withShortcut = (key) => `[aria-keyshortcuts="${CSS.escape(key)}"]:enabled`;

/** @type {(event: KeyboardEvent, control: HTMLElement) => void} */
function onPress(event, control) {
  line = null;
  if (event.key !== "Enter" || !control.matches("[type=checkbox][aria-keyshortcuts]")) return;
  event.preventDefault();
  control.click(); // A browser ticks only with Space.
}

/** @type {(event: KeyboardEvent, target: HTMLElement, isChosen: boolean) => void} */
function onStrayKey(event, target, isChosen) {
  continueLine(null);
  const box = isChosen && target.matches("[type=submit]") && target.closest("form");
  const amount = box && /^[\d.,]$/.test(event.key) && box.querySelector("[data-takes-digits]");
  if (amount instanceof HTMLElement) {
    continueLine(amount.closest("form"));
    return amount.focus();
  }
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
  if (!(control instanceof HTMLElement) || target.closest(TAKES_ARROWS)) return;
  // Outside a group, a key only steps through a finished hand.
  const isMove = control.closest(GROUP);
  if (isMove && target.tabIndex === 0 && scrolls(target)) return;
  event.preventDefault();
  if (!isMove) return control.click();
  if (line && performance.now() < line.lasts) {
    if (line.home) continueLine(line.home); // He may be stepping an amount whose box has gone.
    return onIgnored();
  }
  if (event.repeat || isSettling(control)) return;
  clicked.delete(control);
  [arrowed, line] = [control, null];
  control.focus();
}

/** @param {HTMLElement} element */
const scrolls = (element) =>
  !element.matches(PRESSED) && element.scrollHeight > element.clientHeight;

/** @param {PointerEvent} event */
function onPointer({ target }) {
  if (!(target instanceof Element)) return;
  line = null;
  const control = target.closest(PRESSED) ?? target.closest("label")?.control;
  if (control) clicked.add(control);
}

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", onPointer, true);
