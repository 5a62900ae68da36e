/** The front page. */
/** @import {Child, Screen} from "../shared/patch.js" */
/** @import {Refusal} from "../shared/api.js" */
/** @import {Draft} from "../shared/structure-draft.js" */
/** @import {Typed} from "./host-form.js" */
/**
 * @typedef {object} State
 * @property {string} game to play against bots
 * @property {string} level
 * @property {"cash" | "tournament" | null} hosting which form is open
 * @property {Draft} draft
 * @property {boolean} isPlanning
 * @property {Typed} typed
 * @property {Refusal | null} refusal
 * @property {number} tries
 * @property {boolean} isBusy
 * @property {boolean} mayOpen whether the server's owner lets him open tables
 * @property {boolean} isOwner
 * @property {string | null} toast
 */

import { command } from "../shared/api.js";
import { cardRow } from "../shared/cards.js";
import { button, select } from "../shared/controls.js";
import { dialog, toast, toaster } from "../shared/dialogs.js";
import { page } from "../shared/frame.js";
import { GAME_CHOICES, gameSettings } from "../shared/games.js";
import { recall, remember } from "../shared/memory.js";
import { createScreen, el } from "../shared/patch.js";
import { rememberName, standing } from "../shared/profile.js";
import { openTable } from "../shared/seating.js";
import { drafting, forOtherLimit, isOfStructure, NO_PLAN } from "../shared/structure-draft.js";
import { say, t } from "../shared/words.js";
import { hostForm, settingsFrom, UNTOUCHED } from "./host-form.js";

/** @type {Record<string, string[]>} */
const LEVELS = {
  mixed: ["rookie", "shark", "caller", "rookie", "shark"],
  easy: ["caller", "random", "caller", "random", "caller"],
  medium: Array(5).fill("rookie"),
  hard: Array(5).fill("shark"),
  expert: Array(5).fill("pro"),
};

export function showHome() {
  // A club's page sends its members here to open a game in it.
  const query = new URLSearchParams(location.search);
  const club = query.get("club");
  /** @type {State} */
  const initial = {
    game: recall("game") ?? "high",
    level: recall("level") ?? "mixed",
    hosting: null,
    draft: NO_PLAN,
    isPlanning: false,
    typed: { ...UNTOUCHED, name: recall("name") ?? "" },
    refusal: null,
    tries: 0,
    isBusy: false,
    mayOpen: true,
    isOwner: false,
    toast: null,
  };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, draw);
  const { update } = screen;
  const tell = toaster(update);
  const changeDraft = drafting({
    draft: () => screen.state.draft,
    noLimit: () => screen.state.typed.limit !== "fixed",
    update,
    tell,
  });

  /** @param {State["hosting"]} hosting */
  function openForm(hosting) {
    update({ hosting, refusal: null });
    if (hosting === "tournament") changeDraft({}, true);
  }

  /** @param {Partial<Typed>} changes */
  function changeTyped(changes) {
    const { typed, hosting, draft } = screen.state;
    update({ typed: { ...typed, ...changes }, refusal: null });
    if (changes.limit) changeDraft(forOtherLimit(draft), hosting === "tournament");
  }

  /**
   * It stays busy once it has worked, until the table has loaded.
   * @param {() => Promise<string>} openOne
   */
  async function goToTable(openOne) {
    update({ isBusy: true, refusal: null });
    try {
      location.assign(`/t/${await openOne()}`);
    } catch (error) {
      const refusal = /** @type {Refusal} */ (error);
      const field = refusal.field ?? "";
      const hasField = screen.state.hosting && (field in UNTOUCHED || isOfStructure(field));
      update({ isBusy: false, refusal: hasField ? refusal : null, tries: screen.state.tries + 1 });
      if (!hasField) tell(error);
    }
  }

  /** @param {State} state */
  function draw(state) {
    /** @type {(name: "game" | "level", choices: [string, string][]) => Child} */
    const choice = (name, choices) => {
      const choose = (/** @type {string} */ value) => {
        remember(name, value);
        update({ [name]: value });
      };
      return select(choices, state[name], choose, { "aria-label": say(`home.${name}`) });
    };
    const levels = choice(
      "level",
      Object.keys(LEVELS).map((name) => [name, say(`level.${name}`)]),
    );
    const play = button(t("home.play"), () => goToTable(() => playBots(state)), {
      class: "primary big",
      disabled: state.isBusy || !state.mayOpen,
    });
    const submit = () => goToTable(() => host(screen.state, club));
    const form = hostForm(state, changeTyped, changeDraft, submit);
    const note = toast(state.toast);
    const close = () => (club ? location.assign(`/c/${encodeURIComponent(club)}`) : openForm(null));
    const title = state.hosting === "cash" ? "home.host" : "home.host_tournament";
    const hosts = { class: "big", disabled: !state.mayOpen };
    const last = recall("last-table");
    return page(
      "home",
      el("div", { class: "fan" }, cardRow(["??", "??", "Ac", "Ad", "Kh", "Ks", "??"])),
      el("h1", {}, t("app.title")),
      el("p", { class: "lead" }, t("home.lead")),
      !state.mayOpen && el("p", { class: "warning" }, t("error.owner_opens")),
      el(
        "div",
        { class: "pairs bots", steady: String(state.hosting) },
        play,
        choice("game", GAME_CHOICES),
        levels,
      ),
      state.game !== "high" &&
        LEVELS[state.level]?.includes("shark") &&
        el("p", { class: "fine" }, t("home.shark_knows_high")),
      el(
        "div",
        { class: "pairs" },
        button(t("home.host"), () => openForm("cash"), hosts),
        button(t("home.host_tournament"), () => openForm("tournament"), hosts),
      ),
      last && el("a", { href: `/t/${last}` }, t("home.back")),
      el("a", { href: "/me" }, t("home.profile")),
      state.isOwner && el("a", { href: "/owner" }, t("owner.title")),
      el("p", { class: "fine" }, t("home.play_money")),
      state.hosting ? dialog({ title, close }, form, note) : note,
    );
  }

  update({});
  standing().then(update, () => {});
  if (club) openForm(query.has("tournament") ? "tournament" : "cash");
  addEventListener("pageshow", () => update({ isBusy: false })); // Back may bring this page back.
}

/**
 * @param {State} state
 * @param {string | null} club
 */
async function host(state, club) {
  const { name } = state.typed;
  const { table } = await openTable({ ...settingsFrom(state), club, name });
  await rememberName(name);
  return table;
}

/** @param {State} state */
async function playBots({ game, level }) {
  const name = recall("name") ?? say("home.guest");
  const { table, host_token: token } = await openTable({ ...gameSettings(game), timer: 0, name });
  for (const bot of LEVELS[level] ?? []) await command(table, token, { type: "add_bot", bot });
  await command(table, token, { type: "start" });
  return table;
}
