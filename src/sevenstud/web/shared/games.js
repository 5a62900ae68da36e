/** What a new table may be: its games, its size and its pace. */
/** @import {Child} from "./patch.js" */
/** @import {NewTable, Stakes} from "./types.js" */

import { finePrint } from "./blocks.js";
import { choicesOf } from "./controls.js";
import { gameName } from "./poker-terms.js";
import { SERVER } from "./server.js";
import { wordsIn } from "./words.js";

const { fewest_players, most_players } = SERVER.limits;

export const PLAYER_COUNTS = [...Array(most_players + 1).keys()].slice(fewest_players);
export const TIMERS = [15, 30, 60, 120, 0]; // seconds
export const TIME_BANKS = [0, 30, 60, 120, 300];
const MIXES = ["mixed", "dealers_choice"];

export const VARIANT_CHOICES = choicesOf(SERVER.variants, gameName);
export const GAME_CHOICES = [...VARIANT_CHOICES, ...choicesOf(MIXES, wordsIn("form"))];

/** @param {string | null} name */
export const variantNamed = (name) =>
  SERVER.variants.find((one) => one === name?.toLowerCase()) ?? "high";

/** @param {string} game */
export const isMix = (game) => MIXES.includes(game);

/** @type {(game: string, mix?: Stakes["variant"][]) => Stakes["variant"][]} */
export const variantsIn = (game, mix = SERVER.variants) =>
  isMix(game) ? mix : [variantNamed(game)];

/**
 * @param {string} game one of `GAME_CHOICES`
 * @returns {NewTable}
 */
export function gameSettings(game, mix = SERVER.variants) {
  if (isMix(game)) return { mix, dealers_choice: game === "dealers_choice" };
  return { variant: variantNamed(game) };
}

/** @param {string[]} kinds */
export const botChoices = (kinds) => choicesOf(kinds, wordsIn("bot"));

/**
 * A word about each kind of bot that does not know all of these games.
 * @type {(kinds: string[], variants: Stakes["variant"][]) => Child}
 */
export const botWarnings = (kinds, variants) =>
  [...new Set(kinds)]
    .filter((kind) => variants.some((variant) => !SERVER.bots[kind]?.includes(variant)))
    .map((kind) => finePrint(`bot_games.${kind}`));
