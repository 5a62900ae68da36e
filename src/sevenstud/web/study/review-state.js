/** The review screen's state. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Coaching, KeptHand, Library, Review} from "../shared/types.js" */
/**
 * @typedef {typeof screen.state} State
 * @typedef {object} Stepping the open hand
 * @property {string} id
 * @property {KeptHand | Error | null} kept null until it comes, as are the next two
 * @property {Review | Error | null} review
 * @property {Coaching | Error | null} coaching
 * @property {number} at
 * @property {boolean} showAll
 * @property {Child} saving what has become of his note
 */

import { Screen } from "../shared/screen.js";
import { queryInAddress } from "./library-query.js";

export const screen = new Screen({
  query: queryInAddress(),
  library: /** @type {Library | null} */ (null),
  /** Why the library on show may be out of date. */
  trouble: /** @type {Error | null} */ (null),
  isLoading: false,
  /** How often he has asked to be taken down to this list of hands. */
  jumps: 0,
  /** The server says so once, and it stays for this visit. */
  mayLackHands: false,
  news: /** @type {Child} */ (null),
  /** One for each file, until he clears them. */
  refusals: /** @type {Child[]} */ ([]),
  /** What has stopped the judging in the background. */
  halt: /** @type {boolean | Error} */ (false),
  /** The hands that the coach broke down on. */
  failed: /** @type {string[]} */ ([]),
  stepping: /** @type {Stepping | null} */ (null),
  /** The removal that he must confirm. */
  question: /** @type {{count: number, go: () => Promise<unknown>} | null} */ (null),
  /** The names that he has ticked. */
  joining: /** @type {string[] | null} */ (null),
});
export const { update, work, workButton } = screen;
