/** Requests to the server. */
/** @import {Command, Refusal as Refused} from "./types.js" */

import { has, language, say } from "./words.js";

// For these the server's English is more exact than the catalogue's, and names the value.
const EXACT = /^bad_(card|range|history)|_cards?$|^card_|_ranges?$|^too_l/;

export class Refusal extends Error {
  /** @param {Pick<Refused, "code"> & Partial<Refused>} refused */
  constructor({ code, message, field, cause }) {
    const key = [`cause.${cause}`, `error.${code}`].find(has) ?? "error.other";
    super(message && language === "en" && !cause && EXACT.test(code) ? message : say(key));
    this.code = code;
    this.field = field;
  }
}

/** @param {unknown} error */
export const isOffline = (error) => error instanceof Refusal && error.code === "offline";

/** @param {Error} error whether it is no fault of the request, which may simply be sent again */
export const isUnanswered = (error) =>
  isOffline(error) || (error instanceof Refusal && error.code === "busy");

/** How many milliseconds the server's clock is ahead of this one. */
let skew = 0;
export const serverTime = () => (Date.now() + skew) / 1000;

/**
 * @param {string} path
 * @param {{body?: object, token?: string | null, patience?: number, signal?: AbortSignal, keepalive?: boolean}} [details]
 */
export async function request(path, { body, token, patience = 8000, signal, keepalive } = {}) {
  // Hanging up is what tells the server to stop, and frees one of the browser's few connections.
  const call = new AbortController();
  for (const cause of [AbortSignal.timeout(patience), signal]) {
    cause?.addEventListener("abort", () => call.abort());
  }
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const isFile = body instanceof Blob;
  if (body) headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  const response = await fetch(`/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers,
    body: isFile ? body : body && JSON.stringify(body),
    signal: call.signal,
    keepalive,
  }).catch(() => Promise.reject(new Refusal({ code: "offline" })));
  if (!response.ok) {
    // An answer that is not ours comes from a proxy, which has a limit of its own or cannot reach us.
    const code = response.status === 413 ? "proxy_limit" : "offline";
    const ours = await response.json().catch(() => null);
    throw new Refusal(typeof ours?.code === "string" ? ours : { code });
  }
  // The header is only good to a second or two.
  const ahead = Date.parse(response.headers.get("Date") ?? "") + 1000 - Date.now();
  skew = Math.abs(ahead) > 2500 ? ahead : 0;
  return response;
}

/** @type {(...args: Parameters<typeof request>) => Promise<any>} */
export async function ask(path, details) {
  const response = await request(path, details);
  return response.json().catch(() => Promise.reject(new Refusal({ code: "offline" })));
}

/**
 * Ask, and ask again through a lost connection. The body must make that safe.
 * @type {typeof ask}
 */
export async function insist(path, details) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask(path, details);
    } catch (error) {
      if (tries === 6 || !isOffline(error)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 500 * tries));
    }
  }
}

export const STUDY_PATIENCE = 120000; // ms, as the server may have to compile first

/**
 * A line on which only the latest question matters: asking again hangs up on the one before, whose
 * promise then never settles. A refusal comes as the answer.
 */
export function latestOnly() {
  let last = new AbortController();
  const hangUp = () => {
    last.abort();
    last = new AbortController();
  };
  /** @type {typeof ask} */
  const askAnew = (path, details) => {
    hangUp();
    const { signal } = last;
    return new Promise((resolve) => {
      const settle = (/** @type {unknown} */ answer) => signal.aborted || resolve(answer);
      ask(path, { patience: STUDY_PATIENCE, ...details, signal }).then(settle, settle);
    });
  };
  return { ask: askAnew, hangUp };
}

/** `randomUUID` is missing on plain HTTP. */
export const randomText = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

/**
 * @template [C=Command]
 * @typedef {C extends unknown ? Omit<C, "id"> : never} NewCommand one that has no id yet
 */

/**
 * @param {string} table
 * @param {string | null} token
 * @param {NewCommand} fields
 */
export const command = (table, token, fields) =>
  insist(`/tables/${table}/commands`, { token, body: { id: randomText(), ...fields } });
