/** What the page fetches before it draws: its catalogue, and the server's limits, lists and time. */
/** @import {PageSetup} from "./types.js" */

import { language } from "./language.js";

let skew = 0; // ms by which the server's clock is ahead of this device's

/** @param {string} path */
async function fetchJson(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

/** @returns {Promise<PageSetup>} */
export async function fetchSetup() {
  const asked = Date.now();
  const setup = await fetchJson("/api/v1/page-setup");
  // The server read its clock at some moment since we asked. A clock that fits that is left alone.
  const read = 1000 * setup.time;
  skew = Math.min(Math.max(0, read - Date.now()), read - asked);
  return setup;
}

/** @type {[PageSetup, Record<string, string>]} */
export const [SERVER, catalogue] = await Promise.all([
  fetchSetup(),
  fetchJson(`/static/lang/${language}.json`),
]);

export const serverTime = () => (Date.now() + skew) / 1000;

// The device's clock may have been set meanwhile.
addEventListener("visibilitychange", () => document.hidden || fetchSetup().catch(() => {}));
