/** A tournament's structure: planned by the server from a rough length, and then open to editing. */
/** @import {Refusal} from "./api.js" */
/** @import {Child} from "./patch.js" */
/** @import {Plan, TableView, Tournament, TournamentSettings} from "./types.js" */
/** @typedef {{stakes: string, ante: string, bring_in: string}} TypedLevel */
/** @typedef {typeof NO_PLAN} Draft */

import { ask } from "./api.js";
import {
  button,
  checkbox,
  field,
  figures,
  numbered,
  refused,
  select,
  textBox,
} from "./controls.js";
import { el } from "./patch.js";
import { amountText, language, minutes, say, t } from "./words.js";

const LENGTHS = [20, 30, 45, 60, 90, 120, 180, 240];
const FIELDS = [2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 64];
const LEVEL_MINUTES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30];
const LEVEL_HANDS = [3, 5, 8, 10, 15, 20];
const MOST_LEVELS = 40;
const UNTYPED = { stakes: "", ante: "", bring_in: "" }; // What follows a level's first amount.
const BOTS = ["caller", "rookie", "shark", "pro"];

export const NO_PLAN = {
  minutes: "60",
  players: "6",
  fill: false,
  bot: "rookie",
  /** The plan's estimate, until an edit makes it untrue. */
  expected: /** @type {number | null} */ (null),
  stack: "",
  level_length: "10 minutes",
  levels: /** @type {TypedLevel[]} */ ([]),
  break_every: "0",
  break_minutes: "5",
  late_levels: "0",
  re_entries: "0",
  prizes: "",
};

/** @param {string} field */
export const isOfStructure = (field) => (field.split(".")[0] ?? "") in NO_PLAN;

/**
 * @param {Draft} draft
 * @param {boolean} noLimit
 * @returns {Promise<Partial<Draft>>}
 */
async function planFor({ minutes, players }, noLimit) {
  /** @type {Plan} */
  const plan = await ask(`/structure?minutes=${minutes}&players=${players}&no_limit=${noLimit}`);
  const levels = plan.tournament.levels?.map(({ stakes, ante, bring_in }) => ({
    stakes: stakes ?? "",
    ante: String(ante),
    bring_in: String(bring_in),
  }));
  return {
    ...timing(plan.tournament),
    expected: plan.minutes,
    stack: plan.stack.toLocaleString(language),
    levels,
  };
}

/**
 * @param {Tournament} tournament
 * @param {TableView["settings"]} settings
 * @returns {Draft}
 */
export function draftOf({ structure, entrants }, settings) {
  const text = (/** @type {number} */ chips) => amountText(chips, settings);
  return {
    ...NO_PLAN,
    ...timing(structure),
    minutes: "",
    players: String(Math.max(2, structure.fill_to, entrants.length)),
    fill: structure.fill_to > 0,
    bot: structure.bot,
    stack: text(settings.stack),
    re_entries: String(structure.re_entries),
    levels: structure.levels.map(({ small_bet, big_bet, ante, bring_in }) => ({
      stakes: small_bet && big_bet ? `${text(small_bet)}/${text(big_bet)}` : "",
      ante: text(ante),
      bring_in: text(bring_in),
    })),
  };
}

/** @param {Pick<TournamentSettings, "level_hands" | "level_minutes">} structure */
export const levelLength = ({ level_hands, level_minutes }) =>
  level_hands ? `${level_hands} hands` : `${level_minutes} minutes`;

/** @param {Omit<TournamentSettings, "levels">} structure */
const timing = ({
  level_minutes,
  level_hands,
  break_every,
  break_minutes,
  late_levels,
  prizes,
}) => ({
  level_length: levelLength({ level_hands, level_minutes }),
  break_every: String(break_every),
  break_minutes: String(break_minutes),
  late_levels: String(late_levels),
  prizes: prizes?.join(", ") ?? "",
});

/**
 * @param {Draft} draft
 * @returns {{stack: string | null, tournament: TournamentSettings}}
 */
export function structureSettings(draft) {
  const [length, unit] = draft.level_length.split(" ");
  // What is no whole number becomes 0, which the server refuses with the reason.
  const shares = draft.prizes.split(/[\s,;/%+-]+/).filter(Boolean);
  const tournament = {
    [`level_${unit}`]: Number(length),
    levels: draft.levels.map(({ stakes, ante, bring_in }) => ({
      stakes: stakes.trim() || null,
      ante: ante.trim() || null,
      bring_in: bring_in.trim() || null,
    })),
    break_every: Number(draft.break_every),
    break_minutes: Number(draft.break_minutes),
    late_levels: Number(draft.late_levels),
    re_entries: Number(draft.re_entries),
    prizes: shares.map((share) => (/^\d{1,3}$/.test(share) ? Number(share) : 0)),
    fill_to: draft.fill ? Number(draft.players) : 0,
    bot: draft.bot,
  };
  return { stack: draft.stack.trim() || null, tournament };
}

