/** Taking a seat, in a way that a lost answer cannot spoil. */
/** @import {SeatTaken} from "./types.js" */

import { insist, isOffline, randomText } from "./api.js";
import { recall, remember } from "./memory.js";
import { ensureProfile } from "./profile.js";

export const NAME_BOX = { name: "name", dir: "auto", maxlength: 24, autocomplete: "nickname" };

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
    const { token } = await insist(`/tables/${table}/seats`, details);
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
