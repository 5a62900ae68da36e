/** Lists of games and clubs, for the pages of a profile, a club and the owner. */
/** @import {Child} from "../shared/patch.js" */
/** @import {ClubName, ListedGame} from "../shared/types.js" */

import { el } from "../shared/patch.js";
import { gameName, limitName } from "../shared/poker-terms.js";
import { dateText, listed, signedMoney, t, timeOfDay } from "../shared/words.js";

/** @type {(title: string, ...content: Child[]) => Child} */
export const section = (title, ...content) =>
  el("section", { key: title, class: "column" }, el("h2", {}, t(title)), ...content);

/** @param {Child[]} rows */
export const listing = (rows) => el("ul", { class: "listing" }, rows);

/** @param {ListedGame} game */
export function gameTitle({ tournament, stakes, mix }) {
  const games = (mix.length ? mix : [stakes.variant]).map(gameName);
  const kind = tournament ? t("tournament.title") : limitName(stakes);
  return [listed(games), " · ", kind];
}

/**
 * @param {ListedGame} game
 * @param {ListedGame["scores"][number]} score
 */
export function scoreText({ stakes }, { net, place, points, played }) {
  if (!played) return false;
  if (net !== null) return signedMoney(net, stakes);
  return place !== null && t(points ? "listing.prize" : "tournament.place", { place, points });
}

/** @param {ListedGame} game */
export function gameFacts(game) {
  const { current, status, opened, players, hands } = game;
  return el(
    "small",
    {},
    current && [t(`listing.${status}`), " · "],
    opened !== null && [(current ? timeOfDay : dateText)(opened), " · "],
    t("listing.players", { players }),
    " · ",
    t("listing.hands", { hands }),
  );
}

/**
 * @param {ListedGame} game
 * @param {Child} beside
 */
export const gameRow = (game, beside = null) =>
  el(
    "li",
    { key: game.table, class: game.current && "current" },
    el("a", { href: `/t/${game.table}` }, el("span", {}, gameTitle(game)), gameFacts(game)),
    beside,
  );

/**
 * @param {ClubName} club
 * @param {Child} beside
 */
export const clubRow = ({ club, name }, beside = null) =>
  el("li", { key: club }, el("a", { href: `/c/${club}` }, el("bdi", {}, name)), beside);

/** @param {ListedGame} game */
export const namesIn = ({ scores }) =>
  el("small", { class: "names" }, listed(scores.map(({ name }) => el("bdi", {}, name))));
