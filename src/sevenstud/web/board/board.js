/** The analysis board, drawn from its state. */
/** @import {Child} from "../shared/patch.js" */
/** @import {FollowedHand, UploadResult} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { ask } from "../shared/api.js";
import { stillWatching, watchTable } from "../shared/back-to-table.js";
import { save } from "../shared/browser.js";
import { button } from "../shared/controls.js";
import { failure, page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { ensureProfile } from "../shared/profile.js";
import { t } from "../shared/words.js";
import { libraryRequest } from "../study/library-query.js";
import { oddsLink } from "../study/odds-question.js";
import { newHand, queryOf, toldIn } from "./address.js";
import { dock } from "./dock.js";
import { gameBar, gameDialog } from "./setup.js";
import { sheet } from "./sheet.js";
import { showStarts, startsBar, startsIn } from "./starts.js";
import { change, screen, show, stepOf, update } from "./state.js";
import { lineButtons, story } from "./story.js";
import { study } from "./study.js";

const FILE_NAME = "stud-hand.phh";

export function showBoard() {
  const query = new URLSearchParams(location.search);
  watchTable(screen.redraw);
  addEventListener("online", () => show({}));
  try {
    if (location.pathname === "/starts") showStarts(startsIn(query));
    else show(toldIn(query));
    screen.show(boardPage, keepFocus);
  } catch (error) {
    const startAgain = () => location.assign(stillWatching("/board"));
    screen.show(() =>
      page("board", failure(/** @type {Error} */ (error), startAgain, "board.new")),
    );
  }
}

let wasInEntry = false;
addEventListener("focusin", ({ target }) => {
  wasInEntry = target instanceof Element && Boolean(target.closest(".entry"));
});

/** The picker and the moves take turns there, and a keyboard should not have to find its way back. */
function keepFocus() {
  const entry = /** @type {HTMLElement | null} */ (document.querySelector(".entry"));
  if (wasInEntry && document.activeElement === document.body) entry?.focus({ preventScroll: true });
}

/** @param {State} state */
function boardPage(state) {
  const { followed, starts, form } = state;
  const other = starts ? "board" : "starts";
  const hand = [
    !starts && gameBar(state),
    sheet(state),
    dock(state),
    lineButtons(state),
    followed && !starts && story(followed, state),
  ];
  return page(
    starts ? "board starts" : "board",
    el(
      "div",
      { class: "heading" },
      el("h1", {}, t(starts ? "starts.title" : "board.heading")),
      el("a", { href: stillWatching(`/${other}`) }, t(starts ? "board.heading" : "starts.title")),
    ),
    starts && startsBar(starts),
    el("div", { class: "telling" }, el("div", { class: "hand column" }, hand), tools(state)),
    followed && study(followed, state),
    form && gameDialog(form, state.jobs),
  );
}

/** @param {State} state */
function tools(state) {
  const { followed, game, isFollowed } = state;
  const { step } = stepOf(state);
  const isDealt = isFollowed && followed && step && step.street > 0;
  const hand = followed && { ...followed.hand, over: step?.to_act === null };
  const odds = isDealt && oddsLink({ seats: step.seats, hand, you: game.you });
  // The table's address lets anyone watch it, so it stays out of a link that is passed on.
  const link = `${location.origin}/board?${queryOf(state)}`;
  const quiet = { class: "quiet" };
  return el(
    "div",
    { class: "tools" },
    button(t("odds.link"), () => screen.copyAndTell(link), quiet),
    isDealt && [
      screen.workButton("board.keep", () => keepInLibrary(followed), "quiet"),
      button(t("board.download"), () => save(new Blob([followed.phh]), FILE_NAME), quiet),
    ],
    odds && el("a", { class: "button quiet", href: odds }, t("odds.title")),
    button(t("board.new"), () => change({ ...newHand(game.players.length), game }), quiet),
    el("p", { class: "fine", role: "status" }, state.saved),
  );
}

/** @param {FollowedHand} followed */
async function keepInLibrary({ phh }) {
  await ensureProfile();
  /** @type {UploadResult} */
  const { first } = await ask(...libraryRequest("/files", { name: FILE_NAME }, new Blob([phh])));
  const href = stillWatching("/review", new URLSearchParams(first ? { id: first } : {}));
  update({ saved: [t("app.saved"), " ", el("a", { href }, t("review.this"))] });
}
