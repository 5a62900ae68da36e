/** The odds screen, drawn from its state. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Actions, State} from "./odds.js" */
/** @import {Box} from "./odds-question.js" */

import { wayBack } from "../shared/away.js";
import { card } from "../shared/cards.js";
import { button, field, select, textBox } from "../shared/controls.js";
import { toast } from "../shared/dialogs.js";
import { page } from "../shared/frame.js";
import { VARIANT_CHOICES, variantNamed } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { say, t } from "../shared/words.js";
import { categories, shareOf, verdict } from "./odds-answer.js";
import {
  COMMON,
  DEAD,
  EMPTY,
  handsIn,
  isBlank,
  isCard,
  MOST_PLAYERS,
  nextEmpty,
  slotsOf,
  whereIs,
} from "./odds-question.js";
import { rangeHelp } from "./odds-ranges.js";

const CODES = [..."shdc"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));
const PLAIN = { dir: "ltr", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function oddsPage(state, actions) {
  const { variant, boxes, odds } = state;
  const hands = handsIn(boxes);
  const answer = odds instanceof Error ? null : odds;
  const names = hands.map((box, index) => box.name || say("odds.player", { number: index + 1 }));
  const setPlayers = (/** @type {Box[]} */ boxes, id = COMMON + 1) =>
    actions.change({ boxes, aim: nextEmpty(boxes, { id, place: 0 }) });
  const players = hands.map((box, index) => {
    const remove = button("✕", () => setPlayers(boxes.filter((other) => other !== box)), {
      class: "icon",
      "aria-label": say("host.remove"),
      disabled: hands.length < 3,
    });
    const name = names[index] ?? "";
    const share = el("div", { class: "share" }, answer && shareOf(answer, index, name));
    return el(
      "div",
      { key: box.id, class: "player" },
      entry(box, name, state, actions),
      remove,
      share,
    );
  });
  const others = boxes.slice(DEAD, COMMON + 1).map((box) => {
    const name = say(box.id === DEAD ? "felt.dead" : "felt.common");
    return el("div", {}, entry(box, name, state, actions));
  });
  const newBox = { id: Math.max(...boxes.map((box) => box.id)) + 1, name: "", text: "" };
  const setGame = (/** @type {string} */ name) => actions.change({ variant: variantNamed(name) });
  const news = isBlank(boxes) ? t("odds.start") : verdict(odds, () => actions.change({}));
  return page(
    "odds",
    wayBack(state.away),
    el(
      "div",
      { class: "odds-heading" },
      el("h1", {}, t("odds.title")),
      field(t("form.game"), select(VARIANT_CHOICES, variant, setGame, { name: "variant" })),
    ),
    el(
      "div",
      { class: "question", steady: hands.length }, // A player more or less moves all below him.
      el(
        "div",
        { class: "entries" },
        el("div", { class: `players ${variant}` }, players),
        el("p", { role: "status", class: "fine" }, news),
        el("div", { class: "pairs dead-cards" }, others),
      ),
      picker(boxes, actions),
      el(
        "div",
        { class: "extras" },
        el(
          "div",
          { class: "row" },
          button(t("odds.unknown"), () => actions.pick(EMPTY)),
          button(t("odds.add"), () => setPlayers([...boxes, newBox], newBox.id), {
            disabled: hands.length === MOST_PLAYERS,
          }),
          button(t("odds.link"), actions.copy),
        ),
        answer && categories(answer, hands),
        rangeHelp(variant),
      ),
    ),
    toast(state.toast),
  );
}

/**
 * One box, as text and as a slot for each card.
 * @param {Box} box
 * @param {string} name
 * @param {State} state
 * @param {Actions} actions
 * @returns {Child}
 */
function entry(box, name, { aim, boxes }, actions) {
  const { id } = box;
  const slots = slotsOf(box)?.map((code, place) => {
    const isAimed = aim.id === id && aim.place === place;
    const isFilled = isCard(code) || (code === EMPTY && id === DEAD);
    const onclick = () =>
      isFilled ? actions.takeOut({ id, place }, code) : actions.aimAt({ id, place });
    const label = t(code ? "odds.slot" : "odds.empty_slot", { name, number: place + 1 });
    const marks = { class: isAimed && "aimed", "aria-current": isAimed && "true", seen: isAimed };
    const content = [el("span", { class: "unseen" }, label), code && card(code)];
    return el("button", { type: "button", onclick, ...marks }, content);
  });
  const input = textBox(box.text, (text) => actions.type(id, text), {
    ...PLAIN,
    class: aim.id === id && !slots && "aimed",
    onfocus: () => actions.aimAt(nextEmpty(boxes, { id, place: 0 })),
  });
  return [field(el("bdi", {}, name), input), el("div", { class: "slots", dir: "ltr" }, slots)];
}

/**
 * @param {Box[]} boxes
 * @param {Actions} actions
 */
function picker(boxes, { pick }) {
  const picks = CODES.map((code) =>
    button(card(code), () => pick(code), { "aria-pressed": String(Boolean(whereIs(boxes, code))) }),
  );
  return el("div", { class: "picker", dir: "ltr" }, picks);
}
