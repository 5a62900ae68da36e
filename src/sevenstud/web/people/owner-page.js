/** For whoever runs the server: what is running, what is stored, and what has gone wrong. */
/** @import {Child} from "../shared/patch.js" */
/** @import {ListedGame, OwnersView} from "../shared/types.js" */
/** @typedef {keyof typeof GAME_ACTIONS} GameAction */
/** @typedef {{game: ListedGame, action?: GameAction} | {club: string} | {damaged: string}} Question */
/** @typedef {typeof screen.state} State */

import { finePrint } from "../shared/blocks.js";
import { takeFragment } from "../shared/browser.js";
import { button, checkbox } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { failure, page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { asProfile, ensureProfile, linkTable } from "../shared/profile.js";
import { Screen } from "../shared/screen.js";
import { dateText, t, timeOfDay } from "../shared/words.js";
import { clubRow, gameFacts, gameRow, gameTitle, listing, namesIn, section } from "./listings.js";

const REFRESH = 10000; // ms
const linkToken = takeFragment().get("token");

const screen = new Screen({
  all: /** @type {OwnersView | Error | null} */ (null),
  /** Which page of the games is on show. */
  at: 1,
  question: /** @type {Question | null} */ (null),
});
const { update, work, workButton } = screen;
let refreshes = 0;

export function showOwner() {
  screen.show(ownerPage);
  load();
  setInterval(() => {
    const { all, isBusy, question } = screen.state;
    if (!(document.hidden || isBusy || question || all instanceof Error)) refresh().catch(() => {});
  }, REFRESH);
}

async function load() {
  try {
    await ensureProfile();
    // An old link is no fault, in a browser that is the owner's already.
    if (linkToken) await asProfile("/owner", { token: linkToken }).catch(() => {});
    await refresh();
  } catch (error) {
    update({ all: /** @type {Error} */ (error) });
  }
}

/** @type {(at?: number) => Promise<void>} */
async function refresh(at = screen.state.at) {
  const mine = ++refreshes;
  /** @type {OwnersView} */
  const all = await asProfile(`/owner?page=${at}`);
  if (at > 1 && at > all.pages) return refresh(at - 1);
  if (mine === refreshes) update({ all, at });
}

/** @type {(route: string, body: object) => Promise<void>} */
async function change(route, body) {
  await asProfile(`/owner/${route}`, body);
  update({ question: null });
  await refresh();
}

/** @satisfies {Record<string, (table: string) => Promise<void>>} */
const GAME_ACTIONS = {
  async take(table) {
    await change("roles", { table });
    await linkTable(table);
    location.assign(`/t/${table}`);
  },
  end: (table) => change("ending", { table }),
  delete: (table) => change("removal", { table }),
};

/** @param {string} club */
async function takeClub(club) {
  await change("roles", { club });
  location.assign(`/c/${club}`);
}

/** @param {State} state */
function ownerPage({ all, at, question }) {
  if (!all || all instanceof Error) return page("people", all && failure(all, load));
  const running = all.running.map(({ game, connected }) =>
    managedRow(game, [" · ", t("owner.connected", { count: connected })]),
  );
  const clubs = all.clubs.map((each) =>
    clubRow(each, askButton("owner.take", { club: each.club })),
  );
  const keep = (/** @type {boolean} */ isKept) =>
    work(() => change("settings", { open_to_all: !isKept }));
  return page(
    "people",
    el("h1", {}, t("owner.title")),
    finePrint("owner.about", { version: all.version }),
    el("a", { class: "button primary", href: "/" }, t("owner.host")),
    checkbox(t("owner.only_me"), !all.open_to_all, keep),
    el("a", { class: "button", href: "/review" }, t("owner.library")),
    finePrint("owner.library_about"),
    section(
      "owner.running",
      running.length ? listing(running) : el("p", {}, t("owner.none_running")),
    ),
    all.damaged.length > 0 && damagedGames(all),
    all.faults.length > 0 && faults(all),
    clubs.length > 0 && section("owner.clubs", listing(clubs)),
    storedGames(all, at),
    question && questionDialog(question),
  );
}

/** @type {(label: string, question: Question) => Child} */
const askButton = (label, question) =>
  button(t(label), () => update({ question }), { class: "quiet" });

/** @type {(game: ListedGame, more?: Child) => Child} */
const managedRow = (game, more) =>
  gameRow(game, [
    askButton("owner.manage", { game }),
    namesIn(game),
    el("small", { class: "names" }, el("bdi", {}, game.table.slice(0, 6)), more), // as in the log
  ]);

/** @type {(all: OwnersView, at: number) => Child} */
function storedGames({ games, stored, pages }, at) {
  /** @type {(label: string, to: number) => Child} */
  const turn = (label, to) =>
    button(t(label), () => work(() => refresh(to)), { disabled: to < 1 || to > pages });
  const place = el("span", {}, t("owner.page", { page: at, pages }));
  const turns = [turn("owner.newer", at - 1), place, turn("owner.older", at + 1)];
  return section(
    "owner.games",
    el("p", { class: "fine" }, t("owner.stored", { count: stored }), " ", t("owner.expiry")),
    games.length ? listing(games.map((game) => managedRow(game))) : el("p", {}, t("listing.none")),
    pages > 1 && el("div", { class: "heading" }, turns),
  );
}

/** @param {OwnersView} all */
function damagedGames({ damaged }) {
  const rows = damaged.map((table) => {
    const link = el("a", { href: `/t/${table}` }, el("bdi", {}, table.slice(0, 6)));
    return el("li", { key: table }, link, askButton("owner.delete", { damaged: table }));
  });
  return section("owner.damaged", finePrint("owner.damaged_about"), listing(rows));
}

/** @param {OwnersView} all */
function faults(all) {
  const rows = all.faults.map(({ time, text }) => {
    const when = el("small", {}, dateText(time), " · ", timeOfDay(time));
    return el("li", {}, el("div", {}, when, el("div", { lang: "en", dir: "ltr" }, text)));
  });
  return section("owner.faults", finePrint("owner.faults_about"), listing(rows));
}

/** @type {(question: Question) => Child} */
function questionDialog(question) {
  const close = () => update({ question: null });
  /** @type {(action: GameAction, of: string, job: () => Promise<void>, about?: Child) => Child} */
  const confirm = (action, of, job, about) =>
    dialog(
      { title: `owner.${action}`, close },
      about,
      el("p", {}, t(`owner.${action}_${of}`)),
      workButton(`owner.${action}`, job, action === "take" ? "primary" : "danger"),
    );
  if ("club" in question) return confirm("take", "club", () => takeClub(question.club));
  if ("damaged" in question)
    return confirm("delete", "table", () => GAME_ACTIONS.delete(question.damaged));
  const { game, action } = question;
  const about = el("p", {}, gameTitle(game), gameFacts(game), namesIn(game));
  if (action) return confirm(action, "table", () => GAME_ACTIONS[action](game.table), about);
  /** @type {GameAction[]} */
  const actions = game.status === "ended" ? ["delete"] : ["take", "end", "delete"];
  const buttons = actions.map((action) =>
    button(t(`owner.${action}`), () => update({ question: { game, action } })),
  );
  return dialog({ title: "owner.manage", close }, about, buttons);
}
