/** How to write a range, with examples that suit each game. */
/** @import {Odds} from "../shared/types.js" */

import { el } from "../shared/patch.js";
import { ltr, t } from "../shared/words.js";

/** @type {Record<Odds["variant"], Record<string, string>>} */
const EXAMPLES = {
  high: {
    "**Ks": "odds.any",
    "(AA,QQ)Ks": "odds.either",
    "TT+Ks": "odds.span",
    ssKs: "odds.suited",
    "20%Ks": "odds.best",
  },
  hilo: {
    "**4s": "odds.any",
    "{LLL}": "odds.three_low",
    "{LL4s}": "odds.three_low_door",
    "[A-5][A-5]6s": "odds.ace_to_five",
    "(AA,LsLs)4s": "odds.aces_or_low_spades",
    "20%4s": "odds.best_in_game",
  },
  razz: {
    A23: "odds.ranks_only",
    "**4": "odds.any",
    "{LLL}": "odds.three_low",
    "{[7-][7-]4}": "odds.three_to_seven",
    "[A-5][A-5]K": "odds.ace_to_five",
    "20%4": "odds.best_in_game",
  },
};

/** @param {Odds["variant"]} variant */
export function rangeHelp(variant) {
  const legend = Object.entries(EXAMPLES[variant]).map(([range, key]) =>
    el("li", {}, el("code", {}, ltr(range)), " ", t(key)),
  );
  return el(
    "details",
    {},
    el("summary", {}, t("odds.ranges")),
    el("p", {}, t("odds.order")),
    el("ul", {}, legend),
  );
}
