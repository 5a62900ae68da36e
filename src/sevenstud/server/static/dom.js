/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes */

/**
 * Strings become text nodes, so nothing that a user typed is ever read as markup.
 * @param {Element | DocumentFragment} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, el("span", {}, label));
}

/**
 * @param {Child} label
 * @param {HTMLElement} input
 */
export function field(label, input) {
  return el("label", { class: "field" }, el("span", {}, label), input);
}

/**
 * @param {Child} label
 * @param {Attributes} attributes
 */
export function checkbox(label, attributes) {
  const box = el("input", { type: "checkbox", ...attributes });
  return el("label", { class: "tick" }, box, el("span", {}, label));
}

/**
 * @param {Attributes} attributes
 * @param {[string | number, string][]} choices values and their labels
 * @param {string | number} [chosen]
 */
export function select(attributes, choices, chosen) {
  const options = choices.map(([value, label]) =>
    el("option", { value, selected: value === chosen }, label),
  );
  return el("select", attributes, ...options);
}

/** @param {Record<string, unknown>} flags */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/**
 * Redraw only when `key` changes, so that focus and half-typed input survive other updates.
 * @param {HTMLElement} parent
 * @param {unknown} key
 * @param {() => Child[]} draw
 */
export function redraw(parent, key, draw) {
  const text = JSON.stringify(key);
  if (drawn.get(parent) === text) return;
  drawn.set(parent, text);
  fill(parent, ...draw());
}

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();
