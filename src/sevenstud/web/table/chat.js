/** The chat: a strip with its last line, and a panel that covers no card and no button. */
/** @import {ChatLine, TableView} from "../shared/types.js" */
/** @import {Part, State} from "./state.js" */

import { ask, command } from "../shared/api.js";
import { finePrint } from "../shared/blocks.js";
import { button, checkbox, crossButton, form, textBox } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { SERVER } from "../shared/server.js";
import { remember } from "../shared/storage.js";
import { say, t } from "../shared/words.js";
import { hostToken, screen, seatToken, table, tell, update } from "./state.js";
import { hasOtherPeople, latestByNumber, takesPart } from "./view-facts.js";

const LINES_KEPT = 200;
// On a phone, the focus would bring up a keyboard over the table.
const HAS_KEYS = matchMedia("(pointer: fine)").matches;

/** @type {(some: ChatLine[], others: ChatLine[]) => ChatLine[]} */
export const withLines = (some, others) => latestByNumber([...some, ...others], LINES_KEPT);

/**
 * With the chat closed, he has seen no further than his own last line.
 * @param {State} state
 */
export function markChatRead({ view, chatOpen, chatRead }) {
  const isHis = (/** @type {ChatLine} */ { player }) => player !== null && player === view?.you;
  const line = chatOpen ? view?.chat.at(-1) : view?.chat.findLast(isHis);
  const said = view ? (view.chat.at(-1)?.number ?? 0) : chatRead; // A restore can take lines away.
  const read = Math.min(said, Math.max(chatRead, line?.number ?? 0));
  if (read === chatRead) return;
  remember(`read.${table}`, String(read));
  update({ chatRead: read });
}

/** @param {boolean} chatOpen */
function openChat(chatOpen) {
  update({ chatOpen, chatUses: screen.state.chatUses + 1 });
  fillChat();
}

/** Fetch the lines that are earlier than a view's. */
export async function fillChat() {
  const { chatOpen, lines } = screen.state;
  if (!chatOpen || lines.length === (lines.at(-1)?.number ?? 0)) return;
  const earlier = await ask(`/tables/${table}/chat`).catch(() => ({ lines: [] }));
  update({ lines: withLines(earlier.lines, screen.state.lines) });
}

/** @param {boolean} chatMuted */
function muteChat(chatMuted) {
  remember("chat-muted", chatMuted ? "yes" : null);
  update({ chatMuted });
}

/** @type {(text: string, phrase?: ChatLine["phrase"]) => Promise<void>} */
async function sendLine(text, phrase) {
  const { view, chatUses } = screen.state;
  const token = view && takesPart(view) ? seatToken() : hostToken();
  update(phrase ? { chatOpen: false } : { chatText: "", chatUses: chatUses + 1 });
  try {
    await command(table, token, { type: "chat", text, phrase });
  } catch (error) {
    if (!phrase && !screen.state.chatText) update({ chatText: text });
    tell(error);
  }
}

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

/** @type {Part} */
export function chatStrip(view, { chatOpen, chatMuted, chatRead }) {
  if (!hasOtherPeople(view) && !view.chat.length) return null;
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

/** @type {Part} */
export function chatPanel(view, state) {
  const { chatMuted, isHost } = state;
  const lines =
    !chatMuted && state.lines.map((line) => el("p", { key: line.number }, spoken(line)));
  const isSilenced = view.you !== null && view.muted.includes(view.you);
  const whyNot = isSilenced ? "error.muted" : !takesPart(view) && !isHost && "chat.join_first";
  const label = { "aria-label": say("chat.title") };
  return el(
    "section",
    { class: "chat", ...label },
    el(
      "header",
      {},
      checkbox(t("chat.mute"), chatMuted, muteChat),
      crossButton("app.close", () => openChat(false)),
    ),
    el("div", { class: "lines", staysAtEnd: true, tabindex: 0, role: "log", ...label }, lines),
    whyNot ? finePrint(whyNot) : [phrases(view), chatForm(state)],
  );
}

/** @param {TableView} view */
function phrases({ chat, you }) {
  const buttons = SERVER.phrases.map((phrase) =>
    button(t(`phrase.${phrase}`), () => sendLine(say(`phrase.${phrase}`), phrase), {
      class: "quiet",
    }),
  );
  const meaning = chat.findLast((line) => line.player === you)?.number;
  return el("div", { class: "phrases", meaning }, buttons);
}

/** @param {State} state */
function chatForm({ chatText, chatUses }) {
  const box = textBox(chatText, (chatText) => update({ chatText }), {
    dir: "auto",
    maxlength: SERVER.limits.chat_length,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": say("chat.say"),
    placeholder: say("chat.say"),
    focus: HAS_KEYS && chatUses,
  });
  const submit = () => (chatText.trim() ? sendLine(chatText) : openChat(true));
  return form(submit, { class: "row" }, box, el("button", { class: "primary" }, t("chat.send")));
}
