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

/** @type {(analysis: Analysis, followed: FollowedHand, state: State) => Child} */
export function strategy(analysis, followed, state) {
  const { step } = stepOf(state);
  const { pictures } = analysis;
  const picture = pictures.find(({ player }) => player === (state.pictured ?? step?.to_act));
  if (!picture || !step) return null;
  const last = (picture.holdings[0]?.shares.length ?? 1) - 1;
  const stage = Math.min(state.stage ?? last, last);
  const hasGrid = step.street < 7;
  const isByKind = !hasGrid || (state.byKind ?? followed.stakes.variant !== "high");
  const drawing = drawingOf(picture, stage, isByKind, stage === last ? analysis : null, state);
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
    last > 0 && stageTabs(picture, stage, last, followed),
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
    board: cards.filter((_, place) => !face_down.includes(place)),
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
  const seats = pictures.map(({ player }) => player).filter((seat) => seat !== inTurn);
  return tabs(
    "board.whose",
    [inTurn ?? 0, ...seats].map((seat) => [
      t(seat === inTurn ? "board.strategy_of" : "board.hands_of", {
        name: nameAt(state.game, seat),
      }),
      seat === shown.player,
      () => update({ pictured: seat, stage: null, group: null, rated: null }),
    ]),
    "players",
  );
}

/** @type {(picture: Picture, stage: number, last: number, followed: FollowedHand) => Child} */
function stageTabs({ moves }, stage, last, { steps, stakes }) {
  const names = moves.map((number) => {
    const { made, street } = steps[number] ?? {};
    return made && t("board.stage", { street: t(`nth.${street}`), move: moveName(made, stakes) });
  });
  const all = [t("board.at_first"), ...names, t("board.as_supposed")].slice(0, last + 1);
  return tabs(
    "board.after",
    all.map((words, number) => [words, number === stage, () => update({ stage: number })]),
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
