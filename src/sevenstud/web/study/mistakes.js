/** The mistakes that this browser keeps, to practise on. Each is the way to set its spot up again. */
/** @import {SpotQuestion} from "../shared/types.js" */
/** @typedef {{phh: string, seat: number, number: number} | Required<SpotQuestion>} Source */

import { recall, remember } from "../shared/storage.js";

const KEPT = 100;

/** @returns {Source[]} */
export const mistakes = () => JSON.parse(recall("mistakes") ?? "[]");

/** @param {Source} source */
export function keepMistake(source) {
  const distinct = new Map([...mistakes(), source].map((each) => [JSON.stringify(each), each]));
  remember("mistakes", JSON.stringify([...distinct.values()].slice(-KEPT)));
}

export const forgetMistakes = () => remember("mistakes", null);
