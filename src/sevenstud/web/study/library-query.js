/** The library's routes, and the query that the page's address holds. */
/** @typedef {Record<string, string>} Query */

import { STUDY_PATIENCE } from "../shared/api.js";
import { stillWatching } from "../shared/back-to-table.js";
import { profileToken } from "../shared/profile.js";

export const FILTERS = [
  ...["variant", "show", "since", "until", "no_limit", "stakes", "site", "tournament"],
  ...["players", "opponent", "start", "street", "min_pot", "max_pot", "leak", "period"],
];
const KEPT = ["player", "currency", "order", "by", "listed", ...FILTERS];

/** @returns {Query} */
export function queryInAddress() {
  const search = new URLSearchParams(location.search);
  return Object.fromEntries([...search].filter(([name, value]) => KEPT.includes(name) && value));
}

/** @param {Query} query */
const searchOf = (query) => new URLSearchParams(Object.entries(query).filter(([, value]) => value));

/** @param {Query} query */
export const addressOf = (query) => stillWatching("/review", searchOf(query));

/** The server then takes days and hours by this device's clock. */
const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/**
 * The arguments for a request to his own library.
 * @param {string} path
 * @param {Query} query
 * @param {object} [body]
 * @returns {[string, {body?: object, token: string | null, patience: number}]}
 */
export const libraryRequest = (path, query = {}, body) => [
  `/library${path}?${searchOf({ ...query, zone: ownZone() })}`,
  { body, token: profileToken(), patience: STUDY_PATIENCE },
];

/** @param {string} id */
export const handAt = (id) => `/hands/${encodeURIComponent(id)}`;
