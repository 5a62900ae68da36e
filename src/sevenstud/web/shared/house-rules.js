/** The fields for the house rules, which the server lists. Each one's label is `form.<name>`. */
/** @import {Limit} from "./betting-limit.js" */
/** @import {HouseRule, Stakes} from "./types.js" */
/** @typedef {Record<string, unknown>} RuleValues */

import { checkbox, field, numbered, select } from "./controls.js";
import { SERVER } from "./server.js";
import { t } from "./words.js";

/** @type {RuleValues} */
export const USUAL_RULES = Object.fromEntries(
  SERVER.house_rules.map((rule) => [rule.name, rule.usual]),
);

/** @type {(limit: Limit, variants: Stakes["variant"][]) => HouseRule[]} */
export const rulesThatApply = (limit, variants) =>
  SERVER.house_rules.filter(
    ({ is_fixed_limit_only, only_in }) =>
      !(is_fixed_limit_only && limit.no_limit) &&
      (only_in?.some((one) => variants.includes(one)) ?? true),
  );

/** @type {(rules: HouseRule[], values: object) => RuleValues} */
export const valuesOf = (rules, values) =>
  Object.fromEntries(rules.map(({ name }) => [name, Reflect.get(values, name)]));

/**
 * A rule of two choices is a tick, for the second. Any other is a list of numbers around its usual.
 * @param {HouseRule} rule
 * @param {RuleValues} values
 * @param {(values: RuleValues) => void} change
 */
export function ruleField({ name, usual, choices }, values, change) {
  const label = t(`form.${name}`);
  const set = (/** @type {unknown} */ value) => change({ ...values, [name]: value });
  if (choices.length) {
    return checkbox(label, values[name] === choices[1], (on) => set(choices[Number(on)]), { name });
  }
  const numbers = numbered([Number(usual) - 1, Number(usual), Number(usual) + 1, 0]);
  const choose = (/** @type {string} */ number) => set(Number(number) || null);
  return field(label, select(numbers, String(values[name] ?? 0), choose, { name }));
}
