/** A television as the table. It is a spectator with no controls, and shows how to join. */
/** @import {Child} from "../shared/patch.js" */
/** @import {About, Tournament} from "../shared/types.js" */
/** @import {Shown} from "./run-out.js" */
/** @import {State} from "./state.js" */

import { felt } from "../shared/felt.js";
import { page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { limitName, nameOf } from "../shared/poker-terms.js";
import { isCutOff, linkCode, reachWarning } from "../shared/sharing.js";
import { keepAwakeAsABigScreen } from "../shared/wake-lock.js";
import { money, signedMoney, t } from "../shared/words.js";
import { clockOf } from "./countdowns.js";
import { finale } from "./finale.js";
import { followTable, followTheNews, taking, watchTheTunnel } from "./following.js";
import { news } from "./news.js";
import { onShow } from "./run-out.js";
import { byNet, ownName } from "./standings.js";
import { screen, table, update } from "./state.js";
import { status, troubleText } from "./status.js";
import { levelName, placeNow, tableName, timeLeft } from "./tournament.js";
import { ranked } from "./tournament-details.js";
import { hasRoom, isFinalTable, stakesNow } from "./view-facts.js";

const MOST_ROWS = 8; // Nobody can scroll a television.

export function showBigScreen() {
  screen.show(bigScreen, followTheNews);
  followTable(onView, (trouble) => update({ trouble }));
  watchTheTunnel();
}

/** @param {Shown} view */
function onView(view) {
  update(taking(view));
  keepAwakeAsABigScreen(view);
  // The evening goes on, and nobody has to find the remote.
  if (view.next_game) location.replace(`/t/${view.next_game}/screen${location.search}`);
}

/** @param {State} state */
function bigScreen(state) {
  const problem = troubleText(state);
  if (!state.view || state.trouble === "no_such_table")
    return problem ? page("home", el("h1", {}, problem)) : null;
  const view = onShow(state.view, state.runOutStep);
  const { tournament } = view;
  return el(
    "body",
    { class: "big-screen", "data-turn": view.turn },
    el(
      "main",
      {},
      el("div", { class: "banner", role: "alert", hidden: !problem }, problem),
      felt(view, view.settings, clockOf(view, state), finale(view)),
      el(
        "div",
        { class: "caption" },
        el("div", { class: "status", role: "status" }, status(view, state)),
        news(view, state),
      ),
    ),
    el(
      "aside",
      {},
      tournament?.has_begun && view.status !== "ended" && levelClock(tournament, state),
      el("h1", {}, tableName(view), limitName(stakesNow(view))),
      tournament
        ? field(tournament, view)
        : scores(
            byNet(view).map((row) => [
              el("bdi", {}, ownName(row)),
              signedMoney(row.net, view.settings),
            ]),
          ),
      state.server && view.status !== "ended" && wayIn(view, state.server),
    ),
  );
}

/** @type {(tournament: Tournament, state: State) => Child} */
const levelClock = (tournament, state) =>
  el(
    "div",
    { class: state.levelLeft === null ? "level" : "level timed" },
    el("span", {}, levelName(tournament)),
    el("b", {}, timeLeft(tournament, state)),
  );

/** @type {(tournament: Tournament, view: Shown) => Child} */
function field(tournament, view) {
  const { players_left: count, next_stakes, on_break } = tournament;
  const isOver = view.status === "ended";
  const rows = ranked(tournament)
    .filter(({ stack }) => stack || isOver)
    .map((entrant) => [
      el(
        "span",
        {},
        tournament.has_begun && el("i", {}, String(placeNow(tournament, entrant))),
        el("bdi", {}, nameOf(entrant)),
      ),
      isOver
        ? entrant.prize
          ? el("span", {}, t("screen.points", { points: entrant.prize }))
          : null
        : money(entrant.stack, view.settings),
    ]);
  const left = tournament.has_begun
    ? isFinalTable(view)
      ? "tournament.final_left"
      : "tournament.left"
    : "tournament.entered";
  const next = { stakes: limitName({ ...view.settings, ...next_stakes }) };
  return [
    !isOver && !on_break && el("p", { class: "next" }, t("screen.next", next)),
    el("h2", {}, t(isOver ? "tournament.over" : left, { count })),
    scores(rows),
  ];
}

/** @param {Child[][]} rows each a name and a figure */
function scores(rows) {
  const shown = rows.length > MOST_ROWS ? rows.slice(0, MOST_ROWS - 1) : rows;
  return el(
    "ol",
    {},
    shown.map((cells) => el("li", {}, cells)),
    shown.length < rows.length &&
      el("li", {}, t("screen.others", { count: rows.length - shown.length })),
  );
}

/** @type {(view: Shown, server: About) => Child} */
function wayIn(view, server) {
  if (server.reach === "computer" || isCutOff(server)) return reachWarning(server);
  const mayJoin = !view.settings.locked && (hasRoom(view) || !view.tournament);
  return el(
    "figure",
    {},
    linkCode(`/t/${table}`, server),
    el("figcaption", {}, t(mayJoin ? "screen.scan_to_join" : "screen.scan_to_watch")),
  );
}
