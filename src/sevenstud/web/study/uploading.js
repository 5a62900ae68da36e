/** Sending files, folders and a table's hands to his library. */
/** @import {Child, Screen} from "../shared/patch.js" */
/** @import {Added, TableView} from "../shared/types.js" */
/** @import {State} from "./review.js" */

import { ask, isOffline, isUnanswered, Refusal, request, serverTime } from "../shared/api.js";
import { failure } from "../shared/frame.js";
import { recall } from "../shared/memory.js";
import { el } from "../shared/patch.js";
import { ensureProfile } from "../shared/profile.js";
import { say, t } from "../shared/words.js";
import { askedInAddress, library } from "./asking.js";
import { reasonWords } from "./reasons.js";

const AROUND = 500; // hands of a table, each side of the one asked for
const MOST_BYTES = 5_000_000; // The server would hang up on more, before it could say why.
const HISTORY = /^[^.].*\.(phhs?|txt|xml|zip)$/i;

/**
 * A folder's other files are passed over.
 * @param {File[]} files
 */
export const historiesAmong = (files) => files.filter(({ name }) => HISTORY.test(name));

/**
 * The items must be taken at once, as they are gone when the event is over.
 * @param {DataTransfer} dropped
 */
export async function droppedFiles(dropped) {
  const found = [...dropped.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry).then(historiesAmong) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return new Promise((resolve, reject) => file.file((one) => resolve([one]), reject));
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} It gives a hundred or so at a time. */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    for (const each of some) files.push(...(await filesIn(each)));
  }
}

/** @type {(name: string, file: Blob) => Promise<Added>} */
async function send(name, file) {
  if (file.size > MOST_BYTES) throw new Refusal({ code: "too_large" });
  // A file that has changed or gone since it was chosen would look like a lost connection.
  const bytes = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal({ code: "unreadable" })));
  for (let tries = 1; ; tries++) {
    try {
      return await ask(...library("/files", { name: name.slice(-300) }, new Blob([bytes])));
    } catch (error) {
      if (!isOffline(error)) throw error;
      // A proxy may hang up on a large file, before the browser has read its reason.
      await ask("/server");
      if (tries === 2) throw new Refusal({ code: "upload_cut" });
    }
  }
}

/**
 * @param {Screen<State>} screen
 * @param {() => Promise<unknown>} reload
 */
export function uploading(screen, reload) {
  const { update } = screen;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @type {(name: string, words: Child) => void} */
  const refuse = (name, words) =>
    update({ refusals: [...screen.state.refusals, [el("bdi", {}, name), ": ", words]] });

  /** @param {File[]} files */
  async function sendAll(files, totals = { added: 0, known: 0, skipped: 0, unreadable: 0 }) {
    if (!files.length) return update({ news: t("error.no_hands") });
    let done = 0;
    try {
      await ensureProfile();
      for (const file of files) {
        update({
          news: t("review.reading", { name: file.name, done: done + 1, all: files.length }),
        });
        const answer = await send(file.webkitRelativePath || file.name, file).catch(
          (/** @type {Error} */ error) =>
            isUnanswered(error) ? Promise.reject(error) : refuse(file.name, error.message),
        );
        for (const fault of answer?.refused ?? []) refuse(fault.file, reasonWords(fault));
        for (const kind of /** @type {const} */ (["added", "known", "skipped", "unreadable"])) {
          totals[kind] += answer?.[kind] ?? 0;
        }
        done++;
      }
      const { skipped, unreadable } = totals;
      const news = [
        t("review.added", totals),
        unreadable > 0 && [" ", t("review.unreadable", { count: unreadable })],
        skipped > 0 && [" ", t("review.skipped", { count: skipped })],
      ];
      update({ news });
    } catch (error) {
      const again = () => later(() => sendAll(files.slice(done), totals));
      update({ news: failure(/** @type {Error} */ (error), again) });
    }
    reload();
  }

  /** @param {() => Promise<unknown>} job */
  function later(job) {
    queue = queue.then(job).catch(() => update({ news: t("error.unreadable") }));
  }

  /**
   * Add the hands of a table, if he has come from its log.
   * @param {(id: string) => void} open
   */
  async function addTable(open) {
    const query = new URLSearchParams(location.search);
    const [table, number] = [query.get("table"), Number(query.get("hand"))];
    if (!table || !query.has("hand")) return;
    const name = `${say("felt.label")} ${table.slice(0, 6)}`;
    update({ news: t("review.working") });
    try {
      await ensureProfile();
      const [all, wanted] = await handsOf(encodeURIComponent(table), number);
      const { account } = await send(name, all);
      const id = wanted?.size ? (await send(name, wanted)).first : null;
      query.delete("hand");
      for (const [field, value] of Object.entries(account ?? {})) query.set(field, value);
      history.replaceState(null, "", `/review?${query}`);
      update({ news: null, asked: askedInAddress() });
      if (id) open(id);
      reload();
    } catch (thrown) {
      const error = /** @type {Error} */ (thrown);
      const refusal = el("span", { class: "warning" }, error.message);
      update({ news: isUnanswered(error) ? failure(error, () => addTable(open)) : refusal });
    }
  }

  return {
    addTable,
    addFiles: (/** @type {Promise<File[]> | File[]} */ files) =>
      later(async () => sendAll(await files)),
  };
}

/**
 * @param {string} table
 * @param {number} number the hand that is wanted, or 0 for none
 * @returns {Promise<[Blob, Blob | null]>} those around it, and that one
 */
async function handsOf(table, number) {
  const token = recall(`seat.${table}`);
  /** @type {(first: number, last: number) => Promise<Blob>} */
  const download = async (first, last) =>
    (await request(`/tables/${table}/hands.phhs?first=${first}&last=${last}`, { token })).blob();
  /** @type {TableView} */
  const view = await ask(`/tables/${table}`, { token });
  const middle = number || view.hand?.number || view.called_off || 1;
  const onShow = handBeingRunOut(view);
  // He has the link to a hand only once his own table has shown its end.
  const last = onShow && onShow !== number ? onShow - 1 : middle + AROUND;
  const all = last ? await download(Math.max(1, middle - AROUND), last) : null;
  if (!all?.size) throw new Error(say("menu.no_hands"));
  return [all, number ? await download(number, number) : null];
}

/**
 * An all-in is stored at once, so its history would tell an ending that the table has yet to show.
 * @param {TableView} view
 */
function handBeingRunOut({ hand }) {
  if (!hand?.run_out) return null;
  const { started, seconds, streets } = hand.run_out;
  return serverTime() < started + seconds * streets.length ? hand.number : null;
}
