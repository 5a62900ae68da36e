/** The chat: a strip with its last line, and a panel that covers no card and no button. */
/** @import {ChatLine, TableView} from "../shared/types.js" */
/** @import {Actions, State} from "./state.js" */

import { button, checkbox, form, textBox } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { say, t } from "../shared/words.js";
import { hasCompany, takesPart } from "./state.js";

/** @type {NonNullable<ChatLine["phrase"]>[]} */
const PHRASES = ["hello", "nice_hand", "good_luck", "thanks", "one_moment", "good_game"];
const LONGEST = 200;
// On a phone, the focus would bring up a keyboard over the table.
const HAS_KEYS = matchMedia("(pointer: fine)").matches;

/** @param {ChatLine} line */
const spoken = ({ player, name, text, phrase }) => [
  el(
    "b",
    { class: player === null && "host" },
    el("bdi", {}, player === null ? say("chat.host") : name),
    ": ",
  ),
  el("bdi", {}, phrase ? say(`phrase.${phrase}`) : text),
];

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function chatStrip(view, { chatOpen, chatMuted, chatRead }, { openChat }) {
  if (!hasCompany(view) && !view.chat.length) return null;
  const last = chatMuted ? undefined : view.chat.at(-1);
  const unread = chatOpen || !last ? 0 : view.chat.filter((line) => line.number > chatRead).length;
  const words = last ? spoken(last) : t(chatMuted ? "chat.is_muted" : "chat.title");
  return button(
    [
      el("span", { class: "bubble", "aria-hidden": "true" }, unread > 0 && String(unread)),
      last && el("span", { class: "unseen" }, t("chat.title"), ": "),
      el("span", { class: "last", "aria-live": "polite" }, words),
    ],
    () => openChat(!chatOpen),
    { class: unread ? "strip talk unread" : "strip talk", "aria-expanded": String(chatOpen) },
  );
}

/**
 * @param {TableView} view
 * @param {State} state
 * @param {Actions} actions
 */
export function chatPanel(view, state, actions) {
  const { chatMuted, chatText, isHost } = state;
  const lines = chatMuted
    ? []
    : state.lines.map((line) => el("p", { key: line.number }, spoken(line)));
  const isSilenced = view.you !== null && view.muted.includes(view.you);
  const whyNot = isSilenced ? "error.muted" : !takesPart(view) && !isHost && "chat.join_first";
  const phrases = PHRASES.map((phrase) =>
    button(t(`phrase.${phrase}`), () => actions.say(say(`phrase.${phrase}`), phrase), {
      class: "quiet",
    }),
  );
  const box = textBox(chatText, (chatText) => actions.update({ chatText }), {
    dir: "auto",
    maxlength: LONGEST,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": say("chat.say"),
    placeholder: say("chat.say"),
    focus: HAS_KEYS && state.chatUses,
  });
  const send = () => (chatText.trim() ? actions.say(chatText) : actions.openChat(true));
  return el(
    "section",
    { class: "chat", "aria-label": say("chat.title") },
    el(
      "header",
      {},
      checkbox(t("chat.mute"), chatMuted, actions.muteChat),
      button("✕", () => actions.openChat(false), { class: "icon", "aria-label": say("app.close") }),
    ),
    el(
      "div",
      { class: "lines", follows: true, tabindex: 0, role: "log", "aria-label": say("chat.title") },
      lines,
    ),
    whyNot && el("p", { class: "fine" }, t(whyNot)),
    !whyNot && [
      el(
        "div",
        {
          class: "phrases",
          steady: view.chat.findLast((line) => line.player === view.you)?.number,
        },
        phrases,
      ),
      form(send, { class: "row" }, box, el("button", { class: "primary" }, t("chat.send"))),
    ],
  );
}
