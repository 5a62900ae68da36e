/** The best three of a game that has ended, for the middle of the table. */
/** @import {TableView} from "../shared/types.js" */

import { el } from "../shared/patch.js";
import { nameOf } from "../shared/poker-terms.js";
import { money, t } from "../shared/words.js";
import { byNet, ownName } from "./standings.js";
import { ranked } from "./tournament-details.js";

/** @param {TableView} view */
export function finale(view) {
  if (view.status !== "ended") return null;
  const best = leaders(view).slice(0, 3);
  const rows = best.map(({ place, name, prize }) =>
    el(
      "li",
      { class: place === 1 && "first" },
      el("i", {}, String(place)),
      el("bdi", {}, name),
      el("span", {}, prize),
    ),
  );
  return best[0]?.place === 1 && el("ol", { class: "centre finale" }, rows);
}

/** @param {TableView} view */
function leaders(view) {
  if (view.tournament) {
    return ranked(view.tournament).map((entrant) => ({
      place: entrant.place,
      name: nameOf(entrant),
      prize: entrant.prize ? t("screen.points", { points: entrant.prize }) : null,
    }));
  }
  const winners = byNet(view).filter(({ net }) => net > 0);
  return winners.map((row) => ({
    place: 1 + winners.findIndex(({ net }) => net === row.net),
    name: ownName(row),
    prize: money(row.net, view.settings, true),
  }));
}
