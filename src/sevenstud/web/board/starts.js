/** Starting hands: the board on third street, at a ready-made table. */
/** @import {Child} from "../shared/patch.js" */
/** @import {StartingTable} from "../shared/types.js" */
/** @import {State} from "./state.js" */
/** @typedef {NonNullable<State["starts"]>} Starts */

import { latestOnly } from "../shared/api.js";
import { LIMIT_CHOICES, limitOf } from "../shared/betting-limit.js";
import { RANKS } from "../shared/cards.js";
import { choicesOf, field, select } from "../shared/controls.js";
import { VARIANT_CHOICES } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { SERVER } from "../shared/server.js";
import { say, t, wordsIn } from "../shared/words.js";
import { newHand } from "./address.js";
import { cardsIn } from "./lines.js";
import { PLAYER_CHOICES } from "./setup.js";
import { show, update } from "./state.js";

/** @type {Starts} */
const USUAL = {
  variant: "high",
  no_limit: false,
  players: SERVER.limits.most_players,
  door: "K",
  situation: "first",
  out: "none",
};
/** @type {Record<keyof Starts, [string, [string, string][]]>} a label, and the choices */
const FIELDS = {
  variant: ["form.game", VARIANT_CHOICES],
  no_limit: ["form.limit", LIMIT_CHOICES.map(([, label], place) => [String(place > 0), label])],
  players: ["filter.players", PLAYER_CHOICES],
  door: ["starts.door", choicesOf([...RANKS], (rank) => rank.replace("T", "10"))],
  situation: ["starts.situation", choicesOf(SERVER.situations, wordsIn("situation"))],
  out: ["starts.out", choicesOf(SERVER.cards_out, wordsIn("out"))],
};
const tableRequest = latestOnly();

/** @type {(starts: Starts, name: string, text: string | null) => Starts} */
function withChoice(starts, name, text) {
  const [, choices = []] = Reflect.get(FIELDS, name) ?? [];
  if (!choices.some((/** @type {string[]} */ [value]) => value === text)) return starts;
  const isText = typeof Reflect.get(USUAL, name) === "string";
  return { ...starts, [name]: isText ? text : JSON.parse(text ?? "") };
}

/** @param {URLSearchParams} query */
export function startsIn(query) {
  // A king is where a high game's chart is of most use. In the others that is a low card.
  const door = (query.get("variant") ?? "high") === "high" ? USUAL.door : "5";
  return [...query].reduce((all, [name, text]) => withChoice(all, name, text), { ...USUAL, door });
}

/** @param {Starts} starts */
export async function showStarts(starts) {
  update({ starts });
  /** @type {StartingTable | Error} */
  const table = await tableRequest.ask("/board/starts", { body: starts });
  if (table instanceof Error) return update({ fault: table });
  const hand = newHand(table.cards.length);
  const players = table.stacks.map((stack) => ({ name: "", stack }));
  const { variant } = starts;
  const game = { ...hand.game, variant, limit: limitOf(starts).name, players, you: table.you };
  const cards = [...table.cards, ""].map((text) => cardsIn(text) ?? []);
  show({ ...hand, game, lines: [{ cards, moves: table.moves, first: null }], starts });
}

/** @param {Starts} starts */
export function startsBar(starts) {
  const fields = Object.entries(FIELDS).map(([name, [label, choices]]) => {
    const choose = (/** @type {string} */ text) => showStarts(withChoice(starts, name, text));
    return field(t(label), select(choices, String(Reflect.get(starts, name)), choose, { name }));
  });
  return el(
    "div",
    { class: "starts-bar", role: "group", "aria-label": say("starts.title") },
    fields,
  );
}
