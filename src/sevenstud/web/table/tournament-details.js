/** All about a tournament: its entrants, prizes and levels. */
/** @import {Level, TableView, Tournament} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { button, figures } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { lengthName, levelLength } from "../shared/structure-draft.js";
import { betSizes, limitName, nameOf } from "../shared/terms.js";
import { listed, minutes, money, t } from "../shared/words.js";
import { myEntry } from "./state.js";
import { placeNow, timeLeft } from "./tournament.js";

/**
 * Those still in, by their stacks, and then the others by their places.
 * @param {Tournament} tournament
 */
export const ranked = ({ entrants }) =>
  [...entrants].sort(
    (one, other) => (one.place ?? 0) - (other.place ?? 0) || other.stack - one.stack,
  );

/**
 * @param {Tournament} tournament
 * @param {TableView} view
 */
export function entrantsTable(tournament, { you, settings, status }) {
  const hasTables =
    status !== "waiting" &&
    new Set(tournament.entrants.map((each) => each.table ?? tournament.table)).size > 1;
  const hasPoints = tournament.entrants.some((each) => each.prize);
  const rows = ranked(tournament).map((entrant) => {
    const { player, place, prize, stack, table, away } = entrant;
    const left = stack ? money(stack, settings) : t("tournament.is_out");
    return el(
      "tr",
      { key: player, class: player === you ? "mine" : place && "fine" },
      el("td", {}, status !== "waiting" && String(placeNow(tournament, entrant))),
      el(
        "th",
        { scope: "row" },
        el("bdi", {}, nameOf(entrant)),
        away && !place && el("small", {}, " ", t("forced.away")),
      ),
      hasTables && el("td", {}, table !== null && String(table)),
      el("td", {}, left),
      hasPoints && el("td", {}, prize ? String(prize) : null),
    );
  });
  const headings = [
    "tournament.rank",
    "standings.player",
    hasTables ? "tournament.table" : [],
    "form.stack",
    hasPoints ? "season.points_short" : [],
  ];
  return figures(headings.flat(), rows, "entrants");
}

/**
 * @param {Tournament} tournament
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function tournamentDetails(tournament, view, state, { watch }) {
  const { structure, entrants, prizes } = tournament;
  const tables = [...new Set(entrants.flatMap((each) => each.table ?? []))].sort(
    (one, other) => one - other,
  );
  const mayWatch = view.status !== "waiting" && tables.length > 1 && !myEntry(view)?.stack;
  const watching = tables.map((table) =>
    button(t("tournament.watch", { table }), () => watch(table), {
      key: table,
      class: table === tournament.table && "primary",
    }),
  );
  const places = prizes.map((points, place) => t("tournament.prize", { place: place + 1, points }));
  const terms = [
    t("tournament.terms", {
      stack: money(view.settings.stack, view.settings),
      length: lengthName(levelLength(structure)),
    }),
    structure.break_every > 0 &&
      t("tournament.breaks", {
        levels: structure.break_every,
        length: minutes(structure.break_minutes),
      }),
    structure.late_levels > 0 && t("tournament.late", { level: structure.late_levels }),
    structure.re_entries > 0 && t("tournament.re_entries", { count: structure.re_entries }),
    structure.fill_to > 0 && t("tournament.fills", { count: structure.fill_to }),
  ];
  const isOn = view.status === "running" || view.status === "paused";
  const next = tournament.on_break ? tournament.stakes : tournament.next_stakes;
  return [
    mayWatch && el("div", { class: "pairs" }, watching),
    isOn &&
      el(
        "p",
        {},
        t("tournament.next", {
          stakes: limitName({ ...view.settings, ...next }),
          left: timeLeft(tournament, state),
        }),
      ),
    el("h3", {}, t("tournament.prizes")),
    el(
      "p",
      { class: "prizes" },
      places.map((place) => el("span", {}, place)),
    ),
    tournament.takes_entries && el("p", { class: "fine" }, t("tournament.may_grow")),
    entrantsTable(tournament, view),
    el("h3", {}, t("form.structure")),
    el("p", {}, listed(terms.filter(Boolean), " ")),
    levelsTable(tournament, view),
    el("p", { class: "fine" }, t("tournament.rises_on")),
  ];
}

/**
 * @param {Tournament} tournament
 * @param {TableView} view
 */
function levelsTable({ structure, level, stakes, next_stakes }, { settings }) {
  /** @type {Map<number, Level>} */
  const levels = new Map(structure.levels.map((each, place) => [place + 1, each]));
  levels.set(level, stakes).set(level + 1, next_stakes);
  const rows = [...levels].map(([number, each]) =>
    el(
      "tr",
      { class: number === level && "mine" },
      el("th", { scope: "row" }, String(number)),
      !settings.no_limit && el("td", {}, betSizes(each, settings)),
      [each.ante, each.bring_in].map((chips) => el("td", {}, money(chips, settings))),
    ),
  );
  const bets = settings.no_limit ? [] : ["form.stakes"];
  return figures(["tournament.levels", ...bets, "form.ante", "form.bring_in"], rows);
}
