/** Saving his notes and marks. The browser holds each change until the server has it. */
/** @import {KeptHand} from "../shared/types.js" */
/** @typedef {Partial<Pick<KeptHand, "marked" | "note">>} Changes */

import { ask, hasCode } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { handAt, libraryRequest } from "./library-query.js";

const TYPING_PAUSE = 700; // ms
const PATIENCE = 20000; // ms, after which a save that hangs is tried again
const RETRY_AFTER = 5000; // ms, as a server can come back with no event to say so

/** @returns {Record<string, Changes>} by the hand's id */
const unsaved = () => JSON.parse(recall("unsaved_notes") ?? "{}");

/** @type {(id: string, changes?: Changes) => void} */
const hold = (id, changes) =>
  remember("unsaved_notes", JSON.stringify({ ...unsaved(), [id]: changes }));

let [typingTimer, retryTimer] = [0, 0];
/** @type {Promise<unknown>} One save follows another, so an early draft cannot arrive last. */
let saves = Promise.resolve();
/** @type {(id: string, error: Error | null) => void} */
let tellOfSave = () => {};

/** @param {typeof tellOfSave} tell called once a save has ended */
export function onNoteSaved(tell) {
  tellOfSave = tell;
}

/** @param {string} id */
export const unsavedOn = (id) => unsaved()[id];

/**
 * Only what he changed is sent, as another tab may have changed the rest.
 * @type {(id: string, changes: Changes) => void}
 */
export function changeNote(id, changes) {
  hold(id, { ...unsavedOn(id), ...changes });
  clearTimeout(typingTimer);
  typingTimer = setTimeout(saveNotes, "note" in changes ? TYPING_PAUSE : 0);
}

export function saveNotes() {
  clearTimeout(typingTimer);
  saves = saves.then(async () => {
    await Promise.all(Object.entries(unsaved()).map(([id, changes]) => send(id, changes)));
    clearTimeout(retryTimer);
    if (Object.keys(unsaved()).length) retryTimer = setTimeout(saveNotes, RETRY_AFTER);
  });
  return saves;
}

/** @type {(id: string, changes: Changes) => Promise<void>} */
async function send(id, changes) {
  const [path, details] = libraryRequest(handAt(id), {}, changes);
  const error = await ask(path, { ...details, patience: PATIENCE }).then(
    () => null,
    (/** @type {Error} */ error) => error,
  );
  const isOver = !error || hasCode(error, "no_such_hand");
  if (isOver && JSON.stringify(unsavedOn(id)) === JSON.stringify(changes)) hold(id);
  if (error || !unsavedOn(id)) tellOfSave(id, error);
}

addEventListener("online", saveNotes);

// A page that is closing cannot wait for an answer.
addEventListener("pagehide", () => {
  for (const [id, changes] of Object.entries(unsaved())) {
    const [path, details] = libraryRequest(handAt(id), {}, changes);
    ask(path, { ...details, keepalive: true }).catch(() => {});
  }
});
