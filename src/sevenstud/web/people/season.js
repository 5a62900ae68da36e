/** A season's standings and its chart, by one measure at a time: a currency's nets, or points. */
/** @import {ClubView, ListedGame, Member} from "../shared/types.js" */
/** @import {Unit} from "../shared/words.js" */
/** @typedef {{name: string, unit: Unit, column: number | null}} Measure */

import { grid, gridRow } from "../shared/blocks.js";
import { lineChart } from "../shared/chart.js";
import { button } from "../shared/controls.js";
import { language } from "../shared/language.js";
import { el } from "../shared/patch.js";
import { amountText, dateText, isolated, ltr, say, signedMoney, t } from "../shared/words.js";

const LINES = 8;
const POINTS = { currency: "", decimals: 0 };

/**
 * @param {ClubView} club
 * @returns {Measure[]}
 */
export function measuresOf({ currencies, members }) {
  const cash = currencies.map((unit, column) => ({
    name: `${say("season.cash")} ${unit.currency}`.trim(),
    unit,
    column,
  }));
  const hasPoints = members.some((member) => member.tournaments);
  return hasPoints ? [...cash, { name: say("season.points"), unit: POINTS, column: null }] : cash;
}

/** @type {(member: Member, measure: Measure) => number} */
const totalOf = (member, { column }) =>
  column === null ? member.points : (member.nets[column] ?? 0);

/** @type {(member: Member, measure: Measure) => number} */
const gamesOf = (member, { column }) =>
  column === null ? member.tournaments : (member.games_by_currency[column] ?? 0);

/**
 * @param {ClubView} club
 * @param {Measure} measure
 */
const ranked = ({ members }, measure) =>
  members
    .filter((member) => gamesOf(member, measure))
    .sort((one, other) => totalOf(other, measure) - totalOf(one, measure));

/**
 * @param {ClubView} club
 * @param {Measure} measure
 * @param {((member: string) => void) | null} edit
 */
export function seasonStandings(club, measure, edit) {
  const isCash = measure.column !== null;
  const rows = ranked(club, measure).map((member) => {
    const name = el("bdi", {}, member.name);
    const counts = [gamesOf(member, measure), ...(isCash ? [] : [member.wins, member.points])];
    const net = isCash ? [signedMoney(totalOf(member, measure), measure.unit)] : [];
    const heading = edit ? button(name, () => edit(member.member), { class: "link" }) : name;
    const attributes = { key: member.member, class: member.member === club.you && "mine" };
    return gridRow(attributes, heading, [...counts.map(String), ...net]);
  });
  const rest = isCash ? ["standings.net"] : ["season.wins", "season.points_short"];
  return grid(["standings.player", "season.games", ...rest], rows);
}

/**
 * @param {ListedGame} game
 * @param {Measure} measure
 */
function countsFor({ counts, tournament, status, stakes }, { column, unit }) {
  if (!counts) return false;
  return column === null
    ? tournament && status === "ended"
    : !tournament && stakes.currency === unit.currency;
}

/**
 * The leaders' running totals, and his own.
 * @param {ClubView} club
 * @param {Measure} measure
 */
export function seasonChart(club, measure) {
  const games = club.games.filter((game) => countsFor(game, measure));
  const members = ranked(club, measure);
  const isOwnBelow = members.findIndex(({ member }) => member === club.you) >= LINES;
  const shown = members.filter(
    ({ member }, place) => place < LINES - Number(isOwnBelow) || member === club.you,
  );
  const lines = shown.map(({ member, name }) => {
    let total = 0;
    const totals = games.map(({ scores, stakes }) => {
      const { net, points } = scores.find((score) => score.member === member) ?? {};
      total += points ?? (net ?? 0) * 10 ** (measure.unit.decimals - stakes.decimals);
      return total;
    });
    return { name: el("bdi", {}, name), values: [0, ...totals] };
  });
  const values = lines.flatMap((line) => line.values);
  const heights = [...new Set([0, Math.max(...values), Math.min(...values)])];
  const day = (/** @type {number} */ place) =>
    new Date(1000 * (games[place - 1]?.opened ?? 0)).toLocaleDateString(language, {
      day: "numeric",
      month: "numeric",
    });
  const places = [...new Set([1, Math.ceil(games.length / 2), games.length])];
  return lineChart({
    title: measure.name,
    lines,
    levels: heights.map((height) => [height, amountText(height, measure.unit)]),
    marks: places.map((place) => [place, day(place)]),
  });
}

/**
 * Enough to tell apart two who have one name.
 * @param {ClubView} club
 * @param {string} id
 */
export function memberLine({ members, games, currencies }, id) {
  const member = members.find((each) => each.member === id);
  const last = games.findLast(({ scores }) =>
    scores.some((score) => score.member === id && score.played),
  );
  if (!member || !last) return "";
  const nets = currencies.flatMap((unit, column) =>
    member.games_by_currency[column] ? amountText(member.nets[column] ?? 0, unit, true) : [],
  );
  const facts = {
    name: member.name,
    count: member.cash_games + member.tournaments,
    date: dateText(last.opened ?? 0),
  };
  return isolated([
    t("club.member_line", facts),
    nets.map((net) => [" · ", el("span", { class: "amount" }, ltr(net))]),
  ]);
}
