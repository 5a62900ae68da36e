/** The form in which a tournament's structure is edited. */
/** @import {Answer} from "./controls.js" */
/** @import {Child} from "./patch.js" */
/** @import {Column, Draft, TypedLevel} from "./structure-draft.js" */

import {
  button,
  checkbox,
  field,
  figures,
  numbered,
  refusalMarks,
  refusalOf,
  select,
  settingBox,
  textBox,
} from "./controls.js";
import { el } from "./patch.js";
import { byHand, lengthName } from "./structure-draft.js";
import { listed, minutes, say, t } from "./words.js";

const LENGTHS = [20, 30, 45, 60, 90, 120, 180, 240];
const FIELDS = [2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 64];
const LEVEL_MINUTES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30];
const LEVEL_HANDS = [3, 5, 8, 10, 15, 20];
const MOST_LEVELS = 40;
const BOTS = ["caller", "rookie", "shark", "pro"];

/**
 * @param {Draft} draft
 * @param {{noLimit: boolean} & Answer} about
 * @param {(changes: Partial<Draft>, replans?: boolean) => void} change
 * @returns {Child[]}
 */
export function structureForm(draft, { noLimit, ...answer }, change) {
  /** @type {(changes: Partial<Draft>) => void} */
  const edit = (changes) => change(byHand(draft, changes));
  /** @typedef {Exclude<keyof Draft, "fill" | "expected" | "levels" | "own" | "setAside">} Name */
  /** @type {(name: Name, choices: [string, string][], set?: typeof edit) => Child} */
  const choice = (name, choices, set = edit) => [
    field(
      t(`form.${name}`),
      select(choices, draft[name], (value) => set({ [name]: value }), {
        name,
        ...refusalMarks(name, answer),
      }),
    ),
    refusalOf(name, answer),
  ];
  /** @type {(name: Name, placeholder: string) => Child} */
  const box = (name, placeholder) =>
    settingBox(name, draft[name], (value) => edit({ [name]: value }), answer, { placeholder });
  /** @type {(name: Name, usual: number[]) => number[]} */
  const withOwn = (name, usual) =>
    [...usual, Number(draft[name])].sort((one, other) => one - other);
  /** @type {typeof edit} */
  const replan = (changes) => change(changes, true);
  const lengths = numbered(LENGTHS, minutes);
  if (!draft.minutes) lengths.unshift(["", say("form.as_it_is")]);
  const { usualPrizes: prizes, players, own } = draft;
  const kept = listed(own.map((name) => t(`form.${name}`)));

  return [
    el(
      "div",
      { class: "pairs" },
      choice("minutes", lengths, replan),
      choice("players", numbered(withOwn("players", FIELDS)), draft.minutes ? replan : change),
    ),
    checkbox(t("form.fill"), draft.fill, (fill) => change({ fill }), { name: "fill" }),
    draft.fill &&
      choice(
        "bot",
        [...new Set([...BOTS, draft.bot])].map((kind) => [kind, say(`bot.${kind}`)]),
        change,
      ),
    !draft.minutes && el("p", { class: "fine" }, t("form.replans")),
    draft.setAside.length > 0 && el("p", { class: "fine" }, t("form.levels_set_aside")),
    draft.expected !== null &&
      el(
        "p",
        { class: "fine", role: "status" },
        t("form.planned", {
          stack: draft.stack,
          length: lengthName(draft.level_length),
          minutes: minutes(draft.expected),
        }),
      ),
    el(
      "details",
      { class: "structure" },
      el("summary", {}, t("form.structure")),
      el(
        "div",
        { class: "pairs" },
        box("stack", say("form.usual")),
        choice("level_length", levelLengths(draft.level_length)),
        choice(
          "break_every",
          numbered(withOwn("break_every", [0, 2, 3, 4, 5, 6, 8, 10]), String, "form.no_breaks"),
        ),
        choice("break_minutes", numbered(withOwn("break_minutes", [2, 5, 10, 15]), minutes)),
        choice(
          "late_levels",
          numbered(withOwn("late_levels", [0, 1, 2, 3, 4, 6]), String, "form.no_entry"),
        ),
        choice(
          "re_entries",
          numbered(withOwn("re_entries", [0, 1, 2, 3]), String, "form.no_entry"),
          change,
        ),
      ),
      box("prizes", prizes ? say("form.usual_prizes", { prizes, players }) : say("form.usual")),
      levelsTable(draft.levels, noLimit, answer, (levels) => edit({ levels })),
      draft.levels.map((_, place) =>
        refusalOf(`levels.${place}`, answer, t("tournament.level", { level: place + 1 })),
      ),
      el("p", { class: "fine" }, t("tournament.rises_on")),
    ),
    own.length > 0 && [
      el("p", { class: "fine" }, t("form.kept", { fields: kept })),
      draft.minutes && button(t("form.plan_all"), () => replan({ own: [] }), { class: "quiet" }),
    ],
  ];
}

/**
 * @param {string} own
 * @returns {[string, string][]}
 */
function levelLengths(own) {
  const usual = [
    ...LEVEL_MINUTES.map((n) => `${n} minutes`),
    ...LEVEL_HANDS.map((n) => `${n} hands`),
  ];
  const order = (/** @type {string} */ each) =>
    parseFloat(each) + (each.endsWith("hands") ? 1e4 : 0);
  const all = [...new Set([...usual, own])].sort((one, other) => order(one) - order(other));
  return all.map((each) => [each, lengthName(each)]);
}

/**
 * @param {TypedLevel[]} levels
 * @param {boolean} noLimit
 * @param {Answer} answer
 * @param {(levels: TypedLevel[]) => void} set
 */
function levelsTable(levels, noLimit, answer, set) {
  /** @type {Column[]} */
  const columns = noLimit ? ["ante", "bring_in"] : ["stakes", "ante", "bring_in"];
  const rows = levels.map((level, place) => {
    const cells = columns.map((name, column) => {
      // What the plan worked out from a level's first amount follows it. What was typed stays.
      const following = column ? [] : level.planned.map((each) => [each, ""]);
      const planned = level.planned.filter((each) => each !== name);
      const rest = { ...level, ...Object.fromEntries(following), planned };
      const type = (/** @type {string} */ value) =>
        set(levels.with(place, { ...rest, [name]: value }));
      const label = `${say("tournament.level", { level: place + 1 })}: ${say(`form.${name}`)}`;
      const about = { dir: "ltr", placeholder: say("form.usual"), "aria-label": label };
      const marks = column === 0 && refusalMarks(`levels.${place}`, answer);
      return el("td", { class: name }, textBox(level[name], type, { ...about, ...marks }));
    });
    return el("tr", {}, el("th", { scope: "row" }, String(place + 1)), cells);
  });
  const last = levels.at(-1);
  return [
    figures(["tournament.levels", ...columns.map((name) => `form.${name}`)], rows, "levels"),
    el(
      "div",
      { class: "row" },
      button(t("form.add_level"), () => last && set([...levels, last]), {
        disabled: levels.length >= MOST_LEVELS,
      }),
      button(t("form.drop_level"), () => set(levels.slice(0, -1)), { disabled: levels.length < 2 }),
    ),
  ];
}
