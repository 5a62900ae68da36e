/** Fetching the open hand, its odds and its grades. */
/** @import {Screen} from "../shared/patch.js" */
/** @import {KeptHand} from "../shared/types.js" */
/** @import {Changes} from "./notes.js" */
/** @import {State, Stepping} from "./review.js" */

import { isUnanswered, latestOnly, Refusal } from "../shared/api.js";
import { el } from "../shared/patch.js";
import { t } from "../shared/words.js";
import { handAt, library } from "./asking.js";
import { notes } from "./notes.js";
import { placesOfMoves } from "./stepper.js";

/** @param {unknown} part */
const isMissing = (part) => !part || (part instanceof Error && isUnanswered(part));

/**
 * @param {Screen<State>} screen
 * @param {() => Promise<unknown>} reload
 */
export function opening(screen, reload) {
  const [handLine, coachLine] = [latestOnly(), latestOnly()];
  const his = notes(tellOfSave);
  /** @type {Set<string>} the hands whose last save failed */
  const failing = new Set();
  let wantedMove = Number.NaN;

  /** @param {Partial<Stepping>} changes */
  function step(changes) {
    const { stepping } = screen.state;
    if (stepping) screen.update({ stepping: { ...stepping, ...changes } });
  }

  /** @type {(id: string, player: string) => Promise<KeptHand | Error>} */
  async function fetchHand(id, player) {
    const kept = await handLine.ask(...library(handAt(id), { player }));
    const hasNoLibrary = kept instanceof Refusal && kept.code === "bad_token";
    if (hasNoLibrary) return new Refusal({ code: "no_such_hand" });
    return kept instanceof Error ? kept : { ...kept, ...his.unsavedOn(id) };
  }

  /** Ask for whatever it still lacks. */
  async function retry() {
    if (!screen.state.stepping) return;
    const { id, review, coaching } = screen.state.stepping;
    let { kept } = screen.state.stepping;
    if (isMissing(kept)) {
      step({ kept: null });
      const player = screen.state.asked.player ?? screen.state.library?.chosen?.player ?? "";
      kept = await fetchHand(id, player);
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

  /** @type {(id: string, error: Error | null) => void} */
  function tellOfSave(id, error) {
    const isHeld = his.unsavedOn(id);
    const failure =
      error && el("span", { class: "warning" }, error.message, isHeld && [" ", t("review.held")]);
    if (screen.state.stepping?.id === id) step({ saving: failure ?? t("app.saved") });
    else if (failure && isHeld) screen.update({ news: failure });
    const wasFailing = failing.delete(id);
    if (isHeld) failing.add(id);
    else if (wasFailing && !screen.state.stepping) {
      if (!failing.size) screen.update({ news: failure ?? t("app.saved") });
      reload(); // The list shows his notes.
    }
  }

  return {
    step,
    retry,
    /** @type {(id: string, move: number) => void} */
    show(id, move) {
      wantedMove = move;
      const nothingYet = { kept: null, review: null, coaching: null, saving: null };
      screen.update({ stepping: { id, ...nothingYet, at: 0, showAll: false } });
      his.settled().then(retry);
    },
    leave() {
      handLine.hangUp();
      coachLine.hangUp();
      screen.update({ stepping: null });
      return his.save();
    },
    /** @param {Changes} changes */
    annotate(changes) {
      const { stepping } = screen.state;
      if (!stepping?.kept || stepping.kept instanceof Error) return;
      his.change(stepping.id, changes);
      step({ kept: { ...stepping.kept, ...changes }, saving: null });
    },
  };
}
