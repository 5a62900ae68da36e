/** A cash game's standings, and the summary to share when any game has ended. */
/** @import {Standing, TableView} from "../shared/types.js" */
/** @import {Actions} from "./state.js" */

import { button, figures } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { shareButton } from "../shared/sharing.js";
import { nameOf } from "../shared/terms.js";
import { amountText, isolated, money, signedMoney, t } from "../shared/words.js";
import { entrantsTable, ranked } from "./tournament-details.js";

/** @param {TableView} view */
const byNet = ({ standings }) => [...standings].sort((one, other) => other.net - one.net);

/** @param {Standing} row */
const ownName = (row) => (row.namesake ? `${nameOf(row)} (${row.namesake})` : nameOf(row));

/** @param {TableView} view */
export function standings(view) {
  const { settings, you, tournament } = view;
  if (tournament) return entrantsTable(tournament, view);
  const rows = byNet(view).map((row) =>
    el(
      "tr",
      { key: row.player, class: row.player === you && "mine" },
      el("th", { scope: "row" }, el("bdi", {}, ownName(row))),
      el("td", {}, String(row.buy_ins)),
      el("td", {}, money(row.bought, settings)),
      el("td", {}, signedMoney(row.net, settings)),
    ),
  );
  return figures(
    ["player", "buy_ins", "bought", "net"].map((key) => `standings.${key}`),
    rows,
  );
}

/**
 * @param {TableView} view
 * @param {Actions} actions
 */
export function summary(view, { copy }) {
  const name = (/** @type {number} */ player) => {
    const row = view.standings.find((each) => each.player === player);
    return row ? ownName(row) : "";
  };
  const transfers = view.transfers.map(({ payer, payee, amount }) =>
    t("summary.transfer", {
      payer: name(payer),
      payee: name(payee),
      amount: money(amount, view.settings),
    }),
  );
  const results = view.tournament
    ? ranked(view.tournament).map((each) =>
        t(each.prize ? "summary.prize" : "summary.place", {
          place: each.place,
          name: nameOf(each),
          points: each.prize,
        }),
      )
    : byNet(view).map((row) =>
        t("log.move", { name: ownName(row), move: amountText(row.net, view.settings, true) }),
      );
  const levelling = transfers.length ? [[], t("summary.transfers"), ...transfers] : [];
  const text = [t("app.title"), ...results, ...levelling].map(isolated).join("\n");
  return [
    standings(view),
    transfers.length > 0 && [
      el("h3", {}, t("summary.transfers")),
      el(
        "ul",
        { class: "transfers" },
        transfers.map((line) => el("li", {}, line)),
      ),
      el("p", { class: "fine" }, t("summary.no_money")),
    ],
    el(
      "div",
      { class: "row" },
      button(t("invite.copy"), () => copy(text, "summary.copied"), { class: "primary" }),
      shareButton({ text }),
      view.club && el("a", { class: "button", href: `/c/${view.club}` }, t("club.title")),
    ),
  ];
}
