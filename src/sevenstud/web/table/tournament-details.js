/** All about a tournament: its entrants, prizes and levels. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Level, TableView, Tournament} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { limitOf } from "../shared/betting-limit.js";
import { finePrint, grid, gridRow, pairs } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { reconnect } from "../shared/live.js";
import { el } from "../shared/patch.js";
import { betSizes, limitName, nameOf } from "../shared/poker-terms.js";
import { lengthName, levelLength } from "../shared/structure-draft.js";
import { listed, minutes, money, t } from "../shared/words.js";
import { update } from "./state.js";
import { placeNow, timeLeft } from "./tournament.js";
import { myEntry, tablesInUse } from "./view-facts.js";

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
export function entrantsGrid(tournament, view) {
  const { you, settings } = view;
  const hasTables = tournament.has_begun && tablesInUse(tournament).length > 1;
  const hasPoints = tournament.entrants.some((each) => each.prize);
  const rows = ranked(tournament).map((entrant) => {
    const { player, place, prize, stack, table, away } = entrant;
    const left = stack ? money(stack, settings) : t("tournament.is_out");
    return el(
      "tr",
      { key: player, class: player === you ? "mine" : place && "fine" },
      el("td", {}, tournament.has_begun && String(placeNow(tournament, entrant))),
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
  return grid(headings.flat(), rows, "entrants");
}

/**
 * @param {Tournament} tournament
 * @param {TableView} view
 * @param {State} state
 */
export function tournamentDetails(tournament, view, state) {
  const prizes = tournament.prizes.map((points, place) =>
    el("span", {}, t("tournament.prize", { place: place + 1, points })),
  );
  const isOn = view.status === "running" || view.status === "paused";
  const next = tournament.on_break ? tournament.stakes : tournament.next_stakes;
  const level = {
    stakes: limitName({ ...view.settings, ...next }),
    left: timeLeft(tournament, state),
  };
  return [
    view.status !== "waiting" && !myEntry(view)?.stack && tablesToWatch(tournament),
    isOn && el("p", {}, t("tournament.next", level)),
    el("h3", {}, t("tournament.prizes")),
    el("p", { class: "prizes" }, prizes),
    tournament.takes_entries && finePrint("tournament.may_grow"),
    entrantsGrid(tournament, view),
    el("h3", {}, t("form.structure")),
    el("p", {}, structureInWords(tournament, view)),
    levelsGrid(tournament, view),
    finePrint("tournament.rises_on"),
  ];
}

/** @param {number} watch */
function goToWatch(watch) {
  update({ watch, dialog: null });
  reconnect();
}

/** @param {Tournament} tournament */
function tablesToWatch(tournament) {
  const tables = tablesInUse(tournament);
  const buttons = tables.map((table) =>
    button(t("tournament.watch", { table }), () => goToWatch(table), {
      key: table,
      class: table === tournament.table && "primary",
    }),
  );
  return tables.length > 1 && pairs(buttons);
}

/** @type {(tournament: Tournament, view: TableView) => Child} */
function structureInWords({ structure }, { settings }) {
  const { break_every, break_minutes, late_levels, re_entries, fill_to } = structure;
  const length = lengthName(levelLength(structure));
  const sentences = [
    t("tournament.terms", { stack: money(settings.stack, settings), length }),
    break_every > 0 &&
      t("tournament.breaks", { levels: break_every, length: minutes(break_minutes) }),
    late_levels > 0 && t("tournament.late", { level: late_levels }),
    re_entries > 0 && t("tournament.re_entries", { count: re_entries }),
    fill_to > 0 && t("tournament.fills", { count: fill_to }),
  ];
  return listed(sentences.filter(Boolean), " ");
}

/**
 * @param {Tournament} tournament
 * @param {TableView} view
 */
function levelsGrid({ structure, level, stakes, next_stakes }, { settings }) {
  const { amounts } = limitOf(settings);
  /** @type {Map<number, Level>} */
  const levels = new Map(structure.levels.map((each, place) => [place + 1, each]));
  levels.set(level, stakes).set(level + 1, next_stakes);
  const rows = [...levels].map(([number, each]) => {
    const cells = amounts.map((name) =>
      name === "stakes" ? betSizes(each, settings) : money(each[name], settings),
    );
    return gridRow({ class: number === level && "mine" }, String(number), cells);
  });
  return grid(["tournament.levels", ...amounts.map((name) => `form.${name}`)], rows);
}
