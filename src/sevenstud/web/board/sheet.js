/** The hand's cards, with a row for each player. Any of them can be tapped and changed. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Seat, Stakes} from "../shared/types.js" */
/** @import {Place} from "./lines.js" */
/** @import {State} from "./state.js" */

import { arrowGroup } from "../shared/arrows.js";
import { UNKNOWN } from "../shared/board-address.js";
import { card } from "../shared/cards.js";
import { classes } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { moveName } from "../shared/poker-terms.js";
import { listed, money, say, t } from "../shared/words.js";
import { aimsOf } from "./editing.js";
import { cardAt } from "./lines.js";
import { lineOf, nameAt, stepOf, update } from "./state.js";

const PLACES = [...Array(7).keys()];

/** @param {State} state */
export function sheet(state) {
  const { game, followed } = state;
  const { step } = stepOf(state);
  const rows = game.players.map((_, seat) => {
    const player = step?.seats[seat];
    const flags = { "sheet-row": true, "in-turn": step?.to_act === seat, folded: player?.folded };
    const status = player && followed && standing(player, followed.stakes);
    return row(classes(flags), seat, PLACES, status, state);
  });
  const common = game.players.length;
  const hasCommon = cardAt(lineOf(state), [common, 0]) || aimsOf(state)[0]?.[0] === common;
  return el(
    "div",
    { class: "sheet", ...arrowGroup(say("board.cards")) },
    rows,
    hasCommon && row("sheet-row", common, [0], null, state),
  );
}

/** @type {(state: State, seat: number) => string} */
const ownerAt = ({ game }, seat) =>
  seat === game.players.length ? say("felt.common") : nameAt(game, seat);

/** @type {(look: string, seat: number, places: number[], status: Child, state: State) => Child} */
const row = (look, seat, places, status, state) =>
  el(
    "div",
    { key: seat, class: look },
    el("div", { class: "who" }, el("bdi", {}, ownerAt(state, seat)), el("small", {}, status)),
    el(
      "div",
      { class: "slots", dir: "ltr" },
      places.map((place) => slot([seat, place], state)),
    ),
  );

/** @type {(player: Seat, stakes: Stakes) => Child} */
function standing({ last_move, stack, all_in }, stakes) {
  const parts = [
    last_move && moveName(last_move, stakes),
    all_in ? t("move.all_in") : stack !== null && !last_move && money(stack, stakes),
  ];
  return listed(parts.filter(Boolean), " · ");
}

/** @type {(state: State, place: Place) => Child[]} */
export const placeName = (state, [seat, place]) =>
  seat === state.game.players.length
    ? t("felt.common")
    : t(`board.place_${place}`, { name: ownerAt(state, seat) });

/** @type {(place: Place, state: State) => Child} */
function slot(place, state) {
  const [seat, number] = place;
  const code = cardAt(lineOf(state), place);
  const dealt = stepOf(state).step?.seats[seat]?.cards.length ?? 1;
  const aims = aimsOf(state);
  const isAimed = String(aims[0]) === String(place);
  const isDue = aims.some((aim) => aim[0] === seat && aim[1] >= number);
  const marks = {
    class: classes({ aimed: isAimed, later: code && number >= dealt && !stepOf(state).isLast }),
    "aria-current": isAimed && "true",
    scrollsTo: isAimed,
    disabled: !code && !isDue && number >= Math.max(dealt, 3),
    tabindex: seat || number ? -1 : 0,
    onclick: () => update({ aim: state.aim && isAimed ? null : place, typed: "" }),
  };
  const face = code ?? (number < dealt && UNKNOWN);
  return el(
    "button",
    { type: "button", ...marks },
    el("span", { class: "unseen" }, placeName(state, place)),
    face && card(face === UNKNOWN ? "??" : face),
  );
}
