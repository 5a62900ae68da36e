/** Buttons and fields. */
/** @import {Refusal} from "./api.js" */
/** @import {Attributes, Child, Markup} from "./patch.js" */
/** @typedef {{refusal: Refusal | null, tries: number}} Answer the server's, to a form's last try */

import { el } from "./patch.js";
import { say, t } from "./words.js";

/** @type {(label: Child, onclick: () => unknown, attributes?: Attributes) => Markup} */
export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, el("span", {}, label));

/**
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 * @param {Attributes} attributes
 */
export function textBox(value, onChange, attributes = {}) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => onChange(target.value);
  return el("input", { value, oninput, ...attributes });
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 * @param {Attributes} attributes
 */
export function checkbox(label, checked, onChange, attributes = {}) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    onChange(target.checked);
  const box = el("input", { type: "checkbox", checked, onchange, ...attributes });
  return el("label", { class: "tick" }, box, el("span", {}, label));
}

/**
 * @param {[string, string][]} choices values and their labels
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 * @param {Attributes} attributes
 */
export function select(choices, value, onChange, attributes = {}) {
  const options = choices.map(([each, label]) => el("option", { key: each, value: each }, label));
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    onChange(target.value);
  return el("select", { value, onchange, ...attributes }, options);
}

/** @type {(label: Child, input: Child) => Markup} */
export const field = (label, input) =>
  el("label", { class: "field" }, el("span", {}, label), input);

/**
 * A form whose checks are the server's, which can say why in the page's language.
 * @param {() => unknown} submit
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function form(submit, attributes, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return el("form", { novalidate: true, onsubmit, ...attributes }, ...children);
}

/** @param {Record<string, unknown>} flags */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/**
 * The server's refusal of a field, for under that field.
 * @param {Child} label
 * @param {Error} refusal
 */
export const refused = (label, { message }) =>
  el(
    "p",
    { id: "refusal", class: "warning", role: "alert" },
    t("form.refused", { field: label, cause: message }),
  );

/**
 * The attributes of a field that the server may have refused. It takes the focus at each refusal.
 * @type {(name: string, answer: Answer) => Attributes}
 */
export const refusalMarks = (name, { refusal, tries }) =>
  refusal?.field === name
    ? { "aria-invalid": "true", "aria-describedby": "refusal", focus: tries }
    : {};

/** @type {(name: string, answer: Answer, label?: Child) => Child} */
export const refusalOf = (name, { refusal }, label = t(`form.${name}`)) =>
  refusal?.field === name && refused(label, refusal);

/**
 * A setting that is typed, with any refusal of it below.
 * @param {string} name
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 * @param {Answer} answer
 * @param {Attributes} more
 * @returns {Child}
 */
export function settingBox(name, value, onChange, answer, more = {}) {
  const plain = { name, dir: "ltr", autocomplete: "off" };
  const box = textBox(value, onChange, { ...plain, ...refusalMarks(name, answer), ...more });
  return [field(t(`form.${name}`), box), refusalOf(name, answer)];
}

/**
 * @param {number[]} numbers
 * @param {(n: number) => string} label
 * @param {string} zero a catalogue key
 * @returns {[string, string][]}
 */
export const numbered = (numbers, label = String, zero = "form.none") =>
  [...new Set(numbers)].map((n) => [String(n), n ? label(n) : say(zero)]);

/**
 * @param {string[]} headings catalogue keys
 * @param {Child} rows
 */
export function figures(headings, rows, kind = "") {
  const head = headings.map((key) => el("th", { scope: "col" }, key && t(key)));
  return el(
    "table",
    { class: `standings ${kind}` },
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, rows),
  );
}
