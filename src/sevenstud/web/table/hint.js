/** The coach's advice on his turn. */
/** @import {Hint} from "../shared/types.js" */
/** @import {Part, State} from "./state.js" */

import { adviceDetails, basis, why } from "../shared/advice.js";
import { latestOnly, Refusal } from "../shared/api.js";
import { button, crossButton } from "../shared/controls.js";
import { failure } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { moveName } from "../shared/poker-terms.js";
import { say, t } from "../shared/words.js";
import { isAsked, screen, seatToken, table, update } from "./state.js";
import { mySeat } from "./view-facts.js";

const hintRequest = latestOnly();

async function askForHint() {
  const { hint } = screen.state;
  const isKnown = hint && !(hint instanceof Error);
  update({ hintOpen: true, hint: isKnown ? hint : null });
  if (isKnown) return;
  /** @type {Hint | Error} */
  const answer = await hintRequest.ask(`/tables/${table}/hint`, { token: seatToken() });
  const isStale = !(answer instanceof Error) && answer.turn !== screen.state.view?.turn;
  update({ hint: isStale ? new Refusal({ code: "stale_turn" }) : answer });
}

const closeHint = () => update({ hintOpen: false });

/**
 * Stop waiting for a hint, and return the changes that take it off the screen.
 * @returns {Partial<State>}
 */
export function dropHint() {
  hintRequest.hangUp();
  return { hint: null, hintOpen: false };
}

/** @type {Part} */
export function hintButton(view, state) {
  const about = {
    class: "quiet",
    disabled: !isAsked(state),
    "aria-expanded": String(state.hintOpen),
  };
  return view.hints_allowed && mySeat(view) && button(t("hint.title"), askForHint, about);
}

/**
 * It lies between his cards and his buttons, and the table makes room for it.
 * @type {Part}
 */
export function hintPanel(view, state) {
  if (!state.hintOpen) return null;
  return el(
    "section",
    { class: "hint", tabindex: 0, "aria-label": say("hint.title"), "aria-live": "polite" },
    crossButton("app.close", closeHint),
    hintText(view, state),
  );
}

/** @type {Part} */
function hintText({ hand, settings }, { hint }) {
  if (hint instanceof Error) return failure(hint, askForHint);
  const move = hint?.advice.moves[hint.suggested];
  if (!hint || !move || !hand) return el("p", {}, t("coach.working"));
  return [
    el("h2", {}, t("hint.suggestion", { move: moveName(move, settings) }), basis(hint.advice)),
    why(hint.advice, move, hand),
    el(
      "details",
      {},
      el("summary", {}, t("hint.figures")),
      adviceDetails(hint.advice, move, hand, settings),
    ),
  ];
}
