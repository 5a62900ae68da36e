/** One cell or kind of a picture, opened: its holdings, their mix and their values. */
/** @import {Child} from "../shared/patch.js" */
/** @import {HoldingGroup} from "../shared/types.js" */
/** @import {Group} from "./groups.js" */
/** @import {Drawing} from "./picture.js" */
/** @import {State} from "./state.js" */

import { figure, moveValues, unitName } from "../shared/advice.js";
import { finePrint, grid, gridRow } from "../shared/blocks.js";
import { cardRow } from "../shared/cards.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { chanceText } from "../shared/poker-terms.js";
import { ltr, percent, say, t } from "../shared/words.js";
import { groupName, markOf } from "./groups.js";
import { rate } from "./state.js";
import { factorChoice } from "./what-if.js";

const LISTED = 12;

/** @type {(group: Group, stage: number) => HoldingGroup[]} */
export const likeliestFirst = ({ holdings }, stage) =>
  [...holdings].sort((one, other) => (other.shares[stage] ?? 0) - (one.shares[stage] ?? 0));

/** @type {(group: Group, stage: number, drawing: Drawing, state: State) => Child} */
export function holdingsOf(group, stage, drawing, state) {
  const { moves, stakes, picture } = drawing;
  const holdings = likeliestFirst(group, stage);
  const headings = moves.map((_, place) => [markOf(moves, place).sign]);
  const rows = holdings.slice(0, LISTED).map((each) => holdingRow(each, stage, drawing, state));
  const isSolved = moves.length > 0 && group.values.length > 0;
  return el(
    "section",
    { class: "holdings", key: group.id, scrollsTo: true, "aria-label": say("board.holdings") },
    el("h3", {}, groupName(group.id), " · ", chanceText(group.share)),
    grid(["board.holdings", "board.share", ...headings], rows),
    holdings.length > LISTED && finePrint("board.more", { number: holdings.length - LISTED }),
    isSolved && finePrint("board.solved_values", { unit: unitName(stakes) }),
    !isSolved && moves.length > 0 && estimate(drawing, state),
    drawing.isPresent &&
      picture.player !== state.game.you &&
      factorChoice(picture.player, group.id, state),
  );
}

/** @type {(holding: HoldingGroup, stage: number, drawing: Drawing, state: State) => Child} */
function holdingRow({ cards, example, shares, mix, values }, stage, { moves }, { rated }) {
  const figures = moves.map((_, place) => [
    chanceText(mix[place] ?? 0),
    values.length > 0 && el("small", {}, figure(values[place] ?? 0, 2, true)),
  ]);
  const isRated = rated?.holding === example;
  const name =
    moves.length > 0 && !values.length
      ? button(cardRow(cards), () => rate(example), { "aria-pressed": String(isRated) })
      : cardRow(cards);
  const share = ltr(percent(shares[stage] ?? 0, 2));
  return gridRow({ key: example, class: isRated && "mine" }, name, [share, ...figures]);
}

/** @type {(drawing: Drawing, state: State) => Child} */
function estimate({ stakes }, { rated }) {
  if (!rated) return finePrint("board.tap_holding");
  const { advice, holding } = rated;
  if (!advice) return el("p", { class: "fine", role: "status" }, t("coach.working"));
  if (advice instanceof Error) return el("p", { class: "warning" }, advice.message);
  return [
    el("p", { class: "fine" }, t("board.values_for"), " ", cardRow(holding.match(/../g) ?? [])),
    moveValues(advice, advice.moves[advice.instead], stakes),
  ];
}
