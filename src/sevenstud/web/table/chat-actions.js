/** Fetching, sending and keeping track of the chat. */
/** @import {ChatLine} from "../shared/types.js" */
/** @import {Actions, Means, State} from "./state.js" */

import { ask, command } from "../shared/api.js";
import { remember } from "../shared/memory.js";
import { latestByNumber, takesPart } from "./state.js";

const LINES_KEPT = 200;

/** @type {(some: ChatLine[], others: ChatLine[]) => ChatLine[]} */
export const withLines = (some, others) => latestByNumber([...some, ...others], LINES_KEPT);

/**
 * Return the number of the last line that he has seen: with the chat closed, his own last.
 * @param {State} state
 */
export function lastLineRead({ view, chatOpen }) {
  const isHis = (/** @type {ChatLine} */ { player }) => player !== null && player === view?.you;
  const line = chatOpen ? view?.chat.at(-1) : view?.chat.findLast(isHis);
  return line?.number ?? 0;
}

/**
 * @param {string} table
 * @param {Means} means
 * @returns {Pick<Actions, "openChat" | "muteChat" | "say">}
 */
export function chatActions(table, { screen, update, tell, hostToken, seatToken }) {
  return {
    async openChat(chatOpen) {
      update({ chatOpen, chatUses: screen.state.chatUses + 1 });
      const { lines } = screen.state;
      if (!chatOpen || lines.length === (lines.at(-1)?.number ?? 0)) return;
      const earlier = await ask(`/tables/${table}/chat`).catch(() => ({ lines: [] }));
      update({ lines: withLines(earlier.lines, screen.state.lines) });
    },
    muteChat(chatMuted) {
      remember("chat-muted", chatMuted ? "yes" : null);
      update({ chatMuted });
    },
    async say(text, phrase) {
      const { view, chatUses } = screen.state;
      const token = view && takesPart(view) ? seatToken() : hostToken();
      update(phrase ? { chatOpen: false } : { chatText: "", chatUses: chatUses + 1 });
      try {
        await command(table, token, { type: "chat", text, phrase });
      } catch (error) {
        if (!phrase && !screen.state.chatText) update({ chatText: text });
        tell(error);
      }
    },
  };
}
