/** @import {TableView} from "../shared/types.js" */

import { el } from "../shared/patch.js";
import { nameOf } from "../shared/terms.js";
import { money, t } from "../shared/words.js";

/** @param {TableView} view */
export function standings({ standings, settings, you }) {
  const headings = ["player", "buy_ins", "bought", "net"].map((key) =>
    el("th", { scope: "col" }, t(`standings.${key}`)),
  );
  const rows = [...standings]
    .sort((one, other) => other.net - one.net)
    .map((row) => {
      const tone = row.net < 0 ? "loss" : row.net > 0 && "gain";
      return el(
        "tr",
        { key: row.player, class: row.player === you && "mine" },
        el("th", { scope: "row" }, el("bdi", {}, nameOf(row))),
        el("td", {}, String(row.buy_ins)),
        el("td", {}, money(row.bought, settings)),
        el("td", { class: tone }, money(row.net, settings, true)),
      );
    });
  const head = el("thead", {}, el("tr", {}, headings));
  return el("table", { class: "standings" }, head, el("tbody", {}, rows));
}
