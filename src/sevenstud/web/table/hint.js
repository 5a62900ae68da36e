/** The coach's advice on his turn. */
/** @import {Hint} from "../shared/types.js" */
/** @import {Part, State} from "./state.js" */

import { adviceDetails, basis, why } from "../shared/advice.js";
import { latestOnly, Refusal } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { failure } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { moveName } from "../shared/poker-terms.js";
import { t } from "../shared/words.js";
import { isAsked, screen, seatToken, table, update } from "./state.js";
import { mySeat } from "./view-facts.js";

const hintRequest = latestOnly();

async function askForHint() {
  const { hint } = screen.state;
  const isKnown = hint && !(hint instanceof Error);
  update({ dialog: "hint", hint: isKnown ? hint : null });
  if (isKnown) return;
  /** @type {Hint | Error} */
  const answer = await hintRequest.ask(`/tables/${table}/hint`, { token: seatToken() });
  const isStale = !(answer instanceof Error) && answer.turn !== screen.state.view?.turn;
  update({ hint: isStale ? new Refusal({ code: "stale_turn" }) : answer });
}

/**
 * Stop waiting for a hint, and return the changes that take it off the screen.
 * @type {(state: State) => Partial<State>}
 */
export function dropHint({ dialog }) {
  hintRequest.hangUp();
  return { hint: null, dialog: dialog === "hint" ? null : dialog };
}

/** @type {Part} */
export function hintButton(view, state) {
  const about = { class: "quiet", disabled: !isAsked(state) };
  return view.hints_allowed && mySeat(view) && button(t("hint.title"), askForHint, about);
}

/** @type {Part} */
export function hintText({ hand, settings }, { hint }) {
  if (hint instanceof Error) return failure(hint, askForHint);
  const move = hint?.advice.moves[hint.suggested];
  if (!hint || !move || !hand) return el("p", { role: "status" }, t("coach.working"));
  return [
    el("h3", {}, t("hint.suggestion", { move: moveName(move, settings) }), basis(hint.advice)),
    why(hint.advice, move, hand),
    adviceDetails(hint.advice, move, hand, settings),
  ];
}
