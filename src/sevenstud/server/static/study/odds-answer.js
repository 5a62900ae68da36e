/** The calculator's answer. */
/** @import {Odds} from "../shared/types.js" */

import { el } from "../shared/patch.js";
import { language, ltr, percent, say, t } from "../shared/words.js";

/** @param {Odds | Error | null} odds */
export function verdict(odds) {
  if (!odds) return t("review.working");
  if (odds instanceof Error) return el("span", { class: "warning" }, odds.message);
  const count = odds.deals.toLocaleString(language);
  return t(odds.exact ? "odds.exact" : "odds.sampled", { count });
}

/**
 * @param {Odds} odds
 * @param {number} index
 */
export function shareOf({ players, deals, exact }, index) {
  const player = players[index];
  if (!player) return null;
  const error = exact ? "" : ` ±${(100 * player.error).toFixed(2)}`;
  const counts = { wins: percent(player.wins / deals), ties: percent(player.ties / deals) };
  const holdings =
    player.holdings > 1 && t("odds.holdings", { count: player.holdings.toLocaleString(language) });
  return [
    el("b", {}, ltr(percent(player.equity, 2) + error)),
    el("meter", { value: player.equity, "aria-label": say("odds.player", { number: index + 1 }) }),
    el("small", {}, t("odds.wins", counts), holdings && [" · ", holdings]),
  ];
}

/** @param {Odds} odds */
export function categories({ players }) {
  const headings = players.map((_, index) => el("th", { scope: "col" }, String(index + 1)));
  const rows = Object.keys(players[0]?.categories ?? {})
    .reverse()
    .map((kind) => {
      const cells = players.map((player) => el("td", {}, percent(player.categories[kind])));
      return el("tr", {}, el("th", { scope: "row" }, t(`category.${kind}`)), cells);
    });
  const head = el("tr", {}, el("th", { scope: "col" }, t("odds.ends_with")), headings);
  return el(
    "div",
    { class: "kinds", tabindex: 0, role: "region", "aria-label": say("odds.ends_with") },
    el("table", { class: "standings" }, el("thead", {}, head), el("tbody", {}, rows)),
  );
}