/**
 * @param {Draft} draft
 * @param {{noLimit: boolean, refusal: Refusal | null, tries: number}} about
 * @param {(changes: Partial<Draft>, replans?: boolean) => void} change
 * @returns {Child[]}
 */
export function structureForm(draft, { noLimit, refusal, tries }, change) {
  /** @type {(changes: Partial<Draft>) => void} */
  const edit = (changes) => change({ ...changes, expected: null });
  /** @type {(name: string) => object} */
  const marks = (name) =>
    refusal?.field === name
      ? { "aria-invalid": "true", "aria-describedby": "refusal", focus: tries }
      : {};
  /** @type {(name: string, label?: Child) => Child} */
  const why = (name, label = t(`form.${name}`)) =>
    refusal?.field === name && refused(label, refusal);
  /** @typedef {Exclude<keyof Draft, "fill" | "expected" | "levels">} Name */
  /** @type {(name: Name, choices: [string, string][], set?: typeof edit) => Child} */
  const choice = (name, choices, set = edit) => [
    field(
      t(`form.${name}`),
      select(choices, draft[name], (value) => set({ [name]: value }), { name, ...marks(name) }),
    ),
    why(name),
  ];
  /** @type {(name: Name, set: typeof edit) => Child} */
  const box = (name, set) => [
    field(
      t(`form.${name}`),
      textBox(draft[name], (value) => set({ [name]: value }), {
        name,
        dir: "ltr",
        autocomplete: "off",
        ...marks(name),
      }),
    ),
    why(name),
  ];
  /** @type {(name: Name, usual: number[]) => number[]} */
  const withOwn = (name, usual) =>
    [...usual, Number(draft[name])].sort((one, other) => one - other);
  /** @type {typeof edit} */
  const replan = (changes) => change(changes, true);
  const lengths = numbered(LENGTHS, minutes);
  if (!draft.minutes) lengths.unshift(["", say("form.as_it_is")]);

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
    draft.expected === null &&
      draft.levels.length > 0 &&
      el("p", { class: "fine" }, t("form.replans")),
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
        box("stack", edit),
        choice("level_length", levelLengths(draft.level_length)),
        choice(
          "break_every",
          numbered(withOwn("break_every", [0, 2, 3, 4, 5, 6, 8, 10]), String, "form.no_breaks"),
        ),
        choice("break_minutes", numbered(withOwn("break_minutes", [2, 5, 10, 15]), minutes)),
        choice(
          "late_levels",
          numbered(withOwn("late_levels", [0, 1, 2, 3, 4, 6]), String, "form.no_entry"),
          change,
        ),
        choice(
          "re_entries",
          numbered(withOwn("re_entries", [0, 1, 2, 3]), String, "form.no_entry"),
          change,
        ),
      ),
      box("prizes", change),
      levelsTable(draft.levels, noLimit, marks, (levels) => edit({ levels })),
      draft.levels.map((_, place) =>
        why(`levels.${place}`, t("tournament.level", { level: place + 1 })),
      ),
      el("p", { class: "fine" }, t("tournament.rises_on")),
    ),
  ];
}

/** @param {string} length such as "5 hands" */
export function lengthName(length) {
  const [count, unit] = length.split(" ");
  return unit === "hands" ? say("form.hands", { count }) : minutes(Number(count));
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
 * @param {(field: string) => object} marks
 * @param {(levels: TypedLevel[]) => void} set
 */
function levelsTable(levels, noLimit, marks, set) {
  /** @type {(keyof TypedLevel)[]} */
  const columns = noLimit ? ["ante", "bring_in"] : ["stakes", "ante", "bring_in"];
  const rows = levels.map((level, place) => {
    const cells = columns.map((name, column) => {
      const type = (/** @type {string} */ value) =>
        set(levels.with(place, { ...(column ? level : UNTYPED), [name]: value }));
      const label = `${say("tournament.level", { level: place + 1 })}: ${say(`form.${name}`)}`;
      const about = { dir: "ltr", placeholder: say("form.usual"), "aria-label": label };
      return el(
        "td",
        { class: name },
        textBox(level[name], type, { ...about, ...(column ? {} : marks(`levels.${place}`)) }),
      );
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

/**
 * Return a function that changes a screen's draft, and fetches a new plan where one is due.
 * @param {object} screen
 * @param {() => Draft} screen.draft
 * @param {() => boolean} screen.noLimit
 * @param {(changes: {draft?: Draft, isPlanning?: boolean, refusal?: null}) => void} screen.update
 * @param {(error: unknown) => void} screen.tell
 */
export function drafting({ draft, noLimit, update, tell }) {
  let asked = 0;
  return async (/** @type {Partial<Draft>} */ changes, replans = false) => {
    update({ draft: { ...draft(), ...changes }, refusal: null });
    if (!replans || !draft().minutes) return;
    const mine = ++asked;
    update({ isPlanning: true });
    const plan = await planFor(draft(), noLimit()).catch((error) => {
      tell(error);
      return { minutes: "", expected: null };
    });
    if (mine === asked) update({ draft: { ...draft(), ...plan }, isPlanning: false });
  };
}
