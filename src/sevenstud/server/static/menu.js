/** The table's menu: your seat, your preferences, and the host's controls. */
/** @import {About, Send, TableView} from "./types.js" */

import { request } from "./api.js";
import { confirm, toast } from "./dialogs.js";
import { button, checkbox, el, select } from "./dom.js";
import { languageButtons } from "./frame.js";
import { reviewLink } from "./log.js";
import { recall, remember } from "./memory.js";
import { money, say, t } from "./words.js";

let botKind = "rookie";

/**
 * @param {string} table
 * @param {TableView} view
 * @param {Send} send
 */
export function playerMenu(table, view, send) {
  const me = view.seats.find((seat) => seat.player === view.you);
  const buttons = [];
  if (me && !me.leaving && view.status !== "ended") {
    const sit = me.sitting_out ? "sit_in" : "sit_out";
    const amount = money(view.settings.stack, view.settings);
    const isFull = (me.stack ?? 0) >= view.settings.stack;
    const leave = () =>
      confirm("do.leave", t("leave.question"), [t("do.leave"), () => send("leave")]);
    buttons.push(
      button(t(`do.${sit}`), () => send(sit)),
      button(t(me.rebuying ? "menu.rebuying" : "do.rebuy", { amount }), () => send("rebuy"), {
        disabled: isFull || me.rebuying,
      }),
      button(t("do.leave"), leave),
    );
  }
  const mute = () => remember("muted", recall("muted") ? null : "yes");
  return [
    el(
      "div",
      { class: "pairs" },
      ...buttons,
      button(t("menu.download"), () => download(table).catch(toast)),
      reviewLink(table),
      el("a", { class: "button", href: "/help", target: "_blank" }, t("help.title")),
      ...languageButtons(),
    ),
    checkbox(t("menu.sound"), { checked: !recall("muted"), onchange: mute }),
  ];
}

/**
 * @param {TableView} view
 * @param {Send} send
 * @param {About} server
 */
export function hostMenu({ status, seats, settings, hand, you }, send, server) {
  if (status === "ended") return [];
  const kinds = select(
    { "aria-label": say("host.bot_kind") },
    server.bots.map((kind) => [kind, say(`bot.${kind}`)]),
    botKind,
  );
  kinds.onchange = () => {
    botKind = kinds.value;
  };
  const others = seats
    .filter((seat) => seat.player !== you && !seat.leaving)
    .map(({ player, name, bot }) => {
      const remove = () => send("remove", { player });
      const ask = () =>
        confirm("host.remove", t("host.remove_question", { name }), [t("host.remove"), remove]);
      return el(
        "li",
        {},
        el("bdi", {}, name),
        button(t("host.remove"), bot ? remove : ask, { class: "quiet" }),
      );
    });
  /** @type {[Node, () => unknown][]} */
  const endings = [[t("end.now"), () => send("end", { now: true })]];
  const isMidHand = hand && !hand.over;
  if (isMidHand && status === "running") endings.unshift([t("end.after_hand"), () => send("end")]);
  const end = () => confirm("do.end", t(isMidHand ? "end.mid_hand" : "end.question"), ...endings);
  const run = status === "running" ? "pause" : "start";
  return [
    el("h3", {}, t("host.title")),
    el(
      "div",
      { class: "pairs" },
      button(t(status === "paused" ? "do.resume" : `do.${run}`), () => send(run)),
      button(t("do.end"), end),
      kinds,
      button(t("do.add_bot"), () => send("add_bot", { bot: botKind }), {
        disabled: seats.length >= settings.seats,
      }),
    ),
    checkbox(t("host.show_dead"), {
      checked: settings.show_dead,
      onchange: () => send(settings.show_dead ? "hide_dead" : "show_dead"),
    }),
    el("ul", { class: "people" }, ...others),
  ];
}

/** @param {string} table */
async function download(table) {
  // A plain link could not carry the token without putting it in the address.
  const token = recall(`seat.${table}`);
  const file = await (
    await request(`/tables/${table}/hands.phhs`, { token, patience: 60000 })
  ).blob();
  if (!file.size) return toast(say("menu.no_hands"));
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  el("a", { href, download: `stud-${table.slice(0, 6)}.phhs` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
