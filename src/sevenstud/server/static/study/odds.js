/** The odds calculator. Its address always holds the question, so that it can be shared. */
/** @import {Screen} from "../shared/patch.js" */
/** @import {Odds} from "../shared/types.js" */
/**
 * @typedef {{id: number, text: string}} Box
 * @typedef {Odds["variant"]} Variant
 * @typedef {object} State
 * @property {Variant} variant
 * @property {Box[]} boxes the dead cards, the common card, and then each player's hand
 * @property {number} aimed the id of the box that the picker types into
 * @property {Odds | Error | null} odds null while there is no answer to the question as it stands
 * @property {string | null} toast
 */

import { ask } from "../shared/api.js";
import { card } from "../shared/cards.js";
import { button, field, select, textBox } from "../shared/controls.js";
import { copyLink, toast, toaster } from "../shared/dialogs.js";
import { page } from "../shared/frame.js";
import { VARIANTS } from "../shared/games.js";
import { createScreen, el } from "../shared/patch.js";
import { say, t } from "../shared/words.js";
import { categories, shareOf, verdict } from "./odds-answer.js";
import { rangeHelp } from "./odds-ranges.js";

const MOST_PLAYERS = 8;
const [DEAD, COMMON] = [0, 1];
const CODES = [..."shdc"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));
const PLAIN = { dir: "ltr", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/** @param {string | null} name */
const variantNamed = (name) => VARIANTS.find((each) => each === name?.toLowerCase()) ?? "high";
/** @param {Box[]} boxes */
const handsIn = (boxes) => boxes.slice(2);
/** @param {Box[]} boxes */
const isEmpty = (boxes) => handsIn(boxes).every((box) => !box.text.trim());
/** @param {Box[]} boxes */
const firstEmpty = (boxes) => handsIn(boxes).find((box) => !box.text)?.id ?? DEAD;

export function showOdds() {
  const query = new URLSearchParams(location.search);
  const given = query.getAll("hand").slice(0, MOST_PLAYERS);
  const hands = [...given, "", ""].slice(0, Math.max(2, given.length));
  const texts = [query.get("dead") ?? "", query.get("common") ?? "", ...hands];
  const boxes = texts.map((text, id) => ({ id, text }));
  const variant = variantNamed(query.get("variant"));
  /** @type {State} */
  const initial = { variant, boxes, aimed: firstEmpty(boxes), odds: null, toast: null };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, draw);
  const tell = toaster(screen.update);
  let timer = 0;

  /**
   * @param {Box[]} boxes
   * @param {number} delay ms in which he may go on typing
   */
  function change(boxes, delay, aimed = screen.state.aimed) {
    screen.update({ boxes, aimed, odds: null });
    const { variant } = screen.state;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      history.replaceState(null, "", linkTo(boxes, variant));
      const odds = await calculate(boxes, variant);
      if (screen.state.boxes === boxes && screen.state.variant === variant) screen.update({ odds });
    }, delay);
  }
  /** @type {(id: number, edit: (text: string) => string, delay: number) => void} */
  const write = (id, edit, delay) =>
    change(
      screen.state.boxes.map((box) => (box.id === id ? { id, text: edit(box.text) } : box)),
      delay,
    );
  const setPlayers = (/** @type {Box[]} */ boxes) => change(boxes, 0, firstEmpty(boxes));
  /** @param {string} name */
  function setGame(name) {
    screen.update({ variant: variantNamed(name), odds: null });
    change(screen.state.boxes, 0);
  }

  /** @param {State} state */
  function draw({ variant, boxes, aimed, odds, toast: news }) {
    const hands = handsIn(boxes);
    const answer = odds instanceof Error ? null : odds;
    const input = (/** @type {number} */ id) =>
      textBox(
        boxes.find((box) => box.id === id)?.text ?? "",
        (text) => write(id, () => text, 400),
        {
          ...PLAIN,
          class: id === aimed && "aimed",
          onfocus: () => screen.update({ aimed: id }),
        },
      );
    const players = hands.map(({ id }, index) =>
      el(
        "div",
        { key: id, class: "player" },
        field(t("odds.player", { number: index + 1 }), input(id)),
        button("✕", () => setPlayers(boxes.filter((box) => box.id !== id)), {
          class: "icon",
          "aria-label": say("host.remove"),
          disabled: hands.length < 3,
        }),
        el("div", { class: "share" }, answer && shareOf(answer, index)),
      ),
    );
    const type = (/** @type {string} */ code) =>
      write(aimed, (text) => `${text} ${code}`.trim(), 250);
    const picks = CODES.map((code) => {
      const holder = boxes.find((box) => box.text.includes(code));
      const without = (/** @type {string} */ text) =>
        text.replace(new RegExp(`${code} ?`), "").trim();
      const pick = () => (holder ? write(holder.id, without, 250) : type(code));
      return button(card(code), pick, { "aria-pressed": String(Boolean(holder)) });
    });
    const newBox = { id: Math.max(...boxes.map((box) => box.id)) + 1, text: "" };
    /** @type {[string, string][]} */
    const games = VARIANTS.map((name) => [name, say(`variant.${name}`)]);
    const steady = hands.length; // A player more or less moves everything below him.
    return page(
      "odds",
      el(
        "div",
        { class: "odds-heading" },
        el("h1", {}, t("odds.title")),
        field(t("form.game"), select(games, variant, setGame, { name: "variant" })),
      ),
      el(
        "div",
        { steady },
        el("div", { class: `players ${variant}` }, players),
        el(
          "p",
          { role: "status", class: "fine" },
          isEmpty(boxes) ? t("odds.start") : verdict(odds),
        ),
        el(
          "div",
          { class: "pairs dead-cards" },
          field(t("felt.dead"), input(DEAD)),
          field(t("felt.common"), input(COMMON)),
        ),
      ),
      el(
        "div",
        { steady },
        el("div", { class: "picker", dir: "ltr" }, picks),
        el(
          "div",
          { class: "row" },
          button(t("odds.unknown"), () => type("??")),
          button(t("odds.add"), () => setPlayers([...boxes, newBox]), {
            disabled: hands.length === MOST_PLAYERS,
          }),
          button(t("odds.link"), () => copyLink(linkTo(boxes, variant)).then(tell)),
        ),
        answer && categories(answer),
        rangeHelp(variant),
      ),
      toast(news),
    );
  }

  change(boxes, 0);
}

/**
 * @param {Box[]} boxes
 * @param {Variant} variant
 */
function linkTo(boxes, variant) {
  const query = new URLSearchParams(handsIn(boxes).map((box) => ["hand", box.text]));
  if (boxes[DEAD]?.text) query.set("dead", boxes[DEAD].text);
  if (boxes[COMMON]?.text) query.set("common", boxes[COMMON].text);
  if (variant !== "high") query.set("variant", variant);
  return `${location.origin}/odds?${query}`;
}

/**
 * @param {Box[]} boxes
 * @param {Variant} variant
 * @returns {Promise<State["odds"]>}
 */
async function calculate(boxes, variant) {
  if (isEmpty(boxes)) return null;
  const hands = handsIn(boxes).map((box) => box.text.trim() || "*");
  const body = { hands, variant, dead: boxes[DEAD]?.text, common: boxes[COMMON]?.text };
  return ask("/odds", { body, patience: 120000 }).catch((error) => error);
}
