/** This browser's profile. It is made when it is first needed, and asks nothing of him. */
/** @import {About, OwnTokens, Profile, SignedIn} from "./types.js" */

import { ask, askWithRetries, hasCode, isOffline, randomText } from "./api.js";
import { keysOf, recall, remember } from "./storage.js";

// A browser sends the cookie only to the address that set it, so this one cannot be renamed.
const COOKIE_ROUTE = "/keepsake";
const SYSTEMS = /iPhone|iPad|Android|Windows|Mac|CrOS|Linux(?!.*Android)/;
const BROWSERS = {
  Edg: "Edge",
  Firefox: "Firefox",
  Chrome: "Chrome",
  CriOS: "Chrome",
  Safari: "Safari",
};

export const profileToken = () => recall("profile");

/** @param {unknown} error */
const isSignedOut = (error) => hasCode(error, "bad_token");

function deviceName() {
  const agent = navigator.userAgent;
  const browser = Object.entries(BROWSERS).find(([mark]) => agent.includes(mark))?.[1];
  return [agent.match(SYSTEMS)?.[0], browser].filter(Boolean).join(" · ") || "?";
}

/**
 * Have the server keep the token in a cookie, or fetch it back if the browser has cleared it.
 * @param {typeof ask} send
 */
export async function syncProfileCookie(send = ask) {
  /** @type {{token: string | null, name: string | null}} */
  const kept = await send(COOKIE_ROUTE, { body: {}, token: profileToken(), keepalive: true });
  if (!kept.token) return;
  if (!profileToken()) remember("profile", kept.token);
  remember("name", recall("name") ?? kept.name);
}

/** The profiles that this browser had before a code replaced them. */
export const earlierProfiles = () =>
  keysOf("earlier.").map((token) => ({ token, name: recall(`earlier.${token}`) }));

/**
 * The one that it replaces is put aside, with its results, clubs and library.
 * @param {string} token
 */
function changeTo(token) {
  const was = profileToken();
  if (was && was !== token) remember(`earlier.${was}`, recall("name") ?? "");
  remember(`earlier.${token}`, null);
  remember("profile", token);
}

/** @param {string} token of an earlier profile, which is forgotten if it has been signed out */
export async function switchBack(token) {
  try {
    /** @type {Profile} */
    const { name } = await ask("/profile", { token });
    changeTo(token);
    remember("name", name);
  } catch (error) {
    if (isSignedOut(error)) remember(`earlier.${token}`, null);
    throw error;
  }
  await syncProfileCookie().catch(() => {});
}

/**
 * The secret is kept until the server has answered, so a retry or another tab gets the same token.
 * @param {"/profiles" | "/arrivals"} path
 * @param {object} fields
 */
async function signIn(path, fields = {}) {
  const secret = recall(`secret${path}`) ?? randomText();
  remember(`secret${path}`, secret);
  const body = { secret, device: deviceName(), ...fields };
  try {
    /** @type {SignedIn} */
    const answer = await askWithRetries(path, { body, token: profileToken() });
    changeTo(answer.token);
    remember(`secret${path}`, null);
    await syncProfileCookie().catch(() => {});
    return answer;
  } catch (error) {
    if (!isOffline(error)) remember(`secret${path}`, null);
    throw error;
  }
}

/** Return its token, beginning a new profile if it has none or has been signed out. */
export async function ensureProfile() {
  if (profileToken()) await asProfile("/profile").catch(() => {});
  if (!profileToken()) await syncProfileCookie(askWithRetries); // A new one would take the old one's cookie.
  return profileToken() ?? (await signIn("/profiles")).token;
}

/** @param {string} name the one to offer at his next table, on any of his devices */
export async function rememberName(name) {
  remember("name", name);
  await asProfile("/profile", { name }).catch(() => {});
}

/**
 * @param {string} code
 * @param {boolean} leave_seats that only this device can play, if the code is another profile's
 */
export async function useCode(code, leave_seats) {
  if (!profileToken()) await syncProfileCookie(askWithRetries);
  return signIn("/arrivals", { code, leave_seats });
}

/**
 * @param {string} path
 * @param {object} [body]
 */
export async function asProfile(path, body) {
  const token = profileToken();
  try {
    return await ask(path, { body, token });
  } catch (error) {
    if (isSignedOut(error) && profileToken() === token) remember("profile", null);
    throw error;
  }
}

/** Whether he is the server's owner, whether he may open tables, and which games he has. */
export async function permissions() {
  /** @type {[About, Profile | null]} */
  const [server, profile] = await Promise.all([
    ask("/server"),
    profileToken() ? asProfile("/profile").catch(() => null) : null,
  ]);
  const isOwner = profile?.is_owner ?? false;
  return { isOwner, mayOpen: server.open_to_all || isOwner, games: profile?.games ?? [] };
}

/**
 * Put the tokens that this browser has for a table into its profile, and take those that it lacks.
 * @param {string} table
 * @returns {Promise<boolean>} whether its seat's token has changed
 */
export async function linkTable(table) {
  const [token, host_token] = [recall(`seat.${table}`), recall(`host.${table}`)];
  if (!profileToken()) {
    if (!token && !host_token) return false;
    await ensureProfile();
  }
  /** @type {OwnTokens} */
  const own = await asProfile(`/tables/${table}/tokens`, { token, host_token });
  remember(`linked.${table}`, "yes");
  if (recall(`host.${table}`) === host_token) remember(`host.${table}`, own.host_token);
  if (recall(`seat.${table}`) !== token) return false; // He sat down meanwhile.
  remember(`seat.${table}`, own.token);
  return own.token !== token;
}

/** Bring in the tables that this browser sat at before it had a profile. */
export async function linkEarlierTables() {
  for (const table of new Set([...keysOf("seat."), ...keysOf("host.")])) {
    if (!recall(`linked.${table}`)) await linkTable(table).catch(() => {});
  }
}
