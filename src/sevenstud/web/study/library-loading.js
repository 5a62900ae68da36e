/** Loading the library, and having the coach judge its listed hands in the background. */
/** @import {Library} from "../shared/types.js" */
/** @import {Query} from "./library-query.js" */

import { hasCode, isUnanswered, latestOnly, Refusal } from "../shared/api.js";
import { profileToken } from "../shared/profile.js";
import { addressOf, handAt, libraryRequest, queryInAddress } from "./library-query.js";
import { screen, update } from "./review-state.js";

const WORK_TO_A_LOAD = 5; // So a large library's report is not redrawn at the coach's expense.
/** @type {Library} */
const NO_LIBRARY = {
  is_owners: false,
  updating: null,
  may_lack_hands: false,
  count: 0,
  problem_count: 0,
  problems: [],
  chosen: null,
};

const [listRequest, coachRequest] = [latestOnly(), latestOnly()];
let round = 0; // of judging. Each new one ends the one before.
let loadTook = 0; // ms

/**
 * @param {Query} changes
 * @param {boolean} isAPage that Back should lead away from
 */
export function choose(changes, isAPage = false) {
  const address = addressOf({ ...screen.state.query, listed: "", ...changes });
  history[isAPage ? "pushState" : "replaceState"](null, "", address);
  if (isAPage) scrollTo(0, 0);
  update({ query: queryInAddress(), isLoading: true, jumps: 0 });
  reload();
}

export async function reload() {
  stopJudging();
  await load();
  judgeListedHands();
}

async function load() {
  const ask = () => listRequest.ask(...libraryRequest("", screen.state.query));
  let answer = profileToken() ? await ask() : NO_LIBRARY;
  // Each request takes the work a little further.
  for (; answer.updating; answer = await ask()) update({ library: answer, trouble: null });
  if (answer.may_lack_hands) update({ mayLackHands: true });
  if (hasCode(answer, "bad_token")) answer = NO_LIBRARY;
  if (answer instanceof Error) update({ trouble: answer, isLoading: false });
  else update({ library: answer, trouble: null, isLoading: false });
}

/** @param {boolean} halt */
export function haltJudging(halt) {
  update({ halt });
  judgeListedHands();
}

function stopJudging() {
  coachRequest.hangUp();
  return ++round;
}

/** The library keeps the grades. */
async function judgeListedHands() {
  const own = stopJudging();
  while (own === round && !screen.state.halt && !screen.state.trouble) {
    const { library, failed } = screen.state;
    const waiting = library?.chosen?.report.next.filter(({ id }) => !failed.includes(id)) ?? [];
    if (!waiting.length) return;
    const until = performance.now() + WORK_TO_A_LOAD * loadTook;
    for (const { id, seat } of waiting) {
      const query = { seat: String(seat), background: "true" };
      const answer = await coachRequest.ask(...libraryRequest(`${handAt(id)}/coaching`, query, {}));
      if (answer instanceof Error && isUnanswered(answer)) return update({ halt: answer });
      // The library keeps a refusal that will last, and does not offer that hand again.
      // One that looks like a hand in play is offered at his next visit.
      if (answer instanceof Refusal) update({ failed: [...screen.state.failed, id] });
      if (performance.now() >= until) break;
    }
    const began = performance.now();
    await load();
    loadTook = performance.now() - began;
  }
}
