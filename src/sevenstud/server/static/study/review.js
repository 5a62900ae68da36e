/** The review screen: hands from files or from a table. They stay in this page alone. */
/** @import {Child, Screen} from "../shared/patch.js" */
/** @import {HandList, ListedHand, Moment, Review, Verdict} from "../shared/types.js" */
/**
 * @typedef {{player: string, currency: string, game: string, filter: string, order: string}} Chosen
 * @typedef {object} Stepping
 * @property {ListedHand} hand
 * @property {number} hero the seat to look from
 * @property {Moment[] | Error | null} moments null until they come
 * @property {number} at
 * @property {boolean} showAll
 *
 * @typedef {object} State
 * @property {Map<string, ListedHand>} hands by id, so that one that comes twice is listed once
 * @property {(Verdict & {source: string})[]} problems
 * @property {Child} news
 * @property {Chosen} chosen
 * @property {number} listed how many rows are drawn
 * @property {Stepping | null} stepping
 *
 * @typedef {object} Actions
 * @property {(changes: Partial<State>) => void} update
 * @property {(files: File[]) => void} addFiles
 * @property {(id: string) => void} open
 */

import { ask, request } from "../shared/api.js";
import { recall } from "../shared/memory.js";
import { createScreen, el } from "../shared/patch.js";
import { say, t } from "../shared/words.js";
import { handList, PAGE, playerShown } from "./hand-list.js";
import { stepper } from "./stepper.js";

const AROUND = 500; // hands of a table, each side of the one asked for
const PATIENCE = 120000;

export async function showReview() {
  /** @type {State} */
  const initial = {
    hands: new Map(),
    problems: [],
    news: null,
    chosen: { player: "", currency: "", game: "all", filter: "all", order: "played" },
    listed: PAGE,
    stepping: null,
  };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, (state) =>
    state.stepping
      ? stepper(state.stepping, changeStepping)
      : handList(state, { update, addFiles, open }),
  );
  const { update } = screen;

  /** @param {Partial<Stepping>} changes */
  function changeStepping(changes) {
    const { stepping } = screen.state;
    if (stepping) update({ stepping: { ...stepping, ...changes } });
  }

  /** @param {string} id */
  function open(id) {
    history.pushState(id, "");
    step(id);
  }

  /** @param {string | null} id */
  async function step(id) {
    const hand = screen.state.hands.get(id ?? "");
    if (!hand) return update({ stepping: null });
    const hero = Math.max(0, hand.players.indexOf(playerShown(screen.state)));
    update({ stepping: { hand, hero, moments: null, at: 0, showAll: false } });
    scrollTo(0, 0);
    const moments = await ask("/reviews", { body: new Blob([hand.phh]), patience: PATIENCE }).then(
      (/** @type {Review} */ review) => review.moments,
      (error) => error,
    );
    if (screen.state.stepping?.hand === hand) changeStepping({ moments });
  }

  /**
   * @param {string} source
   * @param {() => Promise<Blob>} get
   */
  async function add(source, get) {
    update({ news: t("review.reading", { name: source }) });
    try {
      /** @type {HandList} */
      const answer = await ask("/histories", { body: await get(), patience: PATIENCE });
      const [hands, problems] = [new Map(screen.state.hands), [...screen.state.problems]];
      for (const hand of answer.hands) {
        if ("id" in hand && !hands.has(hand.id)) hands.set(hand.id, hand);
        if (hand.status !== "verified") problems.push({ ...hand, source });
      }
      update({ hands, problems, news: t("review.count", { count: hands.size }) });
    } catch (error) {
      const why = /** @type {Error} */ (error).message;
      update({ news: el("span", { class: "warning" }, el("bdi", {}, source), ": ", why) });
    }
  }

  /** @param {File[]} files */
  async function addFiles(files) {
    for (const file of files) await add(file.name, async () => file);
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    addFiles([...(event.dataTransfer?.files ?? [])]);
  });
  addEventListener("popstate", () => step(history.state));
  update({});

  const query = new URLSearchParams(location.search);
  const [table, number] = [query.get("table"), Number(query.get("hand"))];
  if (!table) return;
  await add(say("felt.label"), () => handsOf(encodeURIComponent(table), number));
  const wanted = [...screen.state.hands.values()].find((hand) => hand.hand === number);
  if (wanted) open(wanted.id);
}

/**
 * @param {string} table
 * @param {number} number the hand that is wanted, or 0 for the latest
 */
async function handsOf(table, number) {
  const token = recall(`seat.${table}`);
  const view = await ask(`/tables/${table}`, { token });
  const middle = number || view.hand?.number || view.called_off || 1;
  const range = `first=${Math.max(1, middle - AROUND)}&last=${middle + AROUND}`;
  const file = await (await request(`/tables/${table}/hands.phhs?${range}`, { token })).blob();
  if (!file.size) throw new Error(say("menu.no_hands"));
  return file;
}
