/** The review screen's filters. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Chosen} from "../shared/types.js" */
/** @import {Actions, State} from "./review.js" */

import { button, field, select } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { has, say, t } from "../shared/words.js";
import { FILTERS } from "./asking.js";

const SHOWN = ["won", "lost", "showdown", "marked"];
const ORDERS = ["latest", "played", "worst", "best"];
const GROUPS = ["session", "month", "stakes", "variant", "site", "opponent"];
const POTS = ["2", "5", "10", "20", "50"];
const IN_SIGHT = ["variant", "show", "opponent", "leak", "period"];

export const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, ""]));

/**
 * @param {Chosen} chosen
 * @param {State} state
 * @param {Actions} actions
 */
export function filters({ player, currency, choices }, { asked }, { choose }) {
  /**
   * With only one value there is nothing to choose, unless it has been chosen already.
   * @param {string} name
   * @param {unknown[]} offered
   * @param {(value: string) => string} label
   * @param {string} [value] what stands when he has not chosen. Without it, he may choose none.
   * @returns {Child}
   */
  const choice = (name, offered, label, value, title = `filter.${name}`) => {
    const now = value ?? asked[name] ?? "";
    const values = [...new Set([...offered.map(String), now])].filter(Boolean);
    /** @type {[string, string][]} */
    const options = values.map((each) => [each, label(each)]);
    if (value === undefined) options.unshift(["", say(name === "by" ? "by.none" : "filter.any")]);
    const change = (/** @type {string} */ to) => choose({ [name]: to, leak: "" });
    const isAChoice = values.length > 1 || (value === undefined && now);
    return isAChoice && field(t(title), select(options, now, change, { name }));
  };
  /** @param {string} name */
  const day = (name) => {
    // A year that is half typed is no date yet.
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      target.validity.valid && choose({ [name]: target.value });
    const limits = { min: "1971-01-01", max: "2999-12-31" };
    const input = el("input", {
      type: "date",
      name,
      value: asked[name] ?? "",
      onchange,
      ...limits,
    });
    return field(t(`filter.${name}`), input);
  };
  /** @param {string} group */
  const words = (group) => (/** @type {string} */ value) => say(`${group}.${value}`);
  const others = FILTERS.filter((name) => asked[name] && !IN_SIGHT.includes(name)).length;
  return [
    el(
      "div",
      { class: "pairs filters" },
      choice("player", choices.players, String, player),
      choice("currency", choices.currencies, currencyName, currency),
      choice("variant", choices.variants, words("variant"), undefined, "form.game"),
      choice("show", SHOWN, words("show")),
      choice("by", GROUPS, words("by")),
      !asked.by && choice("order", ORDERS, words("order"), asked.order ?? "latest"),
    ),
    el(
      "details",
      { class: "more-filters" },
      el("summary", {}, others ? t("filter.more_on", { count: others }) : t("filter.more")),
      el(
        "div",
        { class: "pairs filters" },
        day("since"),
        day("until"),
        choice("site", choices.sites, String),
        choice("stakes", choices.stakes, (each) => `\u2066${each}\u2069`, undefined, "form.stakes"),
        choice("no_limit", choices.limits, limitKind, undefined, "form.limit"),
        choice("tournament", choices.tournaments, words("is_tournament")),
        choice("players", [2, 3, 4, 5, 6, 7, 8], String),
        choice("start", choices.starts, startName),
        choice("street", [4, 5, 6, 7, "showdown"], words("street")),
        choice("min_pot", POTS, String),
        choice("max_pot", POTS, String),
      ),
    ),
    FILTERS.some((name) => asked[name]) &&
      button(t("filter.clear"), () => choose(NO_FILTERS), { class: "quiet" }),
  ];
}

/** @param {string} name */
export const currencyName = (name) =>
  /chips/.test(name) ? say(`unit.${name.replace(" ", "_")}`) : name;

/**
 * A filter that has no box of its own.
 * @type {(words: Child, clear: () => void) => Child}
 */
export const only = (words, clear) =>
  el(
    "p",
    { class: "only" },
    el("span", {}, words),
    button("✕", clear, { class: "icon", "aria-label": say("filter.clear") }),
  );

/** @param {string} isNoLimit */
const limitKind = (isNoLimit) => say(isNoLimit === "true" ? "form.no_limit" : "form.fixed_limit");

/** @param {string} start a group, or ranks that were typed in the address */
const startName = (start) => (has(`start.${start}`) ? say(`start.${start}`) : start);
