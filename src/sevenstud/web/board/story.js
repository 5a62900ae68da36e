/** The hand's moves, the way through them, and its other lines. */
/** @import {Child} from "../shared/patch.js" */
/** @import {FollowedHand} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { button, classes, crossButton } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { moveName } from "../shared/poker-terms.js";
import { stepButtons } from "../shared/steps.js";
import { say, t } from "../shared/words.js";
import { removeLine } from "./editing.js";
import { nameAt, show, stepOf } from "./state.js";

/** @type {(followed: FollowedHand, state: State) => Child} */
export function story({ steps, stakes }, state) {
  const { number: at } = stepOf(state);
  const goTo = (/** @type {number} */ to) => show({ at: to < steps.length - 1 ? to : null });
  const moves = steps.map(({ made, street, to_act }, number) => {
    const isNewStreet = made && steps[number - 1]?.street !== street;
    const marks = {
      class: classes({ yours: to_act === state.game.you }),
      "aria-current": number === at && "step",
      staysInView: number === at,
    };
    const name = nameAt(state.game, to_act ?? 0);
    const words = made ? t("log.move", { name, move: moveName(made, stakes) }) : t("board.now");
    return [
      isNewStreet && el("span", { class: "street" }, t(`street.${street}`)),
      button(words, () => goTo(number), marks),
    ];
  });
  return (
    steps.length > 1 && [
      stepButtons(at, steps.length, goTo),
      el("div", { class: "told", role: "group", "aria-label": say("practice.story") }, moves),
    ]
  );
}

/** @param {State} state */
export function lineButtons({ lines, line }) {
  const buttons = lines.map((_, number) =>
    button(t("board.line", { number: number + 1 }), () => show({ line: number }), {
      "aria-pressed": String(number === line),
    }),
  );
  const remove = crossButton("board.remove_line", removeLine);
  return (
    lines.length > 1 && el("div", { class: "tabs lines", meaning: lines.length }, buttons, remove)
  );
}
