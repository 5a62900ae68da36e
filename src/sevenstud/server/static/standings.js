/** @import {TableView} from "./types.js" */

import { el } from "./dom.js";
import { money, t } from "./words.js";

/** @param {TableView} view */
export function standings({ standings, settings, you }) {
  const headings = ["player", "buy_ins", "bought", "net"].map((key) =>
    el("th", { scope: "col" }, t(`standings.${key}`)),
  );
  const rows = [...standings]
    .sort((one, other) => other.net - one.net)
    .map(({ player, name, buy_ins, bought, net }) =>
      el(
        "tr",
        { class: player === you ? "mine" : null },
        el("th", { scope: "row" }, el("bdi", {}, name)),
        el("td", {}, String(buy_ins)),
        el("td", {}, money(bought, settings)),
        el("td", { class: net < 0 ? "loss" : net > 0 ? "gain" : null }, money(net, settings, true)),
      ),
    );
  const head = el("thead", {}, el("tr", {}, ...headings));
  return el("table", { class: "standings" }, head, el("tbody", {}, ...rows));
}
