/** The strategy of the player in turn, and the other players' likely hands. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Analysis, FollowedHand, Picture} from "../shared/types.js" */
/** @import {Group} from "./groups.js" */
/** @import {Drawing} from "./picture.js" */
/** @import {State} from "./state.js" */

import { basis } from "../shared/advice.js";
import { finePrint } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { moveName } from "../shared/poker-terms.js";
import { ltr, percent, say, t } from "../shared/words.js";
import { groupsOf } from "./groups.js";
import { holdingsOf, likeliestFirst } from "./holdings.js";
import { cellGrid, kindList, legend } from "./picture.js";
import { nameAt, rate, stepOf, update } from "./state.js";

/** @typedef {{picture: Picture, stage: number}} Moment */

/**
 * Each of his moves has one. So do the deal, and how he stands now.
 * @type {(pictures: Picture[], player: number | null | undefined) => Moment[]}
 */
function momentsOf(pictures, player) {
  const his = pictures.filter((picture) => picture.player === player);
  return his.flatMap((picture, place) => {
    const stages = [...(picture.holdings[0]?.shares.keys() ?? [])];
    const hasFirst = place === 0 || !picture.moves.length;
    return stages.slice(hasFirst ? 0 : 1).map((stage) => ({ picture, stage }));
  });
}

/** @type {(analysis: Analysis, followed: FollowedHand, state: State) => Child} */
export function strategy(analysis, followed, state) {
  const { pictures } = analysis;
  const moments = momentsOf(pictures, state.pictured ?? stepOf(state).step?.to_act);
  const moment = moments[state.stage ?? -1] ?? moments.at(-1);
  if (!moment) return null;
  const { picture, stage } = moment;
  const hasGrid = picture.street < 7;
  const isByKind = !hasGrid || (state.byKind ?? followed.stakes.variant !== "high");
  const now = moment === moments.at(-1) ? analysis : null;
  const drawing = drawingOf(picture, stage, isByKind, now, state);
  const group = drawing.groups.get(state.group ?? "");
  const details = group && holdingsOf(group, stage, drawing, state);
  return el(
    "section",
    { class: "strategy column" },
    playerTabs(pictures, picture, state),
    drawing.moves.length > 0
      ? [source(analysis, state), legend(drawing.moves, followed.stakes)]
      : el("h2", {}, t("board.likely", { name: nameAt(state.game, picture.player) })),
    analysis.is_guess && finePrint("why.rare_move"),
    moments.length > 1 && stageTabs(moments, moment, followed),
    isByKind ? kindList(drawing, details) : [cellGrid(drawing), details],
    hasGrid && groupingTabs(isByKind),
    finePrint(isByKind ? "board.kinds_key" : "board.cells_key"),
    !drawing.moves.length && stage > 0 && finePrint("board.narrowing_key"),
  );
}

/** @type {(picture: Picture, stage: number, isByKind: boolean, now: Analysis | null, state: State) => Drawing} */
function drawingOf(picture, stage, isByKind, now, state) {
  const { step } = stepOf(state);
  const moves = now && picture.player === step?.to_act ? now.moves : [];
  const { cards = [], face_down = [] } = step?.seats[picture.player] ?? {};
  /** @param {Group} group */
  const choose = (group) => {
    const isOpening = group.id !== state.group;
    const [likeliest] = likeliestFirst(group, stage);
    update({ group: isOpening ? group.id : null, rated: null });
    if (isOpening && likeliest && moves.length && !group.values.length) rate(likeliest.example);
  };
  return {
    picture,
    groups: groupsOf(picture, isByKind ? "kind" : "cell", stage),
    moves,
    stakes: /** @type {FollowedHand} */ (state.followed).stakes,
    board: cards.slice(0, picture.street).filter((_, place) => !face_down.includes(place)),
    isPresent: picture.street === step?.street,
    hasBefore: stage > 0,
    chosen: state.group,
    choose,
  };
}

/** @type {(analysis: Analysis, state: State) => Child} */
function source({ exploitability }, { supposed, whatIf }) {
  /** @type {(key: string) => Child} */
  const title = (key) => el("h2", {}, t(key), basis({ solved: exploitability !== null }));
  if (exploitability === null) return [title("board.play_pro"), finePrint("board.pro_note")];
  const isSupposed = supposed && !(supposed instanceof Error);
  const note =
    isSupposed && (whatIf.bluffs || whatIf.never_folds) ? "habit_note" : "exploitability";
  return [
    title(isSupposed ? "board.play_supposed" : "board.play_solver"),
    finePrint(`board.${note}`, { within: ltr(percent(Math.max(exploitability, 0.001))) }),
  ];
}

/** @type {(label: string, tabs: [Child, boolean, () => void][], look?: string) => Child} */
const tabs = (label, tabs, look = "") =>
  el(
    "div",
    { class: `tabs ${look}`, role: "group", "aria-label": say(label) },
    tabs.map(([words, isOn, choose]) => button(words, choose, { "aria-pressed": String(isOn) })),
  );

/** @type {(pictures: Picture[], shown: Picture, state: State) => Child} */
function playerTabs(pictures, shown, state) {
  const inTurn = stepOf(state).step?.to_act;
  const seats = new Set([inTurn ?? 0, ...pictures.map(({ player }) => player)]);
  return tabs(
    "board.whose",
    [...seats].map((seat) => [
      t(seat === inTurn ? "board.strategy_of" : "board.hands_of", {
        name: nameAt(state.game, seat),
      }),
      seat === shown.player,
      () => update({ pictured: seat, stage: null, group: null, rated: null }),
    ]),
    "players",
  );
}

/** @type {(moments: Moment[], shown: Moment, followed: FollowedHand) => Child} */
function stageTabs(moments, shown, { steps, stakes }) {
  /** @param {Moment} moment */
  const name = ({ picture: { moves, street }, stage }) => {
    if (stage > moves.length) return t("board.as_supposed");
    const made = steps[moves[stage - 1] ?? -1]?.made;
    const move = made ? moveName(made, stakes) : t("board.dealt");
    return t("board.stage", { street: t(`nth.${street}`), move });
  };
  const choose = (/** @type {number} */ stage) => update({ stage, group: null, rated: null });
  return tabs(
    "board.after",
    moments.map((each, number) => [name(each), each === shown, () => choose(number)]),
    "stages",
  );
}

/** @param {boolean} isByKind */
const groupingTabs = (isByKind) =>
  tabs(
    "board.grouping",
    [false, true].map((byKind) => [
      t(byKind ? "board.by_kind" : "board.by_cards"),
      byKind === isByKind,
      () => update({ byKind, group: null, rated: null }),
    ]),
  );
