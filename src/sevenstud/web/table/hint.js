/** The coach's advice on his turn. */
/** @import {TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { adviceDetails, why } from "../shared/advice.js";
import { button } from "../shared/controls.js";
import { failure } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { moveName } from "../shared/terms.js";
import { t } from "../shared/words.js";
import { isAsked, mySeat } from "./state.js";

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function hintButton(view, state, { askForHint }) {
  const about = { class: "quiet", disabled: !isAsked(state) };
  return view.hints_allowed && mySeat(view) && button(t("hint.title"), askForHint, about);
}

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function hintText({ hand, settings }, { hint }, { askForHint }) {
  if (hint instanceof Error) return failure(hint, askForHint);
  const move = hint?.advice.moves[hint.suggested];
  if (!hint || !move || !hand) return el("p", { role: "status" }, t("coach.working"));
  return [
    el("h3", {}, t("hint.suggestion", { move: moveName(move, settings) })),
    why(hint.advice, move, hand),
    adviceDetails(hint.advice, move, hand, settings),
  ];
}
