/** A cash game's standings, and the summary to share when any game has ended. */
/** @import {Standing, TableView} from "../shared/types.js" */

import { finePrint, grid, gridRow, row } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { nameOf } from "../shared/poker-terms.js";
import { shareButton } from "../shared/sharing.js";
import { amountText, isolated, money, signedMoney, t } from "../shared/words.js";
import { copyAndTell } from "./state.js";
import { entrantsGrid, ranked } from "./tournament-details.js";

/** @param {TableView} view */
export const byNet = ({ standings }) => [...standings].sort((one, other) => other.net - one.net);

/** @param {Standing} standing */
export const ownName = (standing) =>
  standing.namesake ? `${nameOf(standing)} (${standing.namesake})` : nameOf(standing);

/** @param {TableView} view */
export function standings(view) {
  const { settings, you, tournament } = view;
  if (tournament) return entrantsGrid(tournament, view);
  const rows = byNet(view).map((standing) =>
    gridRow(
      { key: standing.player, class: standing.player === you && "mine" },
      el("bdi", {}, ownName(standing)),
      [
        String(standing.buy_ins),
        money(standing.bought, settings),
        signedMoney(standing.net, settings),
      ],
    ),
  );
  return grid(
    ["player", "buy_ins", "bought", "net"].map((key) => `standings.${key}`),
    rows,
  );
}

/** @param {TableView} view */
export function summary(view) {
  const transfers = transferLines(view);
  const settlingUp = transfers.length ? [[], t("summary.transfers"), ...transfers] : [];
  const text = [t("app.title"), ...playerLines(view), ...settlingUp].map(isolated).join("\n");
  const items = transfers.map((line) => el("li", {}, line));
  return [
    view.tournament?.has_begun === false
      ? el("p", {}, t("tournament.called_off"))
      : standings(view),
    items.length > 0 && [
      el("h3", {}, t("summary.transfers")),
      el("ul", { class: "transfers" }, items),
      view.standings.some(({ bot, net }) => bot && net) && finePrint("summary.no_bots"),
      finePrint("summary.no_money"),
    ],
    row(
      button(t("invite.copy"), () => copyAndTell(text, "summary.copied"), { class: "primary" }),
      shareButton({ text }),
      view.club && el("a", { class: "button", href: `/c/${view.club}` }, t("club.title")),
    ),
  ];
}

/** @param {TableView} view */
function transferLines({ transfers, standings, settings }) {
  const names = new Map(standings.map((standing) => [standing.player, ownName(standing)]));
  return transfers.map(({ payer, payee, amount }) =>
    t("summary.transfer", {
      payer: names.get(payer),
      payee: names.get(payee),
      amount: money(amount, settings),
    }),
  );
}

/** @param {TableView} view */
function playerLines(view) {
  if (!view.tournament) {
    return byNet(view).map((standing) =>
      t("log.move", {
        name: ownName(standing),
        move: amountText(standing.net, view.settings, true),
      }),
    );
  }
  if (!view.tournament.has_begun) return [t("tournament.called_off")];
  return ranked(view.tournament).map((entrant) => {
    const { place, prize: points } = entrant;
    return t(points ? "summary.prize" : "summary.place", { place, points, name: nameOf(entrant) });
  });
}
