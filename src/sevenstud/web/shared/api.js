/** Requests to the server. */
/** @import {Command, Refusal as Refused} from "./types.js" */

import { recall } from "./storage.js";
import { has, say } from "./words.js";

export class Refusal extends Error {
  /** @param {Pick<Refused, "code"> & Partial<Refused>} refused */
  constructor({ code, message, field, cause }) {
    const key = [`cause.${cause}`, `error.${code}`].find(has) ?? "error.other";
    super(say(key));
    this.code = code;
    this.field = field;
    /** The server's own words, which name the value at fault. */
    this.english = message;
  }
}

/** @type {(error: unknown, code: string) => boolean} */
export const hasCode = (error, code) => error instanceof Refusal && error.code === code;

/** @param {unknown} error */
export const isOffline = (error) => hasCode(error, "offline");

/** @param {Error} error whether it is no fault of the request, which may simply be sent again */
export const isUnanswered = (error) => isOffline(error) || hasCode(error, "busy");

/** @param {Error} error whether the same question may get an answer later */
export const mayPass = (error) => isUnanswered(error) || hasCode(error, "in_play");

/**
 * It hangs up when the `signal` says so, or without one after `patience` milliseconds.
 * @param {string} path
 * @param {{body?: object, token?: string | null, patience?: number, signal?: AbortSignal, keepalive?: boolean}} [details]
 */
export async function request(path, { body, token, patience = 8000, signal, keepalive } = {}) {
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const isFile = body instanceof Blob;
  if (body) headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  const response = await fetch(`/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers,
    body: isFile ? body : body && JSON.stringify(body),
    signal: signal ?? AbortSignal.timeout(patience),
    keepalive,
  }).catch(() => Promise.reject(new Refusal({ code: "offline" })));
  if (!response.ok) {
    // An answer that is not ours comes from a proxy, which has a limit of its own or cannot reach us.
    const code = response.status === 413 ? "proxy_limit" : "offline";
    const ours = await response.json().catch(() => null);
    throw new Refusal(typeof ours?.code === "string" ? ours : { code });
  }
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
export async function askWithRetries(path, details) {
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
 * A shared server studies only for those who play on it, so the question says who asks.
 * @type {typeof ask}
 */
export const askToStudy = (path, details) => ask(path, { token: recall("profile"), ...details });

let studying = 0;
export const isWaitingForStudy = () => studying > 0;

/**
 * Questions of which only the latest matters. Asking again hangs up on the one before, which tells
 * the server to stop work on it, and its promise never settles. A refusal comes as the answer.
 */
export function latestOnly() {
  let latest = new AbortController();
  const hangUp = () => {
    latest.abort();
    latest = new AbortController();
  };
  /** @type {typeof ask} */
  const askAnew = (path, details) => {
    hangUp();
    const call = latest;
    setTimeout(() => call.abort(), STUDY_PATIENCE);
    return new Promise((resolve) => {
      studying++;
      const settle = (/** @type {unknown} */ answer) => {
        studying--;
        if (call === latest) resolve(answer);
      };
      askToStudy(path, { ...details, signal: call.signal }).then(settle, settle);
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
  askWithRetries(`/tables/${table}/commands`, { token, body: { id: randomText(), ...fields } });
