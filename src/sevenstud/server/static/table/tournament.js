/** A tournament around the table: its strip, its news, and everything about it in one dialog. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Level, TableView, Tournament} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { button, figures } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { lengthName } from "../shared/structure-form.js";
import { limitName, nameOf } from "../shared/terms.js";
import { amountText, listed, ltr, minutes, money, say, t } from "../shared/words.js";
import { myEntry } from "./state.js";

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
 * @param {Tournament["entrants"][number]} entrant
 */
const placeNow = ({ entrants }, { place, stack }) =>
  place ?? 1 + entrants.filter((each) => each.stack > stack).length;

/**
 * @param {Tournament} tournament
 * @param {State} state
 */
function timeLeft({ hands_left }, { levelLeft }) {
  if (levelLeft === null) return t("tournament.hands_left", { hands: hands_left });
  return ltr(`${Math.floor(levelLeft / 60)}:${String(levelLeft % 60).padStart(2, "0")}`);
}

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function tournamentStrip(view, state, { open }) {
  const { tournament, settings, status } = view;
  if (!tournament) return null;
  const me = myEntry(view);
  const count = tournament.entrants.length;
  const facts = {
    waiting: [t("tournament.entered", { count }), t("tournament.see_all")],
    ended: [t("tournament.over"), me?.place && t("tournament.place", { place: me.place })],
    running: [
      [
        tournament.on_break
          ? t("tournament.break")
          : t("tournament.level", { level: tournament.level }),
        " · ",
        timeLeft(tournament, state),
      ],
      t("tournament.left", { count: tournament.players_left }),
      t("tournament.average", { stack: money(tournament.average_stack, settings) }),
      me && t("tournament.place", { place: placeNow(tournament, me) }),
    ],
  }[status === "paused" ? "running" : status];
  const cells = facts.map((fact) => fact && el("span", {}, fact));
  return button(
    cells.map((cell) => cell || null),
    () => open("tournament"),
    { class: "strip facts", title: say("tournament.title") },
  );
}

/**
 * What he must know that the table does not show, as keys of sentences and their values.
 * @param {TableView} view
 * @returns {Child[]}
 */
export function tournamentNews(view) {
  const { tournament, status, hand, settings } = view;
  if (!tournament || status === "waiting") return [];
  const [me, { table, waits_for, hand_for_hand, stakes }] = [myEntry(view), tournament];
  const isOn = status !== "ended";
  const isPlaying = hand && !hand.over;
  const isDue =
    isPlaying && (stakes.ante !== settings.ante || stakes.bring_in !== settings.bring_in);
  const out = me?.place ? (me.prize ? "tournament.won" : "tournament.finished") : "tournament.out";
  return [
    me && (me.place || !me.stack) && t(out, { place: me.place, points: me.prize }),
    isOn && me?.may_re_enter && t("tournament.late", { level: tournament.structure.late_levels }),
    isOn && me?.stack && me.moved && t(`tournament.moved_${me.moved}`, { table }),
    isOn && me?.stack && me.away && view.notice?.kind !== "removed" && t("tournament.away"),
    isOn && waits_for && t(`tournament.waits_${waits_for}`),
    isOn && isPlaying && hand_for_hand && t("tournament.hand_for_hand"),
    isOn && isPlaying && tournament.on_break && t("tournament.break_next"),
    isOn &&
      isDue &&
      !tournament.on_break &&
      t("status.next_stakes", { stakes: limitName({ ...settings, ...stakes }) }),
  ].map((news) => news || null);
}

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
  const length = structure.level_hands
    ? `${structure.level_hands} hands`
    : `${structure.level_minutes} minutes`;
  const terms = [
    t("tournament.terms", {
      stack: money(view.settings.stack, view.settings),
      length: lengthName(length),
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
  const rows = [...levels].map(([number, { small_bet, big_bet, ante, bring_in }]) => {
    const bets = [small_bet, big_bet].map((bet) => amountText(bet ?? 0, settings));
    return el(
      "tr",
      { class: number === level && "mine" },
      el("th", { scope: "row" }, String(number)),
      !settings.no_limit && el("td", {}, ltr(bets.join("/"))),
      [ante, bring_in].map((chips) => el("td", {}, money(chips, settings))),
    );
  });
  return figures(
    [
      "tournament.levels",
      ...(settings.no_limit ? [] : ["form.stakes"]),
      "form.ante",
      "form.bring_in",
    ],
    rows,
  );
}
