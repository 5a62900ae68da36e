/**
 * Telling a player what has happened. It is all read from the view that is on show, so no word
 * gives away an all-in's ending. `circumstances.js` has what is told for as long as it holds, and
 * `changes.js` what is told for a while after it has changed.
 *
 * The browser keeps what he has been told, so someone who comes back late hears what he missed.
 */
/** @import {Child} from "../shared/patch.js" */
/** @import {Shown} from "./run-out.js" */
/** @import {Part, State} from "./state.js" */
/** @typedef {{topic: string, was: unknown, now: unknown, shownFor: number}} Change */

import { el } from "../shared/patch.js";
import { recall, remember } from "../shared/storage.js";
import { TOPICS } from "./changes.js";
import { circumstances, warnings } from "./circumstances.js";

const TOLD_FOR = 10000; // ms in sight
const AT_ONCE = 2; // The others wait their turn, so that the table keeps its room.
const KEPT_AS = `told.${location.pathname}`;

/** @type {Record<string, unknown>} */
let readings = JSON.parse(recall(KEPT_AS) ?? "{}");

/** @type {(change: Change, view: Shown, state: State) => Child} */
const wordsFor = ({ topic, was, now }, view, state) => TOPICS[topic]?.words(now, was, view, state);

/**
 * Return the changes that he is still to be told, now that this view is on show.
 * @type {(view: Shown, state: State) => Change[]}
 */
export function changesUpTo(view, state) {
  if (state.runOutStep !== null) return state.changes; // Half of such a view is from afterwards.
  const before = readings;
  const read = Object.entries(TOPICS).map(([topic, { read }]) => [topic, read(view)]);
  readings = { ...before, ...Object.fromEntries(read.filter(([, now]) => now !== undefined)) };
  if (JSON.stringify(readings) === JSON.stringify(before)) return state.changes;
  const fresh = Object.entries(before)
    .map(([topic, was]) => ({ topic, was, now: readings[topic], shownFor: 0 }))
    .filter(({ was, now }) => JSON.stringify(was) !== JSON.stringify(now));
  const earlier = state.changes.filter(({ topic }) => !fresh.some((each) => each.topic === topic));
  return kept([...fresh.filter((change) => wordsFor(change, view, state)), ...earlier]);
}

/**
 * Count this much more time in sight, and return the changes that have not had all of theirs.
 * @type {(changes: Change[], time: number) => Change[]}
 */
export function changesAfter(changes, time) {
  for (const change of changes.slice(0, AT_ONCE)) change.shownFor += time;
  const left = changes.filter(({ shownFor }) => shownFor < TOLD_FOR);
  return left.length < changes.length ? kept(left) : changes;
}

/** @param {Change[]} untold which are told again after a reload */
function kept(untold) {
  const earlier = Object.fromEntries(untold.map(({ topic, was }) => [topic, was]));
  remember(KEPT_AS, JSON.stringify({ ...readings, ...earlier }));
  return untold;
}

/** @param {Child[]} sentences */
const lines = (sentences) => sentences.map((sentence) => sentence && el("p", {}, sentence));

/** @type {Part} */
export function news(view, state) {
  const changes = state.changes.slice(0, AT_ONCE).map((each) => wordsFor(each, view, state));
  return [
    el("div", { class: "notices", role: "alert" }, lines(warnings(view, state))),
    el(
      "div",
      { class: "game-news", role: "status" },
      lines([...circumstances(view, state), ...changes]),
    ),
  ];
}
