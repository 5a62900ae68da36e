/** Sending files, folders and a table's hands to his library. */
/** @import {Child} from "../shared/patch.js" */
/** @import {UploadResult, TableView} from "../shared/types.js" */

import { ask, isOffline, isUnanswered, Refusal, request } from "../shared/api.js";
import { failure } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { ensureProfile } from "../shared/profile.js";
import { SERVER, serverTime } from "../shared/server.js";
import { recall } from "../shared/storage.js";
import { listed, say, t } from "../shared/words.js";
import { reload } from "./library-loading.js";
import { libraryRequest, queryInAddress } from "./library-query.js";
import { openHand } from "./open-hand.js";
import { reasonWords } from "./reasons.js";
import { screen, update } from "./review-state.js";

const AROUND = 500; // hands of a table, each side of the one asked for
const OUTCOMES = /** @type {const} */ (["added", "known", "unreadable", "skipped"]);

/**
 * A folder's other files are passed over.
 * @param {File[]} files
 */
export const historiesAmong = (files) =>
  files.filter(
    ({ name }) =>
      !name.startsWith(".") && SERVER.file_suffixes.some((end) => name.toLowerCase().endsWith(end)),
  );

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

/** @type {(name: string, file: Blob) => Promise<UploadResult>} */
async function send(name, file) {
  // The server would hang up on a larger one, before it could say why.
  if (file.size > 1e6 * SERVER.limits.upload_megabytes) throw new Refusal({ code: "too_large" });
  // A file that has changed or gone since it was chosen would look like a lost connection.
  const bytes = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal({ code: "unreadable" })));
  for (let tries = 1; ; tries++) {
    try {
      return await ask(...libraryRequest("/files", { name }, new Blob([bytes])));
    } catch (error) {
      if (!isOffline(error)) throw error;
      // A proxy may hang up on a large file, before the browser has read its reason.
      await ask("/server");
      if (tries === 2) throw new Refusal({ code: "upload_cut" });
    }
  }
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {() => Promise<unknown>} job */
function enqueue(job) {
  queue = queue.then(job).catch(() => update({ news: t("error.unreadable") }));
}

/** @param {Promise<File[]> | File[]} files */
export const addFiles = (files) => enqueue(async () => sendAll(await files));

/** @param {File[]} files */
async function sendAll(files, totals = { added: 0, known: 0, unreadable: 0, skipped: 0 }) {
  if (!files.length) return update({ news: t("error.no_hands") });
  let done = 0;
  try {
    await ensureProfile();
    for (const file of files) {
      update({ news: t("review.reading", { name: file.name, done: done + 1, all: files.length }) });
      const answer = await sendOrListRefusal(file);
      for (const kind of OUTCOMES) totals[kind] += answer?.[kind] ?? 0;
      done++;
    }
    const told = OUTCOMES.filter((kind) => kind === "added" || totals[kind]);
    update({
      news: listed(
        told.map((kind) => t(`review.${kind}`, { count: totals[kind] })),
        " ",
      ),
    });
  } catch (error) {
    const again = () => enqueue(() => sendAll(files.slice(done), totals));
    update({ news: failure(/** @type {Error} */ (error), again) });
  }
  reload();
}

/** @param {File} file */
async function sendOrListRefusal(file) {
  const answer = await send(file.webkitRelativePath || file.name, file).catch(
    (/** @type {Error} */ error) =>
      isUnanswered(error) ? Promise.reject(error) : listRefusal(file.name, error.message),
  );
  for (const fault of answer?.refused ?? []) listRefusal(fault.file, reasonWords(fault));
  return answer;
}

/** @type {(name: string, words: Child) => void} */
const listRefusal = (name, words) =>
  update({ refusals: [...screen.state.refusals, [el("bdi", {}, name), ": ", words]] });

/** Add the hands of a table, if he has come from its log. */
export async function addHandsOfTable() {
  const search = new URLSearchParams(location.search);
  const [table, number] = [search.get("table"), Number(search.get("hand"))];
  if (!table || !search.has("hand")) return;
  const name = `${say("felt.label")} ${table.slice(0, 6)}`;
  update({ news: t("review.working") });
  try {
    await ensureProfile();
    const [all, wanted] = await handsOf(encodeURIComponent(table), number);
    const { account } = await send(name, all);
    const id = wanted?.size ? (await send(name, wanted)).first : null;
    search.delete("hand");
    for (const [field, value] of Object.entries(account ?? {})) search.set(field, value);
    history.replaceState(null, "", `/review?${search}`);
    update({ news: null, query: queryInAddress() });
    if (id) openHand(id);
    reload();
  } catch (thrown) {
    const error = /** @type {Error} */ (thrown);
    const refusal = el("span", { class: "warning" }, error.message);
    update({ news: isUnanswered(error) ? failure(error, addHandsOfTable) : refusal });
  }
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
