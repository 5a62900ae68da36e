/**
 * Making the page match some markup. What has not changed is left alone, so focus, scroll and typed
 * text stay as they are.
 *
 * Strings become text nodes, so nothing that a user typed is ever read as HTML.
 * Beside HTML's own attributes there are:
 * - `key`: tells an element from its siblings, wherever it moves to.
 * - `meaning`: what its controls mean. When that changes, they ignore presses for a moment.
 * - `staysAtEnd`: it stays scrolled to its end, unless the reader has scrolled away.
 * - `focus`: it takes the focus whenever this changes to something true.
 * - `scrollsTo`: it is scrolled into view whenever this changes to something true.
 * - `staysInView`: as `scrollsTo`, but only its parent scrolls. That must be positioned.
 * - `data-keeps-focus`: focus that is lost inside it comes to it. Typing presses nothing in it.
 *
 * @typedef {{tag: string, attributes: Attributes, children: Child[]}} Markup
 * @typedef {Markup | string | null | undefined | false | Children} Child
 * @typedef {Child[]} Children
 * @typedef {string | number | boolean | null | undefined} Plain
 * @typedef {Record<string, Plain | Record<string, Plain> | ((event: any) => unknown)>} Attributes
 */

import { unchoose } from "./keys.js";
import { settle } from "./presses.js";

const NOT_HTML = new Set([
  "key",
  "meaning",
  "staysAtEnd",
  "focus",
  "scrollsTo",
  "staysInView",
  "value",
  "checked",
]);

/** @type {WeakMap<Element, {markup: Markup, nodes: Map<string, Element | Text>}>} */
const drawn = new WeakMap();
/** @type {(() => void)[]} What must wait until new elements are in the page. */
let afterwards = [];
let isFirstDrawing = true;
/** @type {Element | null} The keeper that last had the focus, outside any dialog. */
let pageKeeper = null;

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => Markup} */
export const el = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/** @param {Markup} body */
export function patchBody(body) {
  const focused = document.activeElement;
  const keeper = focused?.closest("[data-keeps-focus]") ?? null;
  if (!focused?.closest("dialog")) pageKeeper = keeper;
  if (isFirstDrawing) document.body.replaceChildren();
  patch(document.body, body);
  if (document.activeElement === document.body && focused !== document.body) {
    focusOn([focused, keeper, pageKeeper].find((each) => each?.isConnected));
  }
  for (const job of afterwards) job();
  afterwards = [];
  isFirstDrawing = false;
}

/** @param {Element | null | undefined} element */
function focusOn(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/** @param {HTMLDialogElement} dialog */
function open(dialog) {
  dialog.showModal();
  focusOn(dialog); // The browser chose its first button, which a typed space would press.
}

/** @param {HTMLElement} element */
function reveal(element) {
  element.closest("details")?.setAttribute("open", "");
  element.focus();
}

/** @param {HTMLElement} element */
function centre({ parentElement: list, offsetTop, offsetHeight }) {
  list?.scrollTo(0, offsetTop + (offsetHeight - list.clientHeight) / 2);
}

/**
 * @param {Element} element
 * @param {Markup} markup
 */
function patch(element, markup) {
  const before = drawn.get(element);
  if (before?.markup === markup) return;
  const [old, now] = [before?.markup.attributes ?? {}, markup.attributes];
  if (now.staysAtEnd && element.scrollHeight - element.scrollTop - element.clientHeight < 40) {
    afterwards.push(() => element.scrollTo(0, element.scrollHeight));
  }
  for (const name of Object.keys({ ...old, ...now })) {
    if (old[name] !== now[name] && !NOT_HTML.has(name)) setAttribute(element, name, now[name]);
  }
  const nodes = patchChildren(element, markup.children, before?.nodes ?? new Map());
  drawn.set(element, { markup, nodes });

  const input = /** @type {HTMLInputElement} */ (element);
  const text = String(now.value ?? "");
  if (old.value !== now.value && input.value !== text) input.value = text;
  if ("checked" in now) input.checked = Boolean(now.checked);
  if (old.meaning !== now.meaning && !isFirstDrawing) {
    settle(element);
    afterwards.push(() => unchoose(element));
  }
  if (now.focus && old.focus !== now.focus) afterwards.push(() => reveal(input));
  if (now.scrollsTo && old.scrollsTo !== now.scrollsTo && !isFirstDrawing)
    afterwards.push(() => element.scrollIntoView({ block: "nearest" }));
  if (now.staysInView && !old.staysInView) afterwards.push(() => centre(input));
  if (!before && element instanceof HTMLDialogElement) afterwards.unshift(() => open(element));
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {Attributes[string]} value
 */
function setAttribute(element, name, value) {
  if (name.startsWith("on")) {
    // A handler that happened to return false would cancel its event.
    const handler = typeof value === "function" && ((/** @type {Event} */ e) => void value(e));
    Object.assign(element, { [name]: handler || null });
  } else if (typeof value === "object" && value) {
    // The page's policy forbids a style attribute, but not this.
    const { style } = /** @type {HTMLElement} */ (element);
    for (const [property, to] of Object.entries(value)) style.setProperty(property, String(to));
  } else if (value === false || value === null || value === undefined)
    element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 * @param {Map<string, Element | Text>} old
 */
function patchChildren(parent, children, old) {
  const wanted = new Map(keyed(children, ""));
  for (const [key, node] of old) if (!wanted.has(key)) remove(node);
  /** @type {Map<string, Element | Text>} */
  const nodes = new Map();
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = old.get(key) ?? create(child, parent);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") patch(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    nodes.set(key, node);
  }
  return nodes;
}

/**
 * A child with no key is known by its place, in which those that are left out count too.
 * @param {Child[]} children
 * @param {string} path
 * @returns {[string, Markup | string][]}
 */
function keyed(children, path) {
  return children.flatMap((child, place) => {
    if (!child) return [];
    if (Array.isArray(child)) return keyed(child, `${path}${place}/`);
    if (typeof child === "string") return [[`${path}${place}`, child]];
    const { key } = child.attributes;
    return [[`${path}${key === undefined ? place : `=${key}`}<${child.tag}`, child]];
  });
}

/**
 * @param {Markup | string} child
 * @param {Element} parent
 */
function create(child, parent) {
  if (typeof child === "string") return new Text(child);
  if (child.tag !== "svg" && !(parent instanceof SVGElement))
    return document.createElement(child.tag);
  return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
}

/** @param {Element | Text} node */
function remove(node) {
  if (node instanceof HTMLDialogElement) {
    node.onclose = null;
    node.close(); // This gives the focus back to whatever opened it.
  }
  node.remove();
}
