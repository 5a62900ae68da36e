/** The hand that is open in Review: going to it and back, and fetching its odds and its grades. */
/** @import {KeptHand, Moment} from "../shared/types.js" */
/** @import {Changes} from "./notes.js" */
/** @import {Stepping} from "./review-state.js" */

import { hasCode, latestOnly, mayPass, Refusal } from "../shared/api.js";
import { el } from "../shared/patch.js";
import { t } from "../shared/words.js";
import { reload } from "./library-loading.js";
import { addressOf, handAt, libraryRequest, queryInAddress } from "./library-query.js";
import { changeNote, onNoteSaved, saveNotes, unsavedOn } from "./notes.js";
import { screen, update } from "./review-state.js";

const [handRequest, coachRequest] = [latestOnly(), latestOnly()];
/** @type {Set<string>} the hands whose last save failed */
const failing = new Set();
/** Where the address says to open: at a step, or before the move of some number. */
let wanted = { step: 0, move: Number.NaN };
let listScroll = 0;

/**
 * Where each of the hand's moves is among its moments.
 * @param {Moment[]} moments
 */
export const placesOfMoves = (moments) => moments.flatMap(({ move }, place) => (move ? place : []));

/** @type {(id: string, move?: number | null) => void} */
export function openHand(id, move) {
  const address = addressOf({ ...screen.state.query, id, move: String(move ?? "") });
  if (!screen.state.stepping) history.pushState({ isAboveTheList: true }, "", address);
  followAddress();
}

export function closeHand() {
  if (history.state?.isAboveTheList) return history.back();
  history.replaceState(null, "", addressOf(screen.state.query));
  followAddress();
}

/** Show what the address says: a hand, or the list where he left it. */
export function followAddress() {
  const search = new URLSearchParams(location.search);
  const id = search.get("id");
  if (!screen.state.stepping) listScroll = scrollY;
  handRequest.hangUp();
  coachRequest.hangUp();
  wanted = { step: Number(search.get("step")), move: Number(search.get("move") ?? Number.NaN) };
  const nothingYet = { kept: null, review: null, coaching: null, saving: null };
  const stepping = id ? { id, ...nothingYet, at: 0, showAll: false } : null;
  update({ query: queryInAddress(), stepping, question: null, joining: null, jumps: 0 });
  scrollTo(0, id ? 0 : listScroll);
  const saved = saveNotes();
  if (id) saved.then(fetchWhatIsMissing);
  if (!id || !screen.state.library) saved.then(reload);
}

/** @param {Partial<Stepping>} changes */
export function updateHand(changes) {
  const { stepping } = screen.state;
  if (stepping) update({ stepping: { ...stepping, ...changes } });
}

/** @param {number} at */
export function stepTo(at) {
  const { query, stepping } = screen.state;
  const address = addressOf({ ...query, id: stepping?.id ?? "", step: String(at + 1) });
  history.replaceState(history.state, "", address);
  updateHand({ at });
}

/** @param {unknown} part */
const isMissing = (part) => !part || (part instanceof Error && mayPass(part));

export async function fetchWhatIsMissing() {
  if (!screen.state.stepping) return;
  const { id, review, coaching } = screen.state.stepping;
  let { kept } = screen.state.stepping;
  if (isMissing(kept)) {
    updateHand({ kept: null });
    kept = await fetchHand(id);
    updateHand({ kept });
  }
  if (!kept || kept instanceof Error) return;
  if (isMissing(coaching)) {
    updateHand({ coaching: null });
    const asking = libraryRequest(`${handAt(id)}/coaching`, { seat: String(kept.seat) }, {});
    coachRequest.ask(...asking).then((coaching) => updateHand({ coaching }));
  }
  if (!isMissing(review)) return;
  updateHand({ review: null });
  const answer = await handRequest.ask("/reviews", { body: new Blob([kept.hand.phh]) });
  const places = answer instanceof Error ? [] : placesOfMoves(answer.moments);
  const step = answer.moments?.[wanted.step - 1] ? wanted.step - 1 : 0;
  updateHand({ review: answer, at: places[wanted.move] ?? step });
}

/** @type {(id: string) => Promise<KeptHand | Error>} */
async function fetchHand(id) {
  const { query, library } = screen.state;
  const player = query.player ?? library?.chosen?.player ?? "";
  const kept = await handRequest.ask(...libraryRequest(handAt(id), { player }));
  const hasNoLibrary = hasCode(kept, "bad_token");
  if (hasNoLibrary) return new Refusal({ code: "no_such_hand" });
  return kept instanceof Error ? kept : { ...kept, ...unsavedOn(id) };
}

/** @param {Changes} changes */
export function annotate(changes) {
  const { stepping } = screen.state;
  if (!stepping?.kept || stepping.kept instanceof Error) return;
  changeNote(stepping.id, changes);
  updateHand({ kept: { ...stepping.kept, ...changes }, saving: null });
}

onNoteSaved((id, error) => {
  const isHeld = unsavedOn(id);
  const failure =
    error && el("span", { class: "warning" }, error.message, isHeld && [" ", t("review.held")]);
  if (screen.state.stepping?.id === id) updateHand({ saving: failure ?? t("app.saved") });
  else if (failure && isHeld) update({ news: failure });
  const wasFailing = failing.delete(id);
  if (isHeld) failing.add(id);
  else if (wasFailing && !screen.state.stepping) {
    if (!failing.size) update({ news: failure ?? t("app.saved") });
    reload(); // The list shows his notes.
  }
});
