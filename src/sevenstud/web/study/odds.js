/** The odds screen, drawn from its state. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Odds} from "../shared/types.js" */
/** @import {Box} from "./odds-question.js" */
/** @import {State} from "./odds-state.js" */

import { stillWatching, watchTable } from "../shared/back-to-table.js";
import { finePrint, row } from "../shared/blocks.js";
import { asTold, newGame, newLine, queryOfHand } from "../shared/board-address.js";
import { card } from "../shared/cards.js";
import { button, crossButton, field, PLAIN, select, textBox } from "../shared/controls.js";
import { page } from "../shared/frame.js";
import { VARIANT_CHOICES, variantNamed } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { picker } from "../shared/picker.js";
import { SERVER } from "../shared/server.js";
import { say, t } from "../shared/words.js";
import { categories, shareOf, verdict } from "./odds-answer.js";
import {
  COMMON,
  DEAD,
  EMPTY,
  handsIn,
  isBlank,
  isCard,
  nextEmpty,
  slotsOf,
  whereIs,
} from "./odds-question.js";
import { rangeHelp } from "./odds-ranges.js";
import {
  changeQuestion,
  copyQuestion,
  pick,
  screen,
  setPlayers,
  takeOut,
  typeIn,
} from "./odds-state.js";

const isFromAHand = handsIn(screen.state.boxes).some(({ text }) => text.includes(EMPTY));

export function showOdds() {
  screen.show(oddsPage);
  changeQuestion({});
  watchTable(screen.redraw);
}

/** @param {State} state */
function oddsPage(state) {
  const { variant, boxes, odds } = state;
  const answer = odds instanceof Error ? null : odds;
  const setGame = (/** @type {string} */ name) => changeQuestion({ variant: variantNamed(name) });
  return page(
    "odds",
    el(
      "div",
      { class: "heading" },
      el("h1", {}, t("odds.title")),
      field(t("form.game"), select(VARIANT_CHOICES, variant, setGame, { name: "variant" })),
    ),
    isFromAHand && finePrint("odds.no_betting"),
    el(
      "div",
      { class: "question", meaning: boxes.length }, // A player more or less moves all below him.
      entries(state, answer),
      picker((code) => Boolean(whereIs(boxes, code)), pick),
      el(
        "div",
        { class: "column" },
        tools(boxes),
        el("a", { href: boardAddress(state) }, t("odds.to_board")),
        answer && categories(answer, handsIn(boxes)),
        rangeHelp(variant),
      ),
    ),
  );
}

/** @type {(state: State, answer: Odds | null) => Child} */
function entries(state, answer) {
  const { variant, boxes, odds } = state;
  const hands = handsIn(boxes);
  const players = hands.map((box, index) => {
    const remove = crossButton(
      "host.remove",
      () => setPlayers(boxes.filter((other) => other !== box)),
      { disabled: hands.length <= SERVER.limits.fewest_players },
    );
    const name = box.name || say("odds.player", { number: index + 1 });
    const share = el("div", { class: "share" }, answer && shareOf(answer, index, name));
    return el("div", { key: box.id, class: "player" }, entry(box, name, state), remove, share);
  });
  const others = boxes
    .slice(DEAD, COMMON + 1)
    .map((box) =>
      el("div", {}, entry(box, say(box.id === DEAD ? "felt.dead" : "felt.common"), state)),
    );
  const news = isBlank(boxes) ? t("odds.start") : verdict(odds, () => changeQuestion({}));
  return el(
    "div",
    { class: "entries column" },
    el("div", { class: `players column ${variant}` }, players),
    el("p", { role: "status", class: "fine" }, news),
    el("div", { class: "pairs dead-cards" }, others),
  );
}

/** @param {Box[]} boxes */
function tools(boxes) {
  const id = Math.max(...boxes.map((box) => box.id)) + 1;
  return row(
    button(t("odds.unknown"), () => pick(EMPTY)),
    button(t("odds.add"), () => setPlayers([...boxes, { id, name: "", text: "" }], id), {
      disabled: handsIn(boxes).length === SERVER.limits.most_players,
    }),
    button(t("odds.link"), copyQuestion),
  );
}

/**
 * One box, as text and as a slot for each card.
 * @param {Box} box
 * @param {string} name
 * @param {State} state
 * @returns {Child}
 */
function entry(box, name, { aim, boxes }) {
  const { id } = box;
  const slots = slotsOf(box)?.map((code, place) => {
    const isAimed = aim.id === id && aim.place === place;
    const isFilled = isCard(code) || (code === EMPTY && id === DEAD);
    const onclick = () =>
      isFilled ? takeOut({ id, place }, code) : screen.update({ aim: { id, place } });
    const label = t(code ? "odds.slot" : "odds.empty_slot", { name, number: place + 1 });
    const marks = {
      class: isAimed && "aimed",
      "aria-current": isAimed && "true",
      scrollsTo: isAimed,
    };
    const content = [el("span", { class: "unseen" }, label), code && card(code)];
    return el("button", { type: "button", onclick, ...marks }, content);
  });
  const input = textBox(box.text, (text) => typeIn(id, text), {
    ...PLAIN,
    class: aim.id === id && !slots && "aimed",
    onfocus: () => screen.update({ aim: nextEmpty(boxes, { id, place: 0 }) }),
  });
  return [field(el("bdi", {}, name), input), el("div", { class: "slots", dir: "ltr" }, slots)];
}

/**
 * The board begins with these cards, and each dead one is a folded door card. A range is left out.
 * @param {State} state
 */
function boardAddress({ variant, boxes }) {
  const told = (/** @type {Box | undefined} */ box) => (box && slotsOf(box))?.filter(Boolean) ?? [];
  const dead = told(boxes[DEAD]).filter(isCard);
  const seats = [...handsIn(boxes).map(told), ...dead.map((door) => [EMPTY, EMPTY, door])];
  const cards = seats
    .slice(0, SERVER.limits.most_players)
    .map((own) => own.slice(0, 7).map(asTold));
  const players = cards.map((_, seat) => ({ name: handsIn(boxes)[seat]?.name ?? "", stack: "" }));
  const line = { ...newLine(0), cards: [...cards, told(boxes[COMMON]).filter(isCard)] };
  return stillWatching("/board", queryOfHand({ ...newGame(0), variant, players }, [line]));
}
