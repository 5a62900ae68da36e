/** The library's routes, and the question that the page's address holds. */
/** @typedef {Record<string, string>} Asked */

import { STUDY_PATIENCE } from "../shared/api.js";
import { stillWatching } from "../shared/away.js";
import { profileToken } from "../shared/profile.js";

export const FILTERS = [
  ...["variant", "show", "since", "until", "no_limit", "stakes", "site", "tournament"],
  ...["players", "opponent", "start", "street", "min_pot", "max_pot", "leak", "period"],
];
const KEPT = ["player", "currency", "order", "by", "listed", ...FILTERS];

/** @returns {Asked} */
export function askedInAddress() {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries([...query].filter(([name, value]) => KEPT.includes(name) && value));
}

/** @param {Asked} asked */
const queryOf = (asked) => new URLSearchParams(Object.entries(asked).filter(([, value]) => value));

/** @param {Asked} asked */
export const addressOf = (asked) => stillWatching("/review", queryOf(asked));

/** The server then takes days and hours by this device's clock. */
const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * The arguments for a request to his own library.
 * @param {string} path
 * @param {Asked} asked
 * @param {object} [body]
 * @returns {[string, {body?: object, token: string | null, patience: number}]}
 */
export const library = (path, asked = {}, body) => [
  `/library${path}?${queryOf({ ...asked, zone: ownZone() })}`,
  { body, token: profileToken(), patience: STUDY_PATIENCE },
];

/** @param {string} id */
export const handAt = (id) => `/hands/${encodeURIComponent(id)}`;
