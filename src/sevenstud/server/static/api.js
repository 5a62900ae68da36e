/** Requests to the server. */

import { has, language, say } from "./words.js";

const EXACT = /^bad_|_cards?$|^card_|_ranges?$|^too_l/;

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} [english] the server's own words, which are often more exact
   */
  constructor(code, english) {
    const isVague = !has(`error.${code}`);
    const ours = say(isVague ? "error.other" : `error.${code}`);
    super(english && language === "en" && (isVague || EXACT.test(code)) ? english : ours);
    this.code = code;
  }
}

/** How many milliseconds the server's clock is ahead of this one. */
let skew = 0;
export const serverTime = () => (Date.now() + skew) / 1000;

/**
 * @param {string} path
 * @param {{body?: object, token?: string | null, patience?: number}} [details]
 */
export async function request(path, { body, token, patience = 8000 } = {}) {
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const isFile = body instanceof Blob;
  if (body) headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  const response = await fetch(`/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers,
    body: isFile ? body : body && JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  }).catch(() => Promise.reject(new Refusal("offline")));
  if (!response.ok) {
    // An answer that is not ours comes from a proxy that cannot reach us.
    const { code = "offline", message } = await response.json().catch(() => ({}));
    throw new Refusal(code, message);
  }
  // The header is only good to a second or two.
  const ahead = Date.parse(response.headers.get("Date") ?? "") + 1000 - Date.now();
  skew = Math.abs(ahead) > 2500 ? ahead : 0;
  return response;
}

/** @type {(...args: Parameters<typeof request>) => Promise<any>} */
export const ask = async (path, details) => (await request(path, details)).json();

/**
 * Give a command, and repeat it through a lost connection. Its id makes that safe.
 * @param {string} table
 * @param {string | null} token
 * @param {object} fields
 */
export async function command(table, token, fields) {
  // randomUUID is missing on plain HTTP.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  for (let tries = 1; ; tries++) {
    try {
      return await request(`/tables/${table}/commands`, { token, body: { id, ...fields } });
    } catch (error) {
      if (tries === 6 || !(error instanceof Refusal) || error.code !== "offline") throw error;
      await new Promise((resolve) => setTimeout(resolve, 500 * tries));
    }
  }
}
