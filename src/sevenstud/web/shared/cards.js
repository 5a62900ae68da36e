/** Large-index, four-colour cards. */
/** @import {Markup} from "./patch.js" */

import { el } from "./patch.js";
import { say } from "./words.js";

export const RANKS = "AKQJT98765432";

/** @type {Record<string, string>} Outlines in a square of 24. */
const SUITS = {
  s: "M12 0C8 6 1 9 1 14.5a5 5 0 0 0 9.5 2.2C10.3 20 9.5 22 7.5 24h9c-2-2-2.8-4-3-7.3A5 5 0 0 0 23 14.5C23 9 16 6 12 0z",
  h: "M12 23.5C8 17.5 1 13 1 7.3A5.7 5.7 0 0 1 12 5.2a5.7 5.7 0 0 1 11 2.1c0 5.7-7 10.2-11 16.2z",
  d: "M12 0l10 12-10 12L2 12z",
  c: "M8.3 9.8a5.4 5.4 0 1 1 7.4 0 5.4 5.4 0 1 1-2.4 7.2c.2 3 1.2 5.2 3.2 7h-9c2-1.8 3-4 3.2-7a5.4 5.4 0 1 1-2.4-7.2z",
};

/** @param {string} code such as "Td", "Tx" for a ten of any suit, or "??" for one face down */
export function cardName([rank = "", suit = ""]) {
  if (rank === "?") return say("card.hidden");
  if (suit === "x") return say("card.any_suit", { rank: say(`rank.${rank}`) });
  return say("card.name", { rank: say(`rank.${rank}`), suit: say(`suit.${suit}`) });
}

/** @type {Map<string, Markup>} The patcher passes over markup that it has drawn already. */
const faces = new Map();

/** @param {string} code */
export function card(code) {
  const face = faces.get(code) ?? drawCard(code);
  faces.set(code, face);
  return face;
}

/** @param {string} code */
function drawCard(code) {
  const [rank = "", suit = ""] = code;
  const isUp = rank !== "?";
  const edge = el("rect", { class: "edge", x: 0.5, y: 0.5, width: 49, height: 69, rx: 5 });
  const squeeze = rank === "T" ? { textLength: 27, lengthAdjust: "spacingAndGlyphs" } : {};
  const face = isUp
    ? el(
        "g",
        { class: "index" },
        el("text", { x: 15.5, y: 31, ...squeeze }, rank.replace("T", "10")),
        SUITS[suit]
          ? el("path", { d: SUITS[suit], transform: "translate(3.5 39)" })
          : el("rect", { x: 7.5, y: 50, width: 16, height: 3, rx: 1.5 }),
      )
    : [
        el("rect", { class: "pattern", x: 3.5, y: 3.5, width: 43, height: 63, rx: 3.5 }),
        el("path", {
          class: "inlay",
          d: "M8 8h34v54H8zM25 17l11 18-11 18-11-18zM25 28l4 7-4 7-4-7z",
        }),
      ];
  const kind = isUp ? `suit-${suit}` : "back";
  const about = { key: code, role: "img", "aria-label": cardName(code), "data-card": code };
  return el("svg", { class: `card ${kind}`, viewBox: "0 0 50 70", ...about }, edge, face);
}

/** @param {string[]} codes */
export function cardRow(codes) {
  const slots = codes.map((code) => el("span", { class: "slot" }, card(code)));
  return el("span", { class: "cards", dir: "ltr" }, slots);
}
