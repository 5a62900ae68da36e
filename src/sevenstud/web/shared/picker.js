/** The whole deck, to pick a card from. */

import { arrowGroup } from "./arrows.js";
import { card, RANKS } from "./cards.js";
import { button } from "./controls.js";
import { el } from "./patch.js";
import { say } from "./words.js";

/**
 * @param {(code: string) => boolean} isTaken
 * @param {(code: string) => void} pick
 * @param {string} suits with `x` for a row that has none
 */
export function picker(isTaken, pick, suits = "shdc") {
  const codes = [...suits].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const picks = codes.map((code, place) =>
    button(card(code), () => pick(code), {
      "aria-pressed": String(isTaken(code)),
      tabindex: place ? -1 : 0,
    }),
  );
  return el("div", { class: "picker", dir: "ltr", ...arrowGroup(say("card.deck")) }, picks);
}
