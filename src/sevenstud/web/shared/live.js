/** A table's socket, which comes back by itself. */
/** @import {TableView} from "./types.js" */

import { ask, Refusal } from "./api.js";

const PATIENCE = 7; // failures, which take about 20 seconds
const CHECK_EVERY = 8000; // ms; a phone that changes network leaves a socket open but dead

/**
 * @typedef {object} Follower
 * @property {string} table
 * @property {() => string | null} token
 * @property {(view: TableView, followsAGap: boolean) => void} onView
 * @property {(code: string) => void} onTrouble
 * @property {() => string} [query] which of a tournament's tables to watch
 */

/** @type {Follower} A page follows one table at most. */
let follower;
/** @type {WebSocket | undefined} */
let socket;
let attempt = 0;
let failures = 0;
let isHeard = true;
let retry = 0;

/** @param {Follower} wanted */
export function follow(wanted) {
  follower = wanted;
  setInterval(checkAlive, CHECK_EVERY);
  addEventListener("online", reconnect);
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
  reconnect();
}

export async function reconnect() {
  const { table, token, onView, query = () => "" } = follower;
  const mine = hangUp();
  try {
    // A plain request says why it failed, and keeps the game going where sockets are blocked.
    const view = await ask(`/tables/${table}${query()}`, { token: token() });
    if (mine !== attempt) return;
    onView(view, true);
  } catch (error) {
    if (mine === attempt) lost(error instanceof Refusal ? error.code : "offline");
    return;
  }
  listen(`${location.origin.replace("http", "ws")}/api/v1/tables/${table}/live${query()}`);
}

/** @param {string} address */
function listen(address) {
  const opened = new WebSocket(address);
  socket = opened;
  isHeard = true;
  opened.onopen = () => opened.send(JSON.stringify({ token: follower.token() }));
  opened.onclose = (event) => lost(event.code === 1008 ? event.reason : "offline");
  opened.onmessage = (event) => {
    isHeard = true;
    failures = 0;
    follower.onView(JSON.parse(event.data), false);
  };
}

function checkAlive() {
  if (socket && !isHeard) return lost("offline");
  isHeard = false;
  if (socket?.readyState === WebSocket.OPEN) socket.send("{}");
}

/** @param {string} code */
function lost(code) {
  hangUp();
  follower.onTrouble(code === "offline" && failures > PATIENCE ? "long_offline" : code);
  if (code !== "no_such_table")
    retry = setTimeout(reconnect, Math.min(4000, 250 * 2 ** failures++));
}

function hangUp() {
  clearTimeout(retry);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
  return ++attempt;
}
