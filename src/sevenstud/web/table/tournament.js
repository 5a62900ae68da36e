/** A tournament around the table: its strip. */
/** @import {TableView, Tournament} from "../shared/types.js" */
/** @import {Part, State} from "./state.js" */

import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { ltr, money, say, t } from "../shared/words.js";
import { openDialog } from "./actions.js";
import { isFinalTable, myEntry, tablesInUse } from "./view-facts.js";

/**
 * @param {Tournament} tournament
 * @param {Tournament["entrants"][number]} entrant
 */
export const placeNow = ({ entrants }, { place, stack }) =>
  place ?? 1 + entrants.filter((each) => each.stack > stack).length;

/**
 * @param {Tournament} tournament
 * @param {State} state
 */
export function timeLeft({ hands_left }, { levelLeft }) {
  if (levelLeft === null) return t("tournament.hands_left", { hands: hands_left });
  return ltr(`${Math.floor(levelLeft / 60)}:${String(levelLeft % 60).padStart(2, "0")}`);
}

/** @param {TableView} view */
export const tableName = ({ tournament }) =>
  tournament?.has_begun &&
  tablesInUse(tournament).length > 1 && [t("tournament.watch", { table: tournament.table }), " · "];

/** @param {Tournament} tournament */
export const levelName = ({ on_break, level }) =>
  on_break ? t("tournament.break") : t("tournament.level", { level });

/** @type {Part} */
export function tournamentStrip(view, state) {
  const { tournament, settings, status } = view;
  if (!tournament) return null;
  const me = myEntry(view);
  const count = tournament.entrants.length;
  const facts = {
    waiting: [t("tournament.entered", { count }), t("tournament.see_all")],
    ended: [t("tournament.over"), me?.place && t("tournament.place", { place: me.place })],
    running: [
      [levelName(tournament), " · ", timeLeft(tournament, state)],
      t(isFinalTable(view) ? "tournament.final_left" : "tournament.left", {
        count: tournament.players_left,
      }),
      t("tournament.average", { stack: money(tournament.average_stack, settings) }),
      me && t("tournament.place", { place: placeNow(tournament, me) }),
    ],
  }[status === "paused" ? "running" : status];
  return button(
    facts.map((fact) => (fact ? el("span", {}, fact) : null)),
    () => openDialog("tournament"),
    { class: "strip facts", title: say("tournament.title") },
  );
}
