/** The odds screen's state. Its address always holds the question, so that it can be shared. */
/** @import {Odds} from "../shared/types.js" */
/** @import {Aim, Box} from "./odds-question.js" */
/** @typedef {typeof screen.state} State */

import { latestOnly } from "../shared/api.js";
import { stillWatching } from "../shared/back-to-table.js";
import { Screen } from "../shared/screen.js";
import {
  COMMON,
  DEAD,
  handsIn,
  isBlank,
  isCard,
  nextEmpty,
  queryOf,
  questionIn,
  whereIs,
  withCard,
  withoutCard,
} from "./odds-question.js";

const [TYPING, TAPPING] = [400, 250]; // ms in which he may go on, before the server is asked
const first = questionIn(new URLSearchParams(location.search));

export const screen = new Screen({
  ...first,
  aim: nextEmpty(first.boxes, { id: COMMON + 1, place: 0 }),
  /** It is null while there is no answer to the question as it stands. */
  odds: /** @type {Odds | Error | null} */ (null),
});
const oddsRequest = latestOnly();
let timer = 0;

/** @param {Partial<State>} changes */
export function changeQuestion(changes, delay = 0) {
  oddsRequest.hangUp();
  screen.update({ ...changes, odds: null });
  history.replaceState(null, "", stillWatching("/odds", queryOf(screen.state)));
  clearTimeout(timer);
  timer = setTimeout(calculate, delay);
}

async function calculate() {
  const { boxes, variant } = screen.state;
  if (isBlank(boxes)) return;
  const hands = handsIn(boxes).map((box) => box.text.trim() || "*");
  const body = { hands, variant, dead: boxes[DEAD]?.text, common: boxes[COMMON]?.text };
  screen.update({ odds: await oddsRequest.ask("/odds", { body }) });
}

/** @type {(from: Aim, edit: (box: Box) => string, delay: number) => void} */
function editBox(from, edit, delay) {
  const boxes = screen.state.boxes.map((box) =>
    box.id === from.id ? { ...box, text: edit(box) } : box,
  );
  changeQuestion({ boxes, aim: nextEmpty(boxes, from) }, delay);
}

/** @type {(id: number, text: string) => void} */
export const typeIn = (id, text) => editBox({ id, place: 0 }, () => text, TYPING);

/** @type {(aim: Aim, code: string) => void} */
export const takeOut = (aim, code) =>
  editBox(aim, (box) => withoutCard(box, aim.place, code), TAPPING);

/** @param {string} code */
export function pick(code) {
  const held = isCard(code) && whereIs(screen.state.boxes, code);
  if (held) return takeOut(held, code);
  const { id, place } = screen.state.aim;
  editBox({ id, place: place + 1 }, (box) => withCard(box, place, code), TAPPING);
}

/** @type {(boxes: Box[], id?: number) => void} */
export const setPlayers = (boxes, id = COMMON + 1) =>
  changeQuestion({ boxes, aim: nextEmpty(boxes, { id, place: 0 }) });

/** The table's address lets anyone watch it, so it stays out of a link that is passed on. */
export const copyQuestion = () =>
  screen.copyAndTell(`${location.origin}/odds?${queryOf(screen.state)}`);
