/** For whoever runs the server: what is running, what is stored, and what has gone wrong. */
/** @import {Child, Screen} from "../shared/patch.js" */
/** @import {OwnersView, ListedGame} from "../shared/types.js" */
/** @import {Working} from "./screens.js" */
/** @typedef {"take" | "end" | "delete"} Deed */
/** @typedef {{game: ListedGame, deed?: Deed} | {club: string} | {damaged: string}} Question */
/** @typedef {Working & {all: OwnersView | Error | null, at: number, question: Question | null}} State */

import { Refusal } from "../shared/api.js";
import { button, checkbox } from "../shared/controls.js";
import { dialog, toast, toaster } from "../shared/dialogs.js";
import { failure, page } from "../shared/frame.js";
import { createScreen, el } from "../shared/patch.js";
import { asProfile, ensureProfile, linkTable } from "../shared/profile.js";
import { dateText, t, timeOfDay } from "../shared/words.js";
import {
  AT_REST,
  clubRow,
  gameFacts,
  gameRow,
  gameTitle,
  namesIn,
  section,
  takeFragment,
  worker,
} from "./screens.js";

const LOOK_EVERY = 10000; // ms

export function showOwner() {
  const token = takeFragment().get("token");
  /** @type {State} */
  const initial = { ...AT_REST, all: null, at: 1, question: null };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, draw);
  const { update } = screen;
  const work = worker(screen, toaster(update));
  let looks = 0;

  /** @type {(at?: number) => Promise<void>} */
  async function look(at = screen.state.at) {
    const mine = ++looks;
    /** @type {OwnersView} */
    const all = await asProfile(`/owner?page=${at}`);
    if (at > 1 && at > all.pages) return look(at - 1);
    if (mine === looks) update({ all, at });
  }

  async function load() {
    try {
      await ensureProfile();
      // An old link is no fault, in a browser that is the owner's already.
      if (token) await asProfile("/owner", { token }).catch(() => {});
      await look();
    } catch (error) {
      update({ all: error instanceof Error ? error : new Refusal({ code: "other" }) });
    }
  }

  /** @type {(route: string, body: object) => Promise<void>} */
  async function change(route, body) {
    await asProfile(`/owner/${route}`, body);
    update({ question: null });
    await look();
  }

  /** @type {Record<Deed, (table: string) => Promise<void>>} */
  const deeds = {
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

  /** @type {(question: Question, state: State) => Child} */
  function asking(question, { isBusy, toast: news }) {
    const close = () => update({ question: null });
    /** @type {(deed: Deed, about: string, job: () => Promise<void>) => Child} */
    const confirm = (deed, about, job) => [
      el("p", {}, t(about)),
      button(t(`owner.${deed}`), () => work(job), {
        class: deed === "take" ? "primary" : "danger",
        disabled: isBusy,
      }),
    ];
    if ("club" in question) {
      const body = confirm("take", "owner.take_club", () => takeClub(question.club));
      return dialog({ title: "owner.take", close }, body, toast(news));
    }
    if ("damaged" in question) {
      const body = confirm("delete", "owner.delete_table", () => deeds.delete(question.damaged));
      return dialog({ title: "owner.delete", close }, body, toast(news));
    }
    const { game, deed } = question;
    /** @type {Deed[]} */
    const choices = game.status === "ended" ? ["delete"] : ["take", "end", "delete"];
    return dialog(
      { title: deed ? `owner.${deed}` : "owner.manage", close },
      el("p", {}, gameTitle(game), gameFacts(game), namesIn(game)),
      deed
        ? confirm(deed, `owner.${deed}_table`, () => deeds[deed](game.table))
        : choices.map((each) =>
            button(t(`owner.${each}`), () => update({ question: { game, deed: each } })),
          ),
      toast(news),
    );
  }

  /** @type {(game: ListedGame, more?: Child) => Child} */
  const row = (game, more) =>
    gameRow(game, [
      button(t("owner.manage"), () => update({ question: { game } }), { class: "quiet" }),
      namesIn(game),
      el("small", { class: "names" }, el("bdi", {}, game.table.slice(0, 6)), more), // as in the log
    ]);

  /** @type {(all: OwnersView, at: number) => Child} */
  function pager({ pages }, at) {
    /** @type {(label: string, to: number) => Child} */
    const turn = (label, to) =>
      button(t(label), () => work(() => look(to)), { disabled: to < 1 || to > pages });
    const place = el("span", {}, t("owner.page", { page: at, pages }));
    const turns = [turn("owner.newer", at - 1), place, turn("owner.older", at + 1)];
    return pages > 1 && el("div", { class: "heading" }, turns);
  }

  /** @param {State} state */
  function draw(state) {
    const { all, at, question } = state;
    if (!all) return page("people");
    if (all instanceof Error) return page("people", failure(all, load));
    const running = all.running.map(({ game, connected }) =>
      row(game, [" · ", t("owner.connected", { count: connected })]),
    );
    const clubs = all.clubs.map((each) => {
      const ask = () => update({ question: { club: each.club } });
      return clubRow(each, button(t("owner.take"), ask, { class: "quiet" }));
    });
    const damaged = all.damaged.map((table) =>
      el(
        "li",
        { key: table },
        el("a", { href: `/t/${table}` }, el("bdi", {}, table.slice(0, 6))),
        button(t("owner.delete"), () => update({ question: { damaged: table } }), {
          class: "quiet",
        }),
      ),
    );
    const keep = (/** @type {boolean} */ isKept) =>
      work(() => change("settings", { open_to_all: !isKept }));
    return page(
      "people",
      el("h1", {}, t("owner.title")),
      el("p", { class: "fine" }, t("owner.about", { version: all.version })),
      checkbox(t("owner.only_me"), !all.open_to_all, keep),
      el("a", { class: "button", href: "/review" }, t("owner.library")),
      el("p", { class: "fine" }, t("owner.library_about")),
      section("owner.running", listing(running, "owner.none_running")),
      damaged.length > 0 &&
        section(
          "owner.damaged",
          el("p", { class: "fine" }, t("owner.damaged_about")),
          listing(damaged),
        ),
      all.faults.length > 0 && faults(all),
      clubs.length > 0 && section("owner.clubs", listing(clubs)),
      section(
        "owner.games",
        el("p", { class: "fine" }, t("owner.stored", { count: all.stored })),
        listing(all.games.map((game) => row(game))),
        pager(all, at),
      ),
      question ? asking(question, state) : toast(state.toast),
    );
  }

  update({});
  load();
  setInterval(() => {
    const { all, isBusy, question } = screen.state;
    if (!(document.hidden || isBusy || question || all instanceof Error)) look().catch(() => {});
  }, LOOK_EVERY);
}

/** @type {(rows: Child[], none?: string) => Child} */
const listing = (rows, none = "listing.none") =>
  rows.length ? el("ul", { class: "listing" }, rows) : el("p", {}, t(none));

/** @param {OwnersView} all */
function faults(all) {
  const rows = all.faults.map(({ time, text }) => {
    const when = el("small", {}, dateText(time), " · ", timeOfDay(time));
    return el("li", {}, el("div", {}, when, el("div", { lang: "en", dir: "ltr" }, text)));
  });
  return section(
    "owner.faults",
    el("p", { class: "fine" }, t("owner.faults_about")),
    listing(rows),
  );
}
