/** The review screen: hands from files or from a table. The server keeps none of them. */
/** @import {Away} from "../shared/away.js" */
/** @import {Child, Screen} from "../shared/patch.js" */
/** @import {Coaching, HandList, ListedHand, Review, Verdict} from "../shared/types.js" */
/**
 * @typedef {{player: string, currency: string, game: string, filter: string, order: string}} Chosen
 * @typedef {object} Stepping
 * @property {ListedHand} hand
 * @property {number} hero the seat to look from
 * @property {Review | Error | null} review null until it comes
 * @property {Error | null} trouble that kept the coach from answering, and may pass
 * @property {number} at
 * @property {boolean} showAll
 *
 * @typedef {object} State
 * @property {Map<string, ListedHand>} hands by id, so that one that comes twice is listed once
 * @property {(Verdict & {source: string})[]} problems
 * @property {Map<string, Coaching | Error>} judged
 * @property {boolean | Error} halt what has stopped the judging in the background
 * @property {Child} news
 * @property {Chosen} chosen
 * @property {string | null} leak the one whose hands alone are listed
 * @property {number} listed how many rows are drawn
 * @property {Stepping | null} stepping
 * @property {Away} away
 *
 * @typedef {object} Actions
 * @property {(changes: Partial<State>) => void} update
 * @property {(changes: Partial<State>) => void} choose changes that bear on what is to be judged
 * @property {(files: File[]) => void} addFiles
 * @property {(id: string, move?: number) => void} open
 * @property {(changes: Partial<Stepping>) => void} step
 * @property {() => void} retry
 */

import { ask, isUnanswered, latestOnly, request, STUDY_PATIENCE } from "../shared/api.js";
import { watchTable } from "../shared/away.js";
import { failure } from "../shared/frame.js";
import { recall } from "../shared/memory.js";
import { createScreen, el } from "../shared/patch.js";
import { say, t } from "../shared/words.js";
import { handList, PAGE } from "./hand-list.js";
import { judging } from "./judging.js";
import { selection } from "./selection.js";
import { placesOfMoves, stepper } from "./stepper.js";

const AROUND = 500; // hands of a table, each side of the one asked for

export function showReview() {
  /** @type {State} */
  const initial = {
    hands: new Map(),
    problems: [],
    judged: new Map(),
    halt: false,
    news: null,
    chosen: { player: "", currency: "", game: "all", filter: "all", order: "played" },
    leak: null,
    listed: PAGE,
    stepping: null,
    away: null,
  };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, (state) =>
    state.stepping ? stepper(state.stepping, state, actions) : handList(state, actions),
  );
  const { update } = screen;
  const [coach, line] = [judging(screen), latestOnly()];
  let listScroll = 0;

  /** @type {Actions} */
  const actions = {
    update,
    choose(changes) {
      update(changes);
      coach.goOn();
    },
    async addFiles(files) {
      for (const file of files) await add(file.name, async () => file);
    },
    open(id, move) {
      history.pushState({ id, move }, "");
      follow();
    },
    step(changes) {
      const { stepping } = screen.state;
      if (stepping) update({ stepping: { ...stepping, ...changes } });
    },
    retry: load,
  };

  /** Show what the browser's history says: a hand, or the list where he left it. */
  function follow() {
    const hand = screen.state.hands.get(history.state?.id);
    if (!screen.state.stepping) listScroll = scrollY;
    const hero = hand ? Math.max(0, selection(screen.state).seatIn(hand)) : 0;
    const fresh = { hero, review: null, trouble: null, at: 0, showAll: false };
    update({ stepping: hand ? { hand, ...fresh } : null });
    scrollTo(0, hand ? 0 : listScroll);
    line.hangUp();
    coach.leave();
    load();
  }

  /** Ask for whatever the open hand still lacks. */
  async function load() {
    if (!screen.state.stepping) return;
    const { hand, hero, review: known } = screen.state.stepping;
    actions.step({ trouble: null });
    coach.now(hand, hero).then((trouble) => actions.step({ trouble }));
    if (known && !(known instanceof Error)) return;
    actions.step({ review: null });
    /** @type {Review | Error} */
    const review = await line.ask("/reviews", { body: new Blob([hand.phh]) });
    const places = review instanceof Error ? [] : placesOfMoves(review.moments);
    actions.step({ review, at: places[history.state?.move] ?? 0 });
  }

  /**
   * @param {string} source
   * @param {() => Promise<Blob>} get
   * @param {() => void} then
   */
  async function add(source, get, then = () => {}) {
    update({ news: t("review.reading", { name: source }) });
    try {
      /** @type {HandList} */
      const answer = await ask("/histories", { body: await get(), patience: STUDY_PATIENCE });
      const [hands, problems] = [new Map(screen.state.hands), [...screen.state.problems]];
      for (const hand of answer.hands) {
        if ("id" in hand && hands.get(hand.id)?.status !== "verified") hands.set(hand.id, hand);
        if (hand.status !== "verified") problems.push({ ...hand, source });
      }
      actions.choose({ hands, problems, news: t("review.count", { count: hands.size }) });
      then();
    } catch (thrown) {
      const error = /** @type {Error} */ (thrown);
      const refusal = el("span", { class: "warning" }, el("bdi", {}, source), ": ", error.message);
      update({
        news: isUnanswered(error) ? failure(error, () => add(source, get, then)) : refusal,
      });
    }
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    actions.addFiles([...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener("popstate", follow);
  history.scrollRestoration = "manual";
  update({});
  watchTable(update);

  const query = new URLSearchParams(location.search);
  const [table, number] = [query.get("table"), Number(query.get("hand"))];
  const openWanted = () => {
    const wanted = [...screen.state.hands.values()].find((hand) => hand.hand === number);
    if (wanted) actions.open(wanted.id);
  };
  if (table) add(say("felt.label"), () => handsOf(encodeURIComponent(table), number), openWanted);
}

/**
 * @param {string} table
 * @param {number} number the hand that is wanted, or 0 for the latest
 */
async function handsOf(table, number) {
  const token = recall(`seat.${table}`);
  const view = await ask(`/tables/${table}`, { token });
  const middle = number || view.hand?.number || view.called_off || 1;
  const range = `first=${Math.max(1, middle - AROUND)}&last=${middle + AROUND}`;
  const file = await (await request(`/tables/${table}/hands.phhs?${range}`, { token })).blob();
  if (!file.size) throw new Error(say("menu.no_hands"));
  return file;
}
