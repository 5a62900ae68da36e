/** Things that appear over the page. */
/** @import {Child} from "./dom.js" */

import { button, el } from "./dom.js";
import { say, t } from "./words.js";

/**
 * @param {string} title a catalogue key
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = button("✕", () => dialog.close(), {
    class: "icon",
    "aria-label": say("app.close"),
  });
  const heading = el("header", {}, el("h2", {}, t(title)), close);
  const dialog = el("dialog", { "aria-label": say(title) }, el("div", {}, heading, ...content));
  dialog.onclose = () => dialog.remove();
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before something that cannot be undone.
 * @param {string} title
 * @param {Child} question
 * @param {[Child, () => unknown][]} answers the one that is likeliest meant comes first
 */
export function confirm(title, question, ...answers) {
  const buttons = answers.map(([label, then], index) => {
    const choose = () => {
      dialog.close();
      then();
    };
    return button(label, choose, { class: index ? "" : "primary", autofocus: !index });
  });
  const dialog = openDialog(title, el("p", {}, question), el("div", { class: "row" }, ...buttons));
  return dialog;
}

/** @param {unknown} news an error, or words */
export function toast(news) {
  const text = news instanceof Error ? news.message : String(news);
  const note = el("div", { class: "toast", role: "alert" }, text);
  document.querySelector(".toast")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 4500);
}

/** @param {string} url */
export async function copyLink(url) {
  // Plain HTTP has no clipboard API. The older way copies whatever is selected.
  const box = el("input", { value: url, readonly: true });
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.select();
  let isCopied = document.execCommand("copy");
  box.remove();
  if (!isCopied && navigator.clipboard) {
    isCopied = await navigator.clipboard.writeText(url).then(
      () => true,
      () => false,
    );
  }
  toast(say(isCopied ? "invite.copied" : "invite.copy_by_hand"));
}
