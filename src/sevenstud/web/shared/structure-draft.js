/** A tournament's structure as typed: planned by the server from a rough length, and then edited. */
/** @import {AmountName, Limit} from "./betting-limit.js" */
/** @import {Plan, TableView, Tournament, TournamentSettings} from "./types.js" */
/** @typedef {Record<AmountName, string> & {planned: AmountName[]}} TypedLevel with what the plan filled in */
/** @typedef {typeof BLANK_DRAFT} Draft */

import { ask, Refusal } from "./api.js";
import { typedAmounts } from "./controls.js";
import { language } from "./language.js";
import { SERVER } from "./server.js";
import { amountText, minutes, say } from "./words.js";

export const BLANK_DRAFT = {
  minutes: "60",
  players: "6",
  fill: false,
  bot: SERVER.defaults.bot,
  /** The plan's estimate, until an edit makes it untrue. */
  expected: /** @type {number | null} */ (null),
  stack: "",
  level_length: "10 minutes",
  levels: /** @type {TypedLevel[]} */ ([]),
  break_every: "0",
  break_minutes: String(SERVER.defaults.break_minutes),
  late_levels: "0",
  re_entries: "0",
  prizes: "",
  /** What the server gives if no prizes are typed, and as many come as are expected. */
  usualPrizes: "",
  /** What the host has set himself, which no later plan replaces. */
  own: /** @type {string[]} */ ([]),
  /** His own levels for the limit that is not chosen. */
  setAside: /** @type {TypedLevel[]} */ ([]),
};
/** What a plan fills in. All but the last change how long the tournament takes. */
const PLANNED = ["stack", "level_length", "levels", "break_every", "break_minutes", "late_levels"];

/**
 * Whether a form that has these settings and a structure can show this error at one of its fields.
 * @param {unknown} error
 * @param {object} typed
 * @returns {error is Refusal}
 */
export function isAboutAField(error, typed) {
  const [name = ""] = (error instanceof Refusal && error.field?.split(".")) || [];
  return name in typed || name in BLANK_DRAFT;
}

/**
 * @param {Draft} draft
 * @param {Limit} limit
 * @returns {Promise<Partial<Draft>>}
 */
async function planFor({ minutes, players }, { no_limit }) {
  /** @type {Plan} */
  const plan = await ask(`/structure?minutes=${minutes}&players=${players}&no_limit=${no_limit}`);
  const levels = plan.tournament.levels?.map(({ stakes, ante, bring_in }) => ({
    stakes: stakes ?? "",
    ante: String(ante),
    bring_in: String(bring_in),
    planned: /** @type {AmountName[]} */ (["ante", "bring_in"]),
  }));
  return {
    ...timing(plan.tournament),
    expected: plan.minutes,
    usualPrizes: plan.tournament.prizes?.join(", ") ?? "",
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
    ...BLANK_DRAFT,
    ...timing(structure),
    minutes: "",
    players: String(Math.max(SERVER.limits.fewest_players, structure.fill_to, entrants.length)),
    fill: structure.fill_to > 0,
    bot: structure.bot,
    stack: text(settings.stack),
    re_entries: String(structure.re_entries),
    prizes: structure.prizes.join(", "),
    levels: structure.levels.map(({ small_bet, big_bet, ante, bring_in }) => ({
      stakes: small_bet && big_bet ? `${text(small_bet)}/${text(big_bet)}` : "",
      ante: text(ante),
      bring_in: text(bring_in),
      planned: [],
    })),
  };
}

/** @param {Pick<TournamentSettings, "level_hands" | "level_minutes">} structure */
export const levelLength = ({ level_hands, level_minutes }) =>
  level_hands ? `${level_hands} hands` : `${level_minutes} minutes`;

/** @param {Omit<TournamentSettings, "levels">} structure */
const timing = ({ level_minutes, level_hands, break_every, break_minutes, late_levels }) => ({
  level_length: levelLength({ level_hands, level_minutes }),
  break_every: String(break_every),
  break_minutes: String(break_minutes),
  late_levels: String(late_levels),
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
    levels: draft.levels.map((level) => typedAmounts(level, ["stakes", "ante", "bring_in"])),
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
 * Return the changes that the host has made by hand, marked so that no plan replaces them.
 * @param {Draft} draft
 * @param {Partial<Draft>} changes
 * @returns {Partial<Draft>}
 */
export function byHand(draft, changes) {
  const own = PLANNED.filter((name) => name in changes || draft.own.includes(name));
  return { ...changes, own, ...(changesLength(own) && { expected: null }) };
}

/** @param {string[]} own */
const changesLength = (own) => own.some((name) => name !== "late_levels");

/**
 * Return the changes that go with a change of limit. One limit's levels do not suit the other.
 * @param {Draft} draft
 * @returns {Partial<Draft>}
 */
export function forOtherLimit({ levels, own, setAside, minutes }) {
  const others = own.filter((name) => name !== "levels");
  return {
    levels: setAside,
    own: setAside.length ? [...others, "levels"] : others,
    setAside: own.includes("levels") ? levels : [],
    minutes: minutes || BLANK_DRAFT.minutes,
  };
}

/**
 * @param {Draft} draft
 * @param {Partial<Draft>} plan
 * @returns {Draft}
 */
function withPlan(draft, plan) {
  const taken = Object.entries(plan).filter(([name]) => !draft.own.includes(name));
  const estimate = changesLength(draft.own) && { expected: null };
  return { ...draft, ...Object.fromEntries(taken), ...estimate };
}

/** @param {string} length such as "5 hands" */
export function lengthName(length) {
  const [count, unit] = length.split(" ");
  return unit === "hands" ? say("form.hands", { count: Number(count) }) : minutes(Number(count));
}

let plansAsked = 0;

/**
 * Change a screen's draft. Given a limit, plan it afresh for that.
 * @param {{state: {draft: Draft}, update: (changes: {draft?: Draft, isPlanning?: boolean, refusal?: null}) => void, tell: (error: unknown) => void}} screen
 * @param {Partial<Draft>} changes
 * @param {Limit} [limit]
 */
export async function changeDraft(screen, changes, limit) {
  const draft = { ...screen.state.draft, ...changes };
  screen.update({ draft, refusal: null });
  if (!limit || !draft.minutes) return;
  const mine = ++plansAsked;
  screen.update({ isPlanning: true });
  const plan = await planFor(draft, limit).catch((error) => {
    screen.tell(error);
    return { minutes: "", expected: null };
  });
  if (mine !== plansAsked) return;
  screen.update({ draft: withPlan(screen.state.draft, plan), isPlanning: false });
}
