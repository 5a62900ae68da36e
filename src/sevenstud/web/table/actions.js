/** What many parts of the table screen do: send a command, or open a dialog. */
/** @import {NewCommand} from "../shared/api.js" */
/** @import {Attributes, Child} from "../shared/patch.js" */
/** @import {Act} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { command, hasCode } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { reconnect } from "../shared/live.js";
import { linkTable } from "../shared/profile.js";
import { SERVER } from "../shared/server.js";
import { recall, remember } from "../shared/storage.js";
import { askForTheLink } from "./following.js";
import { hostToken, screen, seatToken, table, tell, update, whileBusy } from "./state.js";

/**
 * @param {NewCommand} fields
 * @returns {Promise<boolean>} whether the server took it
 */
export async function send(fields) {
  const token = SERVER.host_commands.includes(fields.type) ? hostToken() : seatToken();
  try {
    await whileBusy(() => command(table, token, fields));
    return true;
  } catch (error) {
    tell(error);
    if (hasCode(error, "bad_token")) await syncTokens();
    reconnect();
    return false;
  }
}

/** @type {(action: Act["action"], to?: number) => Promise<void>} */
export async function sendMove(action, to) {
  if (!screen.state.view) return;
  const { turn } = screen.state.view;
  update({ answeredTurn: turn, question: null });
  const isTaken = await send({ type: "act", turn, action, to });
  if (!isTaken && screen.state.answeredTurn === turn) update({ answeredTurn: null });
}

/** Bring this browser's tokens into line with its profile's. */
export async function syncTokens() {
  const hasChanged = await linkTable(table).catch((error) => {
    if (hasCode(error, "bad_token")) remember(`host.${table}`, null);
    return false;
  });
  const { view, isHost } = screen.state;
  const hosts = Boolean(recall(`host.${table}`));
  if (hasChanged || (view?.host === null && hosts !== isHost)) reconnect();
}

/** @param {State["dialog"]} dialog */
export function openDialog(dialog) {
  update({ dialog });
  if (dialog === "invite") askForTheLink().then(noteTheLink, tell);
  if (dialog === "big_screen") askForTheLink().catch(tell);
}

function noteTheLink() {
  const { server } = screen.state;
  if (server?.tunnel !== "up") return;
  remember(`link.${table}`, server.url);
  update({ linkGiven: server.url });
}

/** @type {(label: Child, fields: NewCommand, more?: Attributes) => Child} */
export const commandButton = (label, fields, more = {}) =>
  button(label, () => send(fields), { ...more, disabled: screen.state.isBusy || more.disabled });
