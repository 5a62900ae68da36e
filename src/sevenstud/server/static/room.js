/** The table page: it joins the socket to the felt, the dock, the log and the menu. */
/** @import {About, Send, TableView} from "./types.js" */

import { alertTurn } from "./alert.js";
import { ask, command, Refusal, serverTime } from "./api.js";
import { openDialog, toast } from "./dialogs.js";
import { Dock } from "./dock.js";
import { button, el, fill, redraw } from "./dom.js";
import { Felt } from "./felt.js";
import { homeLink, showPage } from "./frame.js";
import { follow } from "./live.js";
import { Log } from "./log.js";
import { recall, remember } from "./memory.js";
import { hostMenu, playerMenu } from "./menu.js";
import { pressShortcut } from "./moves.js";
import { invite, joinForm } from "./seating.js";
import { standings } from "./standings.js";
import { say, stakesName, t } from "./words.js";

const FOR_PLAYERS = ["act", "sit_out", "sit_in", "rebuy", "leave"];

/** @param {string} table */
export function showRoom(table) {
  /** @type {TableView | undefined} */
  let view;
  /** @type {About | undefined} */
  let server;
  const isHost = Boolean(recall(`host.${table}`));

  /** @type {Send} */
  async function send(type, fields) {
    const token = recall(`${FOR_PLAYERS.includes(type) ? "seat" : "host"}.${table}`);
    try {
      await command(table, token, { type, ...fields });
      return true;
    } catch (error) {
      toast(error);
      reconnect();
      return false;
    }
  }
  const about = async () => {
    server ??= await ask("/server");
    return /** @type {About} */ (server);
  };
  const openInvitation = () => about().then((server) => invite(table, server), toast);

  const felt = new Felt();
  const log = new Log(table);
  const title = el("h1");
  const scores = el("div");
  const menu = el("div", { class: "menu" });
  const banner = el("div", { class: "banner", role: "alert", hidden: true });
  const side = el(
    "div",
    { class: "side" },
    el("h2", {}, t("standings.title")),
    scores,
    el("h2", {}, t("log.title")),
    log.element,
  );
  const aside = el("aside", {}, side);
  const dock = new Dock({
    isHost,
    send,
    invite: openInvitation,
    joinForm: () => joinForm(table, () => reconnect()),
    showStandings: openSide,
  });

  function openSide() {
    openDialog("side.title", side).addEventListener("close", () => aside.append(side));
    log.element.scrollTop = log.element.scrollHeight;
  }
  async function openMenu() {
    await about().catch(toast);
    drawMenu();
    openDialog("menu.title", menu);
  }
  function drawMenu() {
    if (!view || !server) return;
    const [now, offered] = [view, server];
    const seats = now.seats.map((s) => [s.player, s.sitting_out, s.leaving, s.rebuying]);
    const me = now.seats.find((seat) => seat.player === now.you);
    const isShort = (me?.stack ?? 0) < now.settings.stack;
    redraw(menu, [seats, isShort, now.status, now.settings, now.hand?.over], () => [
      ...playerMenu(table, now, send),
      ...(isHost ? hostMenu(now, send, offered) : []),
    ]);
  }
  function drawClock() {
    const deadline = view?.hand?.deadline;
    const allowed = view?.settings.timer ?? 0;
    felt.showClock(
      deadline ? Math.max(0, Math.min(allowed, deadline - serverTime())) : null,
      allowed,
    );
  }

  /** @param {TableView} next */
  function draw(next) {
    if (next.turn !== view?.turn) document.querySelector(".this-turn")?.remove();
    view = next;
    banner.hidden = true;
    document.body.dataset.turn = String(next.turn);
    fill(title, stakesName(next.settings));
    felt.draw(next, next.settings);
    log.draw(next, next.settings);
    fill(scores, standings(next));
    alertTurn(dock.draw(next) ? next.turn : null);
    drawMenu();
    drawClock();
  }
  /** @param {string} code */
  function showTrouble(code) {
    const words = code === "offline" ? say("status.reconnecting") : new Refusal(code).message;
    if (code === "no_such_table") return showPage("home", el("h1", {}, words));
    if (code === "bad_token") remember(`seat.${table}`, null);
    banner.hidden = false;
    banner.textContent = words;
  }

  document.body.className = "room";
  fill(
    document.body,
    el(
      "header",
      { class: "bar" },
      homeLink(),
      title,
      button(t("invite.short"), openInvitation, { class: "quiet" }),
      button(t("side.title"), openSide, { class: "quiet narrow-only" }),
      button("☰", openMenu, { class: "icon", "aria-label": say("menu.title") }),
    ),
    el("main", {}, banner, felt.element, dock.element),
    aside,
  );
  const reconnect = follow(table, () => recall(`seat.${table}`), draw, showTrouble);
  setInterval(drawClock, 250);
  addEventListener("keydown", pressShortcut);
}
