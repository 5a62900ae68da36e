/** Links and codes, to be scanned, copied or sent on. */
/** @import {Child} from "./patch.js" */
/** @import {About, Code} from "./types.js" */

import { finePrint, row } from "./blocks.js";
import { button } from "./controls.js";
import { el } from "./patch.js";
import { say, t, timeOfDay } from "./words.js";

const QUIET_ZONE = 4; // squares

/** @param {Pick<About, "tunnel">} server */
export const isCutOff = ({ tunnel }) => tunnel !== null && tunnel !== "up";

/** @param {string} text */
const flag = (text) => el("code", { dir: "ltr" }, text);

/**
 * Who cannot open a link to this server, and what to do about it.
 * @param {Pick<About, "reach" | "tunnel">} server
 */
export function reachWarning({ reach, tunnel }) {
  if (isCutOff({ tunnel })) return el("p", { class: "warning" }, t(`invite.tunnel_${tunnel}`));
  if (reach === "internet") return null;
  const flags = { anywhere: flag("--share"), nearby: flag("--host 0.0.0.0") };
  return el("p", { class: reach === "computer" ? "warning" : "fine" }, t(`invite.${reach}`, flags));
}

/** @type {(path: string, server: About) => string} */
export const linkTo = (path, { url }) => `${url ?? location.origin}${path}`;

/**
 * A new address is a new picture, so it is part of the picture's own.
 * @type {(path: string, server: About) => Child}
 */
export function linkCode(path, { url }) {
  const src = `${path}/qr.svg?${encodeURIComponent(url ?? "")}`;
  return el("img", { class: "qr", src, alt: say("invite.qr") });
}

/**
 * @param {string} path of a table or a club
 * @param {About} server
 * @param {Child} about
 * @param {(url: string) => void} copy
 */
export const invitation = (path, server, about, copy) => [
  server.reach !== "computer" && !isCutOff(server) && linkCode(path, server),
  el("p", {}, about),
  reachWarning(server),
  linkRow(linkTo(path, server), copy, path.startsWith("/t/") ? "invite.link" : undefined),
];

/**
 * @param {Code} code
 * @param {Child} about
 * @param {(url: string) => void} copy
 */
export function codeCard({ code, url, reach, qr, expires }, about, copy) {
  const address = el("bdi", { dir: "ltr" }, url.replace(/^https?:\/\/|#.*/g, ""));
  return [
    el("p", {}, about),
    reach === "computer" ? reachWarning({ reach, tunnel: null }) : qrCode(qr),
    el("p", { class: "code", dir: "ltr" }, code),
    finePrint(reach === "computer" ? "code.how_here" : "code.how", {
      address,
      time: timeOfDay(expires),
    }),
    linkRow(url, copy),
  ];
}

/**
 * @param {string} url
 * @param {(url: string) => void} copy
 */
export function linkRow(url, copy, label = "invite.other_link") {
  return row(
    el("input", { readonly: true, dir: "ltr", value: url, "aria-label": say(label) }),
    button(t("invite.copy"), () => copy(url), { class: "primary" }),
    shareButton({ url }),
  );
}

/** @param {ShareData} what */
export const shareButton = (what) =>
  "share" in navigator && button(t("invite.share"), () => navigator.share(what).catch(() => {}));

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const about = { class: "qr", viewBox, role: "img", "aria-label": say("invite.qr") };
  return el("svg", about, el("path", { d: runs.join("") }));
}
