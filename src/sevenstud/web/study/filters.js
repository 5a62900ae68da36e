/** The review screen's filters. */
/** @import {Child} from "../shared/patch.js" */
/** @import {FilteredHands} from "../shared/types.js" */
/** @import {Query} from "./library-query.js" */
/** @import {State} from "./review-state.js" */

import { limitOf } from "../shared/betting-limit.js";
import { button, choicesOf, crossButton, field, select } from "../shared/controls.js";
import { PLAYER_COUNTS } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { gameName } from "../shared/poker-terms.js";
import { SERVER } from "../shared/server.js";
import { has, say, t, wordsIn } from "../shared/words.js";
import { choose } from "./library-loading.js";
import { FILTERS } from "./library-query.js";

const POTS = ["2", "5", "10", "20", "50"];
const IN_SIGHT = ["variant", "show", "opponent", "leak", "period"];

export const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, ""]));

/**
 * @param {FilteredHands} chosen
 * @param {State} state
 */
export function filters({ player, currency, choices }, { query }) {
  const standing = { ...query, player, currency, order: query.order ?? "latest" };
  const everyName = choices.has_several_names ? "filter.all_names" : null;
  return el(
    "div",
    { class: "pairs filters filter-bar" },
    filterChoice(standing, "player", choices.players, String, "filter.player", everyName),
    filterChoice(standing, "currency", choices.currencies, currencyName),
    filterChoice(query, "variant", choices.variants, gameName, "form.game"),
    filterChoice(query, "show", SERVER.shows, wordsIn("show")),
    filterChoice(query, "by", SERVER.groupings, wordsIn("by"), "filter.by", "by.none"),
    !query.by && filterChoice(standing, "order", SERVER.orders, wordsIn("order")),
    moreFilters(choices, query),
    FILTERS.some((name) => query[name]) &&
      button(t("filter.clear"), () => choose(NO_FILTERS), { class: "quiet" }),
  );
}

/** @type {(choices: FilteredHands["choices"], query: Query) => Child} */
function moreFilters(choices, query) {
  const count = FILTERS.filter((name) => query[name] && !IN_SIGHT.includes(name)).length;
  return el(
    "details",
    { class: "more-filters" },
    el("summary", {}, t(count ? "filter.more_on" : "filter.more", { count })),
    el(
      "div",
      { class: "pairs filters" },
      dayBox(query, "since"),
      dayBox(query, "until"),
      filterChoice(query, "site", choices.sites),
      filterChoice(query, "stakes", choices.stakes, (each) => `\u2066${each}\u2069`, "form.stakes"),
      filterChoice(query, "no_limit", choices.limits, limitKind, "form.limit"),
      filterChoice(query, "tournament", choices.tournaments, wordsIn("is_tournament")),
      filterChoice(query, "players", PLAYER_COUNTS),
      filterChoice(query, "start", choices.starts, startName),
      filterChoice(query, "street", [...SERVER.streets.slice(1), "showdown"], wordsIn("street")),
      filterChoice(query, "min_pot", POTS),
      filterChoice(query, "max_pot", POTS),
    ),
  );
}

/**
 * With only one value there is nothing to choose, unless it is a filter that he may take off.
 * `none` is the key of the words for having it off, if it can be.
 * @type {(query: Query, name: string, offered: unknown[], label?: (value: string) => string, title?: string, none?: string | null) => Child}
 */
function filterChoice(
  query,
  name,
  offered,
  label = String,
  title = `filter.${name}`,
  none = FILTERS.includes(name) ? "filter.any" : null,
) {
  const now = query[name] ?? "";
  const values = [...new Set([...offered.map(String), now])].filter(Boolean);
  const options = choicesOf(values, label);
  if (none) options.unshift(["", say(none)]);
  const change = (/** @type {string} */ to) => choose({ [name]: to, leak: "" });
  return (
    (values.length > 1 || (none && now)) && field(t(title), select(options, now, change, { name }))
  );
}

/** @type {(query: Query, name: string) => Child} */
function dayBox(query, name) {
  // A year that is half typed is no date yet.
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    target.validity.valid && choose({ [name]: target.value });
  const day = { type: "date", min: "1971-01-01", max: "2999-12-31" };
  return field(
    t(`filter.${name}`),
    el("input", { ...day, name, value: query[name] ?? "", onchange }),
  );
}

/** @param {string} name */
export const currencyName = (name) =>
  /chips/.test(name) ? say(`unit.${name.replace(" ", "_")}`) : name;

/**
 * A filter that has no box of its own.
 * @type {(words: Child, clear: () => void) => Child}
 */
export const filterChip = (words, clear) =>
  el("p", { class: "only" }, el("span", {}, words), crossButton("filter.clear", clear));

/** @param {string} isNoLimit */
const limitKind = (isNoLimit) => say(`form.${limitOf({ no_limit: isNoLimit === "true" }).name}`);

/** @param {string} start a group, or ranks that were typed in the address */
const startName = (start) => (has(`start.${start}`) ? say(`start.${start}`) : start);
