/** Who won each pot, and why. */
/** @import {Hand, Pot} from "./types.js" */
/** @import {Unit} from "./words.js" */

import { cardRow } from "./cards.js";
import { el } from "./patch.js";
import { handName, nameIn, potName } from "./terms.js";
import { listed, money, t } from "./words.js";

/**
 * @param {Hand} hand
 * @param {Unit} unit
 */
export function resultLines(hand, unit) {
  return hand.pots.map((pot, place) => {
    const winner = pot.awards[0]?.player;
    const isNamed = hand.pots.slice(0, place).some((each) => each.awards[0]?.player === winner);
    const ranking = !isNamed && hand.showdown.find((each) => each.player === winner)?.ranking;
    const lucky = pot.awards.filter((award) => award.odd_chip);
    const names = listed(lucky.map(({ player }) => el("bdi", {}, nameIn(hand, player))));
    return el(
      "div",
      { class: "result" },
      el("b", {}, whoWon(hand, pot, place, unit)),
      ranking &&
        el("span", { class: "why" }, el("span", {}, handName(ranking)), cardRow(ranking.best_five)),
      lucky.length > 0 &&
        el("span", {}, t(lucky.length > 1 ? "result.odd_chips" : "result.odd_chip", { names })),
    );
  });
}

/**
 * @param {Hand} hand
 * @param {Pot} pot
 * @param {number} place
 * @param {Unit} unit
 */
function whoWon(hand, { awards, amount }, place, unit) {
  const pot = potName(place, hand.pots.length);
  const shares = awards.map((award) => ({
    name: nameIn(hand, award.player),
    amount: money(award.amount, unit),
  }));
  if (shares.length > 1) {
    const each = listed(shares.map((share) => t("result.share", share)));
    return t("result.split", { pot, amount: money(amount, unit), shares: each });
  }
  if (hand.pots.length > 1) return t("result.wins_pot", { pot, ...shares[0] });
  return t(hand.shown.length ? "result.wins" : "result.unopposed", shares[0]);
}
