/** Inviting friends, and taking a seat. */
/** @import {About} from "./types.js" */

import { ask } from "./api.js";
import { copyLink, openDialog, toast } from "./dialogs.js";
import { button, el } from "./dom.js";
import { recall, remember } from "./memory.js";
import { say, t } from "./words.js";

export function nameInput() {
  const typing = { dir: "auto", maxlength: 24, required: true, autocomplete: "nickname" };
  return el("input", { name: "name", value: recall("name"), ...typing });
}

/**
 * @param {string} table
 * @param {string} name
 */
export async function takeSeat(table, name) {
  const { token } = await ask(`/tables/${table}/seats`, { body: { name } });
  remember(`seat.${table}`, token);
  remember("last-table", table);
}

/**
 * @param {string} table
 * @param {() => void} onSeated
 */
export function joinForm(table, onSeated) {
  const name = nameInput();
  name.placeholder = name.ariaLabel = say("form.name");
  const sit = el("button", { class: "primary" }, t("join.sit"));
  const form = el("form", { class: "row" }, name, sit);
  form.onsubmit = async (event) => {
    event.preventDefault();
    sit.disabled = true;
    try {
      await takeSeat(table, name.value);
      remember("name", name.value);
      onSeated();
    } catch (error) {
      toast(error);
      sit.disabled = false;
    }
  };
  return form;
}

/**
 * @param {string} table
 * @param {About} server
 */
export function invite(table, server) {
  const url = `${server.url ?? location.origin}/t/${table}`;
  const link = el("input", {
    readonly: true,
    dir: "ltr",
    value: url,
    "aria-label": say("invite.link"),
  });
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(url).hostname);
  const share = () => navigator.share({ url }).catch(() => {});
  openDialog(
    "invite.title",
    isLocal
      ? el(
          "p",
          { class: "warning" },
          t("invite.local", { flag: el("code", { dir: "ltr" }, "--host 0.0.0.0") }),
        )
      : el("img", { class: "qr", src: `/t/${table}/qr.svg`, alt: say("invite.qr") }),
    el("p", {}, t("invite.about")),
    el(
      "div",
      { class: "row" },
      link,
      button(t("invite.copy"), () => copyLink(url), { class: "primary" }),
      "share" in navigator && button(t("invite.share"), share),
    ),
  );
}
