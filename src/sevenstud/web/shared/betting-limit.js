/** All that the page does differently in fixed limit and in no limit. */
/**
 * @typedef {"stakes" | "ante" | "bring_in"} AmountName
 * @typedef {object} Limit
 * @property {string} name in an address, and in the keys of its sentences
 * @property {boolean} no_limit as the API spells it
 * @property {string} betUnits the key of what values and win rates are counted in
 * @property {[AmountName, ...AmountName[]]} amounts that a host sets. The first decides the rest.
 */

import { say } from "./words.js";

/** @type {Limit} */
export const FIXED_LIMIT = {
  name: "fixed_limit",
  no_limit: false,
  betUnits: "coach.big_bets",
  amounts: ["stakes", "ante", "bring_in"],
};
/** @type {Limit} */
const NO_LIMIT = {
  name: "no_limit",
  no_limit: true,
  betUnits: "coach.bring_ins",
  amounts: ["ante", "bring_in"],
};

/** @type {[string, string][]} */
export const LIMIT_CHOICES = [FIXED_LIMIT, NO_LIMIT].map(({ name }) => [name, say(`form.${name}`)]);

/** @param {{no_limit: boolean}} stakes */
export const limitOf = ({ no_limit }) => (no_limit ? NO_LIMIT : FIXED_LIMIT);

/** @param {string} name */
export const limitNamed = (name) => limitOf({ no_limit: name === NO_LIMIT.name });
