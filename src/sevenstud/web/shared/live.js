/** A table's socket, which comes back by itself. */
/** @import {TableView} from "./types.js" */

import { ask, Refusal } from "./api.js";

const CHECK_EVERY = 8000; // ms; a phone that changes network leaves a socket open but dead

/**
 * @param {string} table
 * @param {() => string | null} token
 * @param {(view: TableView) => void} onView
 * @param {(code: string) => void} onTrouble
 * @param {() => string} query which of a tournament's tables to watch
 * @returns {() => void} a function that connects afresh
 */
export function follow(table, token, onView, onTrouble, query = () => "") {
  /** @type {WebSocket | undefined} */
  let socket;
  let attempt = 0;
  let failures = 0;
  let heard = true;
  let retry = 0;

  function hangUp() {
    clearTimeout(retry);
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = undefined;
    return ++attempt;
  }

  /** @param {string} code */
  function lost(code) {
    hangUp();
    onTrouble(code);
    if (code === "no_such_table") return;
    retry = setTimeout(connect, Math.min(4000, 250 * 2 ** failures++));
  }

  async function connect() {
    const mine = hangUp();
    try {
      // A plain request says why it failed, and keeps the game going where sockets are blocked.
      const view = await ask(`/tables/${table}${query()}`, { token: token() });
      if (mine !== attempt) return;
      onView(view);
    } catch (error) {
      if (mine === attempt) lost(error instanceof Refusal ? error.code : "offline");
      return;
    }
    const server = location.origin.replace("http", "ws");
    const opened = new WebSocket(`${server}/api/v1/tables/${table}/live${query()}`);
    socket = opened;
    heard = true;
    opened.onopen = () => opened.send(JSON.stringify({ token: token() }));
    opened.onclose = (event) => lost(event.code === 1008 ? event.reason : "offline");
    opened.onmessage = (event) => {
      heard = true;
      failures = 0;
      onView(JSON.parse(event.data));
    };
  }

  setInterval(() => {
    if (socket && !heard) return lost("offline");
    heard = false;
    if (socket?.readyState === WebSocket.OPEN) socket.send("{}");
  }, CHECK_EVERY);
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
  return connect;
}
