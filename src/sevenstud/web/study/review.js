/** The review screen: his library of hands. The address holds what he is looking at. */
/** @import {Away} from "../shared/away.js" */
/** @import {Child, Screen} from "../shared/patch.js" */
/** @import {Coaching, KeptHand, Library, Review} from "../shared/types.js" */
/** @import {Asked} from "./asking.js" */
/**
 * @typedef {object} Stepping
 * @property {string} id
 * @property {KeptHand | Error | null} kept null until it comes, as are the next two
 * @property {Review | Error | null} review
 * @property {Coaching | Error | null} coaching
 * @property {number} at
 * @property {boolean} showAll
 * @property {Child} saving what has become of his note
 *
 * @typedef {object} State
 * @property {Asked} asked
 * @property {Library | null} library
 * @property {Error | null} trouble why it may be out of date
 * @property {boolean} isLoading
 * @property {number} jumps how often he has asked to be taken down to this list of hands
 * @property {boolean} mayLackHands the server says so once, and it stays for this visit
 * @property {Child} news
 * @property {Child[]} refusals one for each file, until he clears them
 * @property {boolean | Error} halt what has stopped the judging in the background
 * @property {string[]} failed the hands that the coach broke down on
 * @property {Stepping | null} stepping
 * @property {{words: Child, go: () => Promise<unknown>} | null} question
 * @property {string[] | null} joining the names that he has ticked
 * @property {boolean} isBusy
 * @property {string | null} toast
 * @property {Away} away
 *
 * @typedef {object} Actions
 * @property {(changes: Partial<State>) => void} update
 * @property {(changes: Asked, isAPage?: boolean) => void} choose
 * @property {() => Promise<void>} reload
 * @property {(halt: boolean) => void} judge
 * @property {(files: Promise<File[]> | File[]) => void} addFiles
 * @property {(id: string, move?: number | null) => void} open
 * @property {() => void} close
 * @property {(job: () => Promise<unknown>) => void} work one at a time, telling of any failure
 * @property {ReturnType<typeof opening>} hand
 */

import { latestOnly, Refusal } from "../shared/api.js";
import { watchTable } from "../shared/away.js";
import { toaster } from "../shared/dialogs.js";
import { createScreen } from "../shared/patch.js";
import { profileToken } from "../shared/profile.js";
import { addressOf, askedInAddress, library } from "./asking.js";
import { judging } from "./judging.js";
import { libraryPage } from "./library-page.js";
import { opening } from "./opening.js";
import { stepper } from "./stepper.js";
import { droppedFiles, uploading } from "./uploading.js";

/** @type {Library} */
const EMPTY = {
  is_owners: false,
  updating: null,
  may_lack_hands: false,
  count: 0,
  problem_count: 0,
  problems: [],
  chosen: null,
};

export function showReview() {
  /** @type {State} */
  const initial = {
    asked: askedInAddress(),
    library: null,
    trouble: null,
    isLoading: false,
    jumps: 0,
    mayLackHands: false,
    news: null,
    refusals: [],
    halt: false,
    failed: [],
    stepping: null,
    question: null,
    joining: null,
    isBusy: false,
    toast: null,
    away: null,
  };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, (state) =>
    state.stepping ? stepper(state.stepping, state, actions) : libraryPage(state, actions),
  );
  const { update } = screen;
  const [line, tell] = [latestOnly(), toaster(update)];
  const [coach, uploads] = [judging(screen, load), uploading(screen, reload)];
  let listScroll = 0;

  /** @type {Actions} */
  const actions = {
    update,
    choose(changes, isAPage = false) {
      const address = addressOf({ ...screen.state.asked, listed: "", ...changes });
      history[isAPage ? "pushState" : "replaceState"](null, "", address);
      if (isAPage) scrollTo(0, 0);
      update({ asked: askedInAddress(), isLoading: true, jumps: 0 });
      reload();
    },
    reload,
    judge(halt) {
      update({ halt });
      coach.goOn();
    },
    addFiles: uploads.addFiles,
    open(id, move) {
      const address = addressOf({ ...screen.state.asked, id, move: String(move ?? "") });
      if (!screen.state.stepping) history.pushState({ isAboveTheList: true }, "", address);
      follow();
    },
    close() {
      if (history.state?.isAboveTheList) return history.back();
      history.replaceState(null, "", addressOf(screen.state.asked));
      follow();
    },
    async work(job) {
      if (screen.state.isBusy) return;
      update({ isBusy: true });
      await job().catch(tell);
      update({ isBusy: false });
    },
    hand: opening(screen, reload),
  };

  async function load() {
    const ask = () => line.ask(...library("", screen.state.asked));
    let answer = profileToken() ? await ask() : EMPTY;
    // Each request takes the work a little further.
    for (; answer.updating; answer = await ask()) update({ library: answer, trouble: null });
    if (answer.may_lack_hands) update({ mayLackHands: true });
    const isSignedOut = answer instanceof Refusal && answer.code === "bad_token";
    if (answer instanceof Error && !isSignedOut) update({ trouble: answer, isLoading: false });
    else update({ library: isSignedOut ? EMPTY : answer, trouble: null, isLoading: false });
  }

  async function reload() {
    coach.stop();
    await load();
    coach.goOn();
  }

  /** Show what the address says: a hand, or the list where he left it. */
  function follow() {
    const query = new URLSearchParams(location.search);
    const id = query.get("id");
    if (!screen.state.stepping) listScroll = scrollY;
    const saved = actions.hand.leave();
    update({ asked: askedInAddress(), question: null, joining: null, jumps: 0 });
    if (id) actions.hand.show(id, Number(query.get("move") ?? Number.NaN));
    scrollTo(0, id ? 0 : listScroll);
    if (!id || !screen.state.library) saved.then(reload);
  }

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) actions.addFiles(droppedFiles(event.dataTransfer));
  });
  addEventListener("popstate", follow);
  // An import may have added hands meanwhile.
  addEventListener("visibilitychange", () => document.hidden || reload());
  history.scrollRestoration = "manual";
  watchTable(update);
  follow();
  uploads.addTable((id) => actions.open(id));
}
