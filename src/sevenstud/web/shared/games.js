/** The games that a new table may deal, and its choices of pace. */
/** @import {NewTable, Stakes} from "./types.js" */

import { gameName } from "./terms.js";
import { say } from "./words.js";

/** @type {Stakes["variant"][]} */
export const VARIANTS = ["high", "hilo", "razz"];
export const TIMERS = [15, 30, 60, 120, 0]; // seconds
export const TIME_BANKS = [0, 30, 60, 120, 300];
const MIXES = ["mixed", "dealers_choice"];

/** @type {[string, string][]} */
export const VARIANT_CHOICES = VARIANTS.map((variant) => [variant, gameName(variant)]);
export const GAME_CHOICES = VARIANT_CHOICES.concat(MIXES.map((mix) => [mix, say(`form.${mix}`)]));

/** @param {string | null} name */
export const variantNamed = (name) => VARIANTS.find((one) => one === name?.toLowerCase()) ?? "high";

/** @param {string} game */
export const isMix = (game) => MIXES.includes(game);

/**
 * @param {string} game one of `GAME_CHOICES`
 * @returns {NewTable}
 */
export function gameSettings(game, mix = VARIANTS) {
  if (isMix(game)) return { mix, dealers_choice: game === "dealers_choice" };
  return { variant: variantNamed(game) };
}
