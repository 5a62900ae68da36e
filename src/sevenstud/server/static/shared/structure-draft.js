/** A tournament's structure as typed: planned by the server from a rough length, and then edited. */
/** @import {Plan, TableView, Tournament, TournamentSettings} from "./types.js" */
/** @typedef {{stakes: string, ante: string, bring_in: string}} TypedLevel */
/** @typedef {typeof NO_PLAN} Draft */

import { ask } from "./api.js";
import { amountText, language, minutes, say } from "./words.js";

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

/** @param {string} length such as "5 hands" */
export function lengthName(length) {
  const [count, unit] = length.split(" ");
  return unit === "hands" ? say("form.hands", { count }) : minutes(Number(count));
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
