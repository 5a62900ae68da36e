/** Fetching the open hand, and keeping his note on it. */
/** @import {Screen} from "../shared/patch.js" */
/** @import {KeptHand} from "../shared/types.js" */
/** @import {State, Stepping} from "./review.js" */

import { ask, insist, isUnanswered, latestOnly } from "../shared/api.js";
import { el } from "../shared/patch.js";
import { t } from "../shared/words.js";
import { handAt, library } from "./asking.js";
import { placesOfMoves } from "./stepper.js";

const TYPING_PAUSE = 700; // ms

/** @param {unknown} part */
const isMissing = (part) => !part || (part instanceof Error && isUnanswered(part));

/** @param {Screen<State>} screen */
export function opening(screen) {
  const [handLine, coachLine] = [latestOnly(), latestOnly()];
  let [wantedMove, timer] = [Number.NaN, 0];
  /** @type {{id: string, marked: boolean, note: string} | null} */
  let unsaved = null;
  /** @type {Promise<unknown>} */
  let saves = Promise.resolve();

  /** @param {Partial<Stepping>} changes */
  function step(changes) {
    const { stepping } = screen.state;
    if (stepping) screen.update({ stepping: { ...stepping, ...changes } });
  }

  /** Ask for whatever it still lacks. */
  async function retry() {
    if (!screen.state.stepping) return;
    const { id, review, coaching } = screen.state.stepping;
    let { kept } = screen.state.stepping;
    if (isMissing(kept)) {
      step({ kept: null });
      const player = screen.state.asked.player ?? screen.state.library?.chosen?.player ?? "";
      kept = await handLine.ask(...library(handAt(id), { player }));
      step({ kept });
    }
    if (!kept || kept instanceof Error) return;
    if (isMissing(coaching)) {
      step({ coaching: null });
      const asking = library(`${handAt(id)}/coaching`, { seat: String(kept.seat) }, {});
      coachLine.ask(...asking).then((coaching) => step({ coaching }));
    }
    if (!isMissing(review)) return;
    step({ review: null });
    const answer = await handLine.ask("/reviews", { body: new Blob([kept.hand.phh]) });
    const places = answer instanceof Error ? [] : placesOfMoves(answer.moments);
    step({ review: answer, at: places[wantedMove] ?? 0 });
  }

  /** One save follows another, so an early draft cannot arrive last. */
  function save() {
    clearTimeout(timer);
    saves = saves.then(async () => {
      if (!unsaved) return;
      const sent = unsaved;
      const { id, ...body } = sent;
      const error = await insist(...library(handAt(id), {}, body)).then(
        () => null,
        (/** @type {Error} */ error) => error,
      );
      if (!error && unsaved === sent) unsaved = null;
      const failure = error && el("span", { class: "warning" }, error.message);
      if (screen.state.stepping?.id === id)
        step({ saving: failure || (!unsaved && t("app.saved")) });
      else if (error) screen.update({ news: failure });
    });
    return saves;
  }

  // A page that is closing cannot wait for an answer.
  addEventListener("pagehide", () => {
    if (!unsaved) return;
    const { id, ...body } = unsaved;
    const [path, details] = library(handAt(id), {}, body);
    ask(path, { ...details, keepalive: true }).catch(() => {});
  });

  return {
    step,
    retry,
    /** @type {(id: string, move: number) => void} */
    show(id, move) {
      wantedMove = move;
      const nothingYet = { kept: null, review: null, coaching: null, saving: null };
      screen.update({ stepping: { id, ...nothingYet, at: 0, showAll: false } });
      saves.then(retry);
    },
    leave() {
      handLine.hangUp();
      coachLine.hangUp();
      screen.update({ stepping: null });
      return save();
    },
    /** @param {Partial<Pick<KeptHand, "marked" | "note">>} changes */
    annotate(changes) {
      const { stepping } = screen.state;
      if (!stepping?.kept || stepping.kept instanceof Error) return;
      const kept = { ...stepping.kept, ...changes };
      unsaved = { id: stepping.id, marked: kept.marked, note: kept.note };
      step({ kept, saving: null });
      clearTimeout(timer);
      timer = setTimeout(save, "note" in changes ? TYPING_PAUSE : 0);
    },
  };
}
