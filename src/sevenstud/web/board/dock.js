/** Under the cards: whatever the hand needs next, which is a card, an answer or a move. */
/** @import {Child} from "../shared/patch.js" */
/** @import {BoardStep, FollowedHand} from "../shared/types.js" */
/** @import {Place} from "./lines.js" */
/** @import {State} from "./state.js" */

import { isUnanswered, Refusal } from "../shared/api.js";
import { row } from "../shared/blocks.js";
import { UNKNOWN } from "../shared/board-address.js";
import { button, crossButton, form, PLAIN, textBox } from "../shared/controls.js";
import { failure } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { picker } from "../shared/picker.js";
import { lookOf, moveName } from "../shared/poker-terms.js";
import { resultLines } from "../shared/result.js";
import { amountText, money, say, t } from "../shared/words.js";
import { newHand } from "./address.js";
import {
  aimsOf,
  chooseBringIn,
  makeMove,
  makeTypedBet,
  putCards,
  putTypedCards,
  undoChange,
} from "./editing.js";
import { holds } from "./lines.js";
import { openForm } from "./setup.js";
import { placeName } from "./sheet.js";
import { change, follow, lineOf, nameAt, screen, stepOf, update } from "./state.js";

/** @param {State} state */
export function dock(state) {
  const { followed, fault } = state;
  const { step, isLast, number } = stepOf(state);
  const [aim] = aimsOf(state);
  const need = isLast ? followed?.need : null;
  const isPicking = Boolean(aim || (need?.places?.length && !fault));
  const misfits = state.isFollowed && isLast && !need && lineOf(state).moves.length > number;
  return el(
    "div",
    {
      class: isPicking ? "entry picking" : "entry",
      tabindex: -1,
      meaning: isPicking ? "cards" : `${state.line} ${number} ${need?.kind}`,
    },
    state.undo.length > 0 && !fault && button(t("board.undo"), undoChange, { class: "quiet undo" }),
    fault && wayOut(fault, state),
    isPicking && cardEntry(aim, state),
    !isPicking && !fault && followed && step && decisionEntry(step, followed, state),
    misfits && el("p", { class: "warning", role: "alert" }, t("board.misfit")),
  );
}

/** @type {(fault: Error, state: State) => Child} */
function wayOut(fault, { undo, game }) {
  if (isUnanswered(fault)) return failure(fault, follow);
  if (fault instanceof Refusal && fault.field && fault.field in { ...game, stacks: 0 })
    return failure(fault, () => openForm(fault), "board.change_game");
  if (undo.length) return failure(fault, undoChange, "board.undo");
  return failure(new Refusal({ code: "bad_link" }), () => change(newHand(2)), "board.new");
}

/** @type {(aim: Place | undefined, state: State) => Child} */
function cardEntry(aim, state) {
  const kind = state.aim ? "next_cards" : state.followed?.need?.kind;
  const box = textBox(state.typed, (typed) => update({ typed }), {
    ...PLAIN,
    name: "cards",
    enterkeyhint: "done",
    placeholder: say("board.type_cards"),
    "aria-label": say("board.type_cards"),
  });
  return [
    el(
      "p",
      { class: "asking", role: "status" },
      kind !== "next_cards" && [t(`board.need_${kind}`), " "],
      el("b", {}, aim && placeName(state, aim)),
    ),
    picker(
      (code) => holds(lineOf(state), code),
      (code) => putCards([code]),
      "shdcx",
    ),
    !lineOf(state).moves.length && el("p", { class: "fine" }, t("board.how_to_pick")),
    form(
      putTypedCards,
      { class: "row" },
      box,
      kind === "next_cards" && button(t("board.forgotten"), () => putCards([UNKNOWN])),
      state.aim && crossButton("app.close", () => update({ aim: null })),
    ),
  ];
}

/** @type {(step: BoardStep, followed: FollowedHand, state: State) => Child} */
function decisionEntry(step, { need, stakes, hand }, state) {
  /** @type {(words: Child) => Child} */
  const asking = (words) => el("p", { class: "asking", role: "status" }, words);
  if (step.to_act !== null) {
    const name = el("b", {}, el("bdi", {}, nameAt(state.game, step.to_act)));
    const values = { street: t(`street.${step.street}`), pot: money(step.pot, stakes), name };
    return [
      asking(t("board.turn", values)),
      moveButtons(step, stakes),
      betBox(step, stakes, state),
    ];
  }
  if (need?.kind === "bring_in") {
    const seats = (need.seats ?? []).map((seat) =>
      button(el("bdi", {}, nameAt(state.game, seat)), () => chooseBringIn(seat)),
    );
    return [asking(t("board.need_bring_in")), el("div", { class: "choices" }, seats)];
  }
  return hand.over
    ? [asking(t("review.result")), resultLines(hand, stakes)]
    : asking(t("board.showdown"));
}

/** @type {(step: BoardStep, stakes: FollowedHand["stakes"]) => Child} */
function moveButtons({ offered, made }, stakes) {
  const moves =
    made && !offered.some(({ code }) => code === made.code) ? [...offered, made] : offered;
  const buttons = moves.map((move) =>
    button([move.code === made?.code && "✓ ", moveName(move, stakes)], () => makeMove(move.code), {
      class: lookOf(move.kind),
      "aria-current": move.code === made?.code && "step",
    }),
  );
  return el("div", { class: "moves choices" }, buttons);
}

/** @type {(step: BoardStep, stakes: FollowedHand["stakes"], state: State) => Child} */
function betBox({ any_bet }, stakes, { bet }) {
  const [least, most] = any_bet.map((chips) => amountText(chips, stakes));
  const label = say("board.any_bet", { least, most });
  const about = { name: "bet", inputmode: "decimal", placeholder: label, "aria-label": label };
  const box = textBox(bet, (bet) => update({ bet }), { ...PLAIN, ...about, dir: "auto" });
  const submit = el("button", {}, t("board.bet_it"));
  return least && form(() => screen.work(makeTypedBet), {}, row(box, submit));
}
