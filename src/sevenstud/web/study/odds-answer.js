/** The calculator's answer. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Odds, PlayerOdds} from "../shared/types.js" */

import { isUnanswered, Refusal } from "../shared/api.js";
import { grid, gridRow } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { language } from "../shared/language.js";
import { el } from "../shared/patch.js";
import { has, ltr, percent, say, t } from "../shared/words.js";

/**
 * @param {Odds | Error | null} odds
 * @param {() => void} retry
 */
export function verdict(odds, retry) {
  if (!odds) return t("review.working");
  if (odds instanceof Error) {
    const again = isUnanswered(odds) && button(t("app.retry"), retry, { class: "quiet" });
    const words = (language === "en" && odds instanceof Refusal && odds.english) || odds.message;
    return [el("span", { class: "warning" }, words), " ", again];
  }
  const count = odds.deals;
  if (odds.cut_short) return t("odds.cut_short", { count });
  return t(odds.exact ? "odds.exact" : "odds.sampled", { count });
}

/**
 * @param {Odds} odds
 * @param {number} index
 * @param {string} name
 */
export function shareOf({ players, deals, exact }, index, name) {
  const player = players[index];
  if (!player) return null;
  const error = exact ? "" : ` ±${(100 * player.error).toFixed(2)}`;
  const holdings = player.holdings > 1 && t("odds.holdings", { count: player.holdings });
  return [
    el("b", {}, ltr(percent(player.equity, 2) + error)),
    el("meter", { value: player.equity, "aria-label": name }),
    el("small", {}, outcomes(player, deals), holdings && [" · ", holdings]),
  ];
}

/**
 * @param {PlayerOdds} player
 * @param {number} deals
 */
function outcomes(player, deals) {
  if (player.scoops === null) {
    return t("odds.wins", {
      wins: percent(player.wins / deals),
      ties: percent(player.ties / deals),
    });
  }
  return t("odds.halves", {
    scoops: percent(player.scoops),
    high: percent(player.wins_high),
    low: percent(player.wins_low),
  });
}

/** @param {string} kind of high hand, or of low */
const kindName = (kind) => t(has(`category.${kind}`) ? `category.${kind}` : `odds.low.${kind}`);

/**
 * @param {Odds} odds
 * @param {{name: string}[]} hands
 */
export function categories({ players }, hands) {
  const headings = hands.map(({ name }, index) => [el("bdi", {}, name || String(index + 1))]);
  /** @type {(name: Child, chance: (player: PlayerOdds) => number | null | undefined) => Child} */
  const row = (name, chance) =>
    gridRow(
      {},
      name,
      players.map(chance).map((each) => percent(each)),
    );
  const rows = Object.keys(players[0]?.categories ?? {})
    .reverse()
    .map((kind) => row(kindName(kind), (player) => player.categories[kind]));
  if (players[0]?.makes_low !== null)
    rows.unshift(row(t("odds.makes_low"), (player) => player.makes_low));
  return el(
    "div",
    { class: "kinds", tabindex: 0, role: "region", "aria-label": say("odds.ends_with") },
    grid(["odds.ends_with", ...headings], rows),
  );
}
