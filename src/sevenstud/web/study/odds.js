/** The odds calculator. Its address always holds the question, so that it can be shared. */
/** @import {Away} from "../shared/away.js" */
/** @import {Screen} from "../shared/patch.js" */
/** @import {Odds} from "../shared/types.js" */
/** @import {Aim, Box, Question} from "./odds-question.js" */
/**
 * @typedef {object} Rest
 * @property {Aim} aim
 * @property {Odds | Error | null} odds null while there is no answer to the question as it stands
 * @property {string | null} toast
 * @property {Away} away
 * @typedef {Question & Rest} State
 *
 * @typedef {object} Actions
 * @property {(changes: Partial<State>, delay?: number) => void} change the question, and ask it
 * @property {(id: number, text: string) => void} type
 * @property {(aim: Aim) => void} aimAt
 * @property {(code: string) => void} pick
 * @property {(aim: Aim, code: string) => void} takeOut
 * @property {() => void} copy
 */

import { latestOnly } from "../shared/api.js";
import { stillWatching, watchTable } from "../shared/away.js";
import { copyLink, toaster } from "../shared/dialogs.js";
import { createScreen } from "../shared/patch.js";
import { oddsPage } from "./odds-form.js";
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

export function showOdds() {
  const question = questionIn(new URLSearchParams(location.search));
  const aim = nextEmpty(question.boxes, { id: COMMON + 1, place: 0 });
  /** @type {State} */
  const initial = { ...question, aim, odds: null, toast: null, away: null };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, (state) => oddsPage(state, actions));
  const [tell, line] = [toaster(screen.update), latestOnly()];
  let timer = 0;

  /** @type {Actions["change"]} */
  function change(changes, delay = 0) {
    line.hangUp();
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
    screen.update({ odds: await line.ask("/odds", { body }) });
  }

  /** @type {(id: number, edit: (box: Box) => string) => Box[]} */
  const edited = (id, edit) =>
    screen.state.boxes.map((box) => (box.id === id ? { ...box, text: edit(box) } : box));

  /** @type {Actions} */
  const actions = {
    change,
    aimAt: (aim) => screen.update({ aim }),
    type(id, text) {
      const boxes = edited(id, () => text);
      change({ boxes, aim: nextEmpty(boxes, { id, place: 0 }) }, TYPING);
    },
    pick(code) {
      const held = isCard(code) && whereIs(screen.state.boxes, code);
      if (held) return actions.takeOut(held, code);
      const { id, place } = screen.state.aim;
      const boxes = edited(id, (box) => withCard(box, place, code));
      change({ boxes, aim: nextEmpty(boxes, { id, place: place + 1 }) }, TAPPING);
    },
    takeOut(aim, code) {
      const boxes = edited(aim.id, (box) => withoutCard(box, aim.place, code));
      change({ boxes, aim: nextEmpty(boxes, aim) }, TAPPING);
    },
    // The table's address lets anyone watch it, so it stays out of a link that is passed on.
    copy: () => copyLink(`${location.origin}/odds?${queryOf(screen.state)}`).then(tell),
  };

  change({});
  watchTable(screen.update);
}
