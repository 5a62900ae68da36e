/** The form in which a tournament's structure is edited. */
/** @import {AmountName, Limit} from "./betting-limit.js" */
/** @import {Answer, Fields} from "./controls.js" */
/** @import {Attributes, Child} from "./patch.js" */
/** @import {Draft, TypedLevel} from "./structure-draft.js" */

import { finePrint, grid, pairs, row } from "./blocks.js";
import {
  button,
  checkbox,
  choicesOf,
  numbered,
  refusalMarks,
  refusalOf,
  settingBox,
  settingChoice,
  textBox,
} from "./controls.js";
import { botChoices } from "./games.js";
import { el } from "./patch.js";
import { SERVER } from "./server.js";
import { byHand, lengthName } from "./structure-draft.js";
import { listed, minutes, say, t } from "./words.js";

const LENGTHS = [20, 30, 45, 60, 90, 120, 180, 240];
const ENTRANTS = [2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 64].filter(
  (count) => count <= SERVER.limits.most_entrants,
);
const LEVEL_MINUTES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30];
const LEVEL_HANDS = [3, 5, 8, 10, 15, 20];
const BOTS = Object.keys(SERVER.bots).filter((kind) => kind !== "random");

/**
 * @param {Draft} draft
 * @param {Limit} limit
 * @param {Answer} answer
 * @param {(changes: Partial<Draft>, planFor?: Limit) => void} change
 * @returns {Child[]}
 */
export function structureForm(draft, limit, { refusal, jobs }, change) {
  /** @type {Fields<Draft>} */
  const fields = { values: draft, change, refusal, jobs };
  /** @type {Fields<Draft>} */
  const planning = { ...fields, change: (changes) => change(changes, limit) };
  const lengths = numbered(LENGTHS, minutes);
  if (!draft.minutes) lengths.unshift(["", say("form.as_it_is")]);
  const kept = listed(draft.own.map((name) => t(`form.${name}`)));
  return [
    pairs(settingChoice(planning, "minutes", lengths), numberChoice(planning, "players", ENTRANTS)),
    checkbox(t("form.fill"), draft.fill, (fill) => change({ fill }), { name: "fill" }),
    draft.fill && settingChoice(fields, "bot", botChoices([...BOTS, draft.bot])),
    !draft.minutes && finePrint("form.replans"),
    draft.setAside.length > 0 && finePrint("form.levels_set_aside"),
    estimate(draft),
    details(fields, limit),
    draft.own.length > 0 && [
      finePrint("form.kept", { fields: kept }),
      draft.minutes &&
        button(t("form.plan_all"), () => change({ own: [] }, limit), { class: "quiet" }),
    ],
  ];
}

/** @param {Draft} draft */
function estimate({ expected, stack, level_length }) {
  if (expected === null) return null;
  const plan = { stack, length: lengthName(level_length), minutes: minutes(expected) };
  return el("p", { class: "fine", role: "status" }, t("form.planned", plan));
}

/** @type {(fields: Fields<Draft>, limit: Limit) => Child} */
function details(fields, limit) {
  const draft = fields.values;
  /** @type {Fields<Draft>} */
  const edits = { ...fields, change: (changes) => fields.change(byHand(draft, changes)) };
  const usual = { prizes: draft.usualPrizes, players: Number(draft.players) };
  const placeholder = say(usual.prizes ? "form.usual_prizes" : "form.usual", usual);
  return el(
    "details",
    { class: "structure" },
    el("summary", {}, t("form.structure")),
    pairs(
      settingBox(edits, "stack"),
      settingChoice(edits, "level_length", levelLengths(draft.level_length)),
      numberChoice(edits, "break_every", [0, 2, 3, 4, 5, 6, 8, 10], String, "form.no_breaks"),
      numberChoice(edits, "break_minutes", [2, 5, 10, 15], minutes),
      numberChoice(edits, "late_levels", [0, 1, 2, 3, 4, 6], String, "form.no_entry"),
      numberChoice(fields, "re_entries", [0, 1, 2, 3], String, "form.no_entry"),
    ),
    settingBox(edits, "prizes", { placeholder }),
    levelsGrid(edits, limit),
    finePrint("tournament.rises_on"),
  );
}

/**
 * The game's own number is offered too.
 * @type {(fields: Fields<Draft>, name: keyof Draft, usual: number[], label?: (n: number) => string, zero?: string) => Child}
 */
function numberChoice(fields, name, usual, label, zero) {
  const numbers = [...usual, Number(fields.values[name])].sort((one, other) => one - other);
  return settingChoice(fields, name, numbered(numbers, label, zero));
}

/** @param {string} own */
function levelLengths(own) {
  const usual = [
    ...LEVEL_MINUTES.map((n) => `${n} minutes`),
    ...LEVEL_HANDS.map((n) => `${n} hands`),
  ];
  const order = (/** @type {string} */ each) =>
    parseFloat(each) + (each.endsWith("hands") ? 1e4 : 0);
  const all = [...usual, own].sort((one, other) => order(one) - order(other));
  return choicesOf(all, lengthName);
}

/** @type {(fields: Fields<Draft>, limit: Limit) => Child} */
function levelsGrid(fields, { amounts }) {
  const { levels } = fields.values;
  const set = (/** @type {TypedLevel[]} */ levels) => fields.change({ levels });
  const rows = levels.map((level, place) => {
    const marks = refusalMarks(`levels.${place}`, fields);
    return levelRow(level, place, amounts, marks, (typed) => set(levels.with(place, typed)));
  });
  const last = levels.at(-1);
  return [
    grid(["tournament.levels", ...amounts.map((name) => `form.${name}`)], rows, "levels"),
    row(
      button(t("form.add_level"), () => last && set([...levels, last]), {
        disabled: levels.length >= SERVER.limits.most_levels,
      }),
      button(t("form.drop_level"), () => set(levels.slice(0, -1)), { disabled: levels.length < 2 }),
    ),
    levels.map((_, place) =>
      refusalOf(`levels.${place}`, fields, t("tournament.level", { level: place + 1 })),
    ),
  ];
}

/**
 * @param {TypedLevel} level
 * @param {number} place
 * @param {AmountName[]} amounts
 * @param {Attributes} marks of a refusal, for its first box
 * @param {(level: TypedLevel) => void} set
 */
function levelRow(level, place, amounts, marks, set) {
  const cells = amounts.map((name, column) => {
    // What the plan worked out from a level's first amount follows it. What was typed stays.
    const following = column ? [] : level.planned.map((each) => [each, ""]);
    const planned = level.planned.filter((each) => each !== name);
    const type = (/** @type {string} */ value) =>
      set({ ...level, ...Object.fromEntries(following), planned, [name]: value });
    const label = `${say("tournament.level", { level: place + 1 })}: ${say(`form.${name}`)}`;
    const about = { dir: "ltr", placeholder: say("form.usual"), "aria-label": label };
    return el(
      "td",
      { class: name },
      textBox(level[name], type, { ...about, ...(!column && marks) }),
    );
  });
  return el("tr", {}, el("th", { scope: "row" }, String(place + 1)), cells);
}
