/** Opening a table and taking a seat, in ways that a lost answer cannot spoil. */
/** @import {NewTable, SeatTaken, TableMade} from "./types.js" */

import { askWithRetries, hasCode, isOffline, randomText } from "./api.js";
import { ensureProfile } from "./profile.js";
import { SERVER } from "./server.js";
import { recall, remember } from "./storage.js";

export const NAME_BOX = {
  name: "name",
  dir: "auto",
  maxlength: SERVER.limits.name_length,
  autocomplete: "nickname",
};

/**
 * The secret is kept until he has his game, so all his tries make only one.
 * @param {NewTable} settings with the host's name
 * @returns {Promise<TableMade>}
 */
export async function openTable(settings) {
  const earlier = recall("opening");
  const secret = earlier ?? randomText();
  remember("opening", secret);
  try {
    const details = { body: { ...settings, secret }, token: await ensureProfile() };
    /** @type {TableMade} */
    const made = await askWithRetries("/tables", details);
    remember(`host.${made.table}`, made.host_token);
    remember(`seat.${made.table}`, made.token ?? null);
    remember("last-table", made.table);
    remember("opening", null);
    return made;
  } catch (error) {
    // He may have found an earlier try's game on his club's page, and played it.
    if (!(earlier && hasCode(error, "id_reused"))) throw error;
    remember("opening", null);
    return openTable(settings);
  }
}

/**
 * The secret is kept until the server has answered, so any later try gets the same seat.
 * @param {string} table
 * @param {string} name
 * @param {boolean} wait for one, if the table is full
 */
export async function takeSeat(table, name, wait = false) {
  const secret = recall(`joining.${table}`) ?? randomText();
  remember(`joining.${table}`, secret);
  remember(`joining-as.${table}`, name);
  try {
    const details = { body: { name, secret, wait }, token: await ensureProfile() };
    /** @type {SeatTaken} */
    const { token } = await askWithRetries(`/tables/${table}/seats`, details);
    remember(`seat.${table}`, token);
    remember("last-table", table);
    forgetJoin(table);
  } catch (error) {
    if (!isOffline(error)) forgetJoin(table);
    throw error;
  }
}

/**
 * Return the name in a join that was never answered, if there is one.
 * @param {string} table
 */
export const unansweredJoin = (table) => recall(`joining-as.${table}`);

/** @param {string} table */
function forgetJoin(table) {
  remember(`joining.${table}`, null);
  remember(`joining-as.${table}`, null);
}
