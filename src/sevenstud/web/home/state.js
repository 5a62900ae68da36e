/** The front page's state. */
/** @import {Refusal} from "../shared/api.js" */
/** @import {ListedGame} from "../shared/types.js" */
/** @typedef {typeof screen.state} State */
/** @typedef {State["typed"]} Typed */

import { FIXED_LIMIT } from "../shared/betting-limit.js";
import { USUAL_RULES } from "../shared/house-rules.js";
import { Screen } from "../shared/screen.js";
import { SERVER } from "../shared/server.js";
import { recall } from "../shared/storage.js";
import { BLANK_DRAFT, isAboutAField } from "../shared/structure-draft.js";

const { defaults } = SERVER;

/** A club's page sends its members here to open a game in it. */
export const club = new URLSearchParams(location.search).get("club");

export const screen = new Screen({
  /** These two are for a game against bots. */
  game: recall("game") ?? "high",
  level: recall("level") ?? "mixed",
  /** Which form is open. */
  hosting: /** @type {"cash" | "tournament" | null} */ (null),
  typed: {
    name: recall("name") ?? "",
    game: "high",
    mix: SERVER.variants,
    limit: FIXED_LIMIT.name,
    stakes: defaults.stakes,
    stack: "",
    ante: "",
    bring_in: "",
    seats: String(defaults.seats),
    timer: String(defaults.timer),
    time_bank: String(defaults.time_bank),
    rules: USUAL_RULES,
  },
  draft: BLANK_DRAFT,
  isPlanning: false,
  refusal: /** @type {Refusal | null} */ (null),
  /** Whether his new table is loading. */
  isLeaving: false,
  mayOpen: true,
  isOwner: false,
  games: /** @type {ListedGame[]} */ ([]),
});
export const { update } = screen;

/** @param {() => Promise<string>} openOne gives the new table's id */
export async function goToNewTable(openOne) {
  update({ refusal: null });
  await screen.work(async () => {
    try {
      location.assign(`/t/${await openOne()}`);
      update({ isLeaving: true });
    } catch (error) {
      const { hosting, typed } = screen.state;
      if (!hosting || !isAboutAField(error, typed)) throw error;
      update({ refusal: error });
    }
  });
}
