/** Saving his notes and marks. The browser holds each change until the server has it. */
/** @import {KeptHand} from "../shared/types.js" */
/** @typedef {Partial<Pick<KeptHand, "marked" | "note">>} Changes */

import { ask, Refusal } from "../shared/api.js";
import { recall, remember } from "../shared/memory.js";
import { handAt, library } from "./asking.js";

const TYPING_PAUSE = 700; // ms
const PATIENCE = 20000; // ms, after which a save that hangs is tried again
const RETRY_AFTER = 5000; // ms, as a server can come back with no event to say so

/** @returns {Record<string, Changes>} by the hand's id */
const unsaved = () => JSON.parse(recall("unsaved_notes") ?? "{}");

/** @type {(id: string, changes?: Changes) => void} */
const hold = (id, changes) =>
  remember("unsaved_notes", JSON.stringify({ ...unsaved(), [id]: changes }));

/** @param {(id: string, error: Error | null) => void} tell called once a save has ended */
export function notes(tell) {
  let [timer, retry] = [0, 0];
  /** @type {Promise<unknown>} */
  let saves = Promise.resolve();

  /** @type {(id: string, changes: Changes) => Promise<void>} */
  async function send(id, changes) {
    const [path, details] = library(handAt(id), {}, changes);
    const error = await ask(path, { ...details, patience: PATIENCE }).then(
      () => null,
      (/** @type {Error} */ error) => error,
    );
    const isOver = !error || (error instanceof Refusal && error.code === "no_such_hand");
    if (isOver && JSON.stringify(unsaved()[id]) === JSON.stringify(changes)) hold(id);
    if (error || !unsaved()[id]) tell(id, error);
  }

  /** One save follows another, so an early draft cannot arrive last. */
  function save() {
    clearTimeout(timer);
    saves = saves.then(async () => {
      await Promise.all(Object.entries(unsaved()).map(([id, changes]) => send(id, changes)));
      clearTimeout(retry);
      if (Object.keys(unsaved()).length) retry = setTimeout(save, RETRY_AFTER);
    });
    return saves;
  }

  addEventListener("online", save);

  // A page that is closing cannot wait for an answer.
  addEventListener("pagehide", () => {
    for (const [id, changes] of Object.entries(unsaved())) {
      const [path, details] = library(handAt(id), {}, changes);
      ask(path, { ...details, keepalive: true }).catch(() => {});
    }
  });

  return {
    save,
    settled: () => saves,
    unsavedOn: (/** @type {string} */ id) => unsaved()[id],
    /**
     * Only what he changed is sent, as another tab may have changed the rest.
     * @type {(id: string, changes: Changes) => void}
     */
    change(id, changes) {
      hold(id, { ...unsaved()[id], ...changes });
      clearTimeout(timer);
      timer = setTimeout(save, "note" in changes ? TYPING_PAUSE : 0);
    },
  };
}
