/** Having the coach judge the listed hands in the background. The library keeps his grades. */
/** @import {Screen} from "../shared/patch.js" */
/** @import {Decision, RatedMove} from "../shared/types.js" */
/** @import {State} from "./review.js" */

import { isUnanswered, latestOnly, Refusal } from "../shared/api.js";
import { handAt, library } from "./asking.js";

const WORK_TO_A_LOAD = 5; // So a large library's report is not redrawn at the coach's expense.

/** @param {Decision} decision */
export const madeIn = ({ advice, made }) => /** @type {RatedMove} */ (advice.moves[made]);

/**
 * @param {Screen<State>} screen
 * @param {() => Promise<void>} load brings the report up to date
 */
export function judging(screen, load) {
  const line = latestOnly();
  let [round, loadTook] = [0, 0];

  function stop() {
    round++;
    line.hangUp();
  }

  /** Go on until he says to stop. Call it again whenever the hands on show change. */
  async function goOn() {
    stop();
    const own = round;
    while (own === round && !screen.state.halt && !screen.state.trouble) {
      const { library: shown, failed } = screen.state;
      const waiting = shown?.chosen?.report.next.filter(({ id }) => !failed.includes(id)) ?? [];
      if (!waiting.length) return;
      const until = performance.now() + WORK_TO_A_LOAD * loadTook;
      for (const { id, seat } of waiting) {
        const asked = { seat: String(seat), background: "true" };
        const answer = await line.ask(...library(`${handAt(id)}/coaching`, asked, {}));
        if (answer instanceof Error && isUnanswered(answer)) return screen.update({ halt: answer });
        // The library keeps any other refusal, and does not offer that hand again.
        if (answer instanceof Refusal) screen.update({ failed: [...screen.state.failed, id] });
        if (performance.now() >= until) break;
      }
      const began = performance.now();
      await load();
      loadTook = performance.now() - began;
    }
  }

  return { goOn, stop };
}
