/** Having the coach judge hands: the open one at once, and the rest in the background. */
/** @import {Screen} from "../shared/patch.js" */
/** @import {Coaching, Decision, ListedHand, RatedMove} from "../shared/types.js" */
/** @import {State} from "./review.js" */

import { isUnanswered, latestOnly } from "../shared/api.js";
import { selection } from "./selection.js";

/** @type {(hand: ListedHand, seat: number) => string} */
const keyOf = (hand, seat) => `${hand.id} ${hand.status} ${seat}`;

/** @type {(state: State, hand: ListedHand, seat: number) => Coaching | Error | undefined} */
export const coachingOf = (state, hand, seat) => state.judged.get(keyOf(hand, seat));

/** @param {Decision} decision */
export const madeIn = ({ advice, made }) => /** @type {RatedMove} */ (advice.moves[made]);

/** @param {Screen<State>} screen */
export function judging(screen) {
  const [foreground, background] = [latestOnly(), latestOnly()];

  /**
   * @param {ListedHand} hand
   * @param {number} seat
   * @param {boolean} inBackground
   * @returns {Promise<Error | null>} what stopped it, if it is worth trying again
   */
  async function judge(hand, seat, inBackground) {
    if (coachingOf(screen.state, hand, seat)) return null;
    const path = `/coaching?seat=${seat}&background=${inBackground}`;
    const line = inBackground ? background : foreground;
    /** @type {Coaching | Error} */
    const answer = await line.ask(path, { body: new Blob([hand.phh]) });
    if (answer instanceof Error && isUnanswered(answer)) return answer;
    screen.update({ judged: new Map(screen.state.judged).set(keyOf(hand, seat), answer) });
    return null;
  }

  /** Judge the hands on show, unless he has said to stop. Call it again whenever they change. */
  async function goOn() {
    background.hangUp();
    while (!screen.state.halt) {
      const { hands, seatIn } = selection(screen.state);
      const next = hands.find((hand) => !coachingOf(screen.state, hand, seatIn(hand)));
      if (!next) return;
      const halt = await judge(next, seatIn(next), true);
      if (halt) screen.update({ halt });
    }
  }

  return {
    goOn,
    now: (/** @type {ListedHand} */ hand, /** @type {number} */ seat) => judge(hand, seat, false),
    leave: foreground.hangUp,
  };
}
