/** The link that brings friends to the table. */
/** @import {Actions, State} from "./state.js" */

import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { say, t } from "../shared/words.js";

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function invitation({ table, server }, { copy }) {
  if (!server) return null;
  const url = `${server.url ?? location.origin}/t/${table}`;
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(url).hostname);
  const flag = el("code", { dir: "ltr" }, "--host 0.0.0.0");
  const share = () => navigator.share({ url }).catch(() => {});
  return [
    isLocal
      ? el("p", { class: "warning" }, t("invite.local", { flag }))
      : el("img", { class: "qr", src: `/t/${table}/qr.svg`, alt: say("invite.qr") }),
    el("p", {}, t("invite.about")),
    el(
      "div",
      { class: "row" },
      el("input", { readonly: true, dir: "ltr", value: url, "aria-label": say("invite.link") }),
      button(t("invite.copy"), () => copy(url), { class: "primary" }),
      "share" in navigator && button(t("invite.share"), share),
    ),
  ];
}
