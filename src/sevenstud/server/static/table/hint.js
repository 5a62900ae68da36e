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
export function hint({ hand, settings }, { hint: advice }, { askForHint }) {
  if (advice instanceof Error) return failure(advice, askForHint);
  if (!advice || !hand) return el("p", { role: "status" }, t("coach.working"));
  const usual = advice.moves.reduce((one, other) => (other.chance > one.chance ? other : one));
  return [
    el("h3", {}, t("hint.favourite", { move: moveName(usual, settings) })),
    why(advice, usual, hand),
    adviceDetails(advice, usual, hand, settings),
  ];
}
