/** What the pages other than the table have in common. */
/** @import {Child} from "./dom.js" */

import { button, el, fill } from "./dom.js";
import { remember } from "./memory.js";
import { LANGUAGES, language, say, t } from "./words.js";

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
export function showPage(kind, ...content) {
  const links = ["help", "review", "odds"].map((page) =>
    el("a", { href: `/${page}` }, t(`${page}.title`)),
  );
  const bar = el(
    "header",
    { class: "bar" },
    homeLink(),
    el("nav", {}, ...links),
    ...languageButtons(),
  );
  document.body.className = "";
  fill(document.body, bar, el("main", { class: `page ${kind}` }, ...content));
}
