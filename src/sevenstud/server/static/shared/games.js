/** The games that a new table may deal. */
/** @import {NewTable, Stakes} from "./types.js" */

import { gameName } from "./terms.js";
import { say } from "./words.js";

/** @type {Stakes["variant"][]} */
export const VARIANTS = ["high", "hilo", "razz"];
const MIXES = ["mixed", "dealers_choice"];

/** @type {[string, string][]} */
export const GAME_CHOICES = [...VARIANTS, ...MIXES].map((game) => [
  game,
  MIXES.includes(game) ? say(`form.${game}`) : gameName(game),
]);

/** @param {string} game */
export const isMix = (game) => MIXES.includes(game);

/**
 * @param {string} game one of `GAME_CHOICES`
 * @returns {NewTable}
 */
export function gameSettings(game, mix = VARIANTS) {
  if (isMix(game)) return { mix, dealers_choice: game === "dealers_choice" };
  return { variant: VARIANTS.find((variant) => variant === game) };
}
