/** Buttons and fields. */
/** @import {Refusal} from "./api.js" */
/** @import {Attributes, Child, Markup} from "./patch.js" */
/** @import {Values} from "./words.js" */
/** @typedef {{refusal?: Refusal | null, jobs?: number}} Answer the server's, to a form's last try */
/**
 * @template Values
 * @typedef {{values: Values, change: (changes: Partial<Values>) => unknown} & Answer} Fields
 */

import { el } from "./patch.js";
import { say, t } from "./words.js";

/** @type {(label: Child, onclick: () => unknown, attributes?: Attributes) => Markup} */
export const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, el("span", {}, label));

/** @type {(label: string, onclick: () => unknown, attributes?: Attributes) => Markup} */
export const crossButton = (label, onclick, attributes) =>
  button("✕", onclick, { class: "icon", "aria-label": say(label), ...attributes });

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
export const refusalMarks = (name, { refusal, jobs }) =>
  refusal?.field === name
    ? { "aria-invalid": "true", "aria-describedby": "refusal", focus: jobs }
    : {};

/** @type {(name: string, answer: Answer, label?: Child) => Child} */
export const refusalOf = (name, { refusal }, label = t(`form.${name}`)) =>
  refusal?.field === name && refused(label, refusal);

/**
 * A setting that is typed, with any refusal of it below.
 * @type {<Values>(fields: Fields<Values>, name: keyof Values & string, more?: Attributes) => Child}
 */
export function settingBox(fields, name, more = {}) {
  const plain = { name, dir: "ltr", autocomplete: "off", placeholder: say("form.usual") };
  const attributes = { ...plain, ...refusalMarks(name, fields), ...more };
  const box = textBox(String(fields.values[name]), setterOf(fields, name), attributes);
  return [field(t(`form.${name}`), box), refusalOf(name, fields)];
}

/**
 * A setting that is chosen from a list.
 * @type {<Values>(fields: Fields<Values>, name: keyof Values & string, choices: [string, string][], label?: string) => Child}
 */
export function settingChoice(fields, name, choices, label = `form.${name}`) {
  const attributes = { name, ...refusalMarks(name, fields) };
  const list = select(choices, String(fields.values[name]), setterOf(fields, name), attributes);
  return [field(t(label), list), refusalOf(name, fields)];
}

/** @type {(fields: Fields<any>, name: string) => (value: string) => unknown} */
const setterOf =
  ({ change }, name) =>
  (value) =>
    change({ [name]: value });

/**
 * Amounts as the server takes them, which works out any that is left empty.
 * @type {<Name extends string>(typed: Record<Name, string>, names: Name[]) => Record<string, string | null>}
 */
export const typedAmounts = (typed, names) =>
  Object.fromEntries(names.map((name) => [name, typed[name].trim() || null]));

/**
 * For a `select`. Each value is offered once.
 * @type {<Value>(values: Value[], label: (value: Value) => string) => [string, string][]}
 */
export const choicesOf = (values, label) =>
  [...new Set(values)].map((value) => [String(value), label(value)]);

/**
 * @param {number[]} numbers
 * @param {(n: number) => string} label
 * @param {string} zero a catalogue key
 */
export const numbered = (numbers, label = String, zero = "form.none") =>
  choicesOf(numbers, (n) => (n ? label(n) : say(zero)));

/** For a box that takes cards or a range, which a phone must not correct. */
export const PLAIN = {
  dir: "ltr",
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: "false",
};
