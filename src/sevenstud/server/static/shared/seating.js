/** Taking a seat, in a way that a lost answer cannot spoil. */
/** @import {SeatTaken} from "./types.js" */

import { insist, isOffline, randomText } from "./api.js";
import { recall, remember } from "./memory.js";

export const NAME_BOX = { name: "name", dir: "auto", maxlength: 24, autocomplete: "nickname" };

/**
 * The secret is kept until the server has answered, so any later try gets the same seat.
 * @param {string} table
 * @param {string} name
 */
export async function takeSeat(table, name) {
  const secret = recall(`joining.${table}`) ?? randomText();
  remember(`joining.${table}`, secret);
  remember(`joining-as.${table}`, name);
  try {
    /** @type {SeatTaken} */
    const { token } = await insist(`/tables/${table}/seats`, { body: { name, secret } });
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
