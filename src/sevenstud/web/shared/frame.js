/** What the pages other than the table have in common. */
/** @import {Child} from "./patch.js" */

import { stillWatching, wayBack } from "./back-to-table.js";
import { button } from "./controls.js";
import { LANGUAGES, language } from "./language.js";
import { el } from "./patch.js";
import { remember } from "./storage.js";
import { say, t } from "./words.js";

export function languageButtons() {
  return Object.entries(LANGUAGES)
    .filter(([code]) => code !== language)
    .map(([code, { name }]) => {
      const choose = () => {
        remember("language", code);
        location.reload();
      };
      return button(name, choose, { lang: code, class: "quiet" });
    });
}

export function homeLink() {
  const logo = el("img", { src: "/static/icon.svg", alt: say("app.home"), width: 30, height: 30 });
  return el("a", { href: "/", class: "logo" }, logo);
}

/**
 * @param {string} kind
 * @param {Child[]} content
 */
export function page(kind, ...content) {
  const links = ["help", "review", "practice", "board", "odds"].map((name) =>
    el(
      "a",
      { href: stillWatching(`/${name}`) },
      t(name === "help" ? "help.short" : `${name}.title`),
    ),
  );
  return el(
    "body",
    {},
    el(
      "header",
      { key: "page", class: "bar" },
      homeLink(),
      el("nav", {}, links),
      languageButtons(),
    ),
    el("main", { key: "page", class: `page ${kind}` }, wayBack(), ...content),
  );
}

/**
 * @param {Error} error
 * @param {() => unknown} retry
 */
export const failure = (error, retry, label = "app.retry") =>
  el(
    "div",
    { class: "failure" },
    el("p", { class: "warning", role: "alert" }, error.message),
    button(t(label), retry, { class: "primary" }),
  );
