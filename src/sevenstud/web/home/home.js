/** The front page. */
/** @import {Child} from "../shared/patch.js" */
/** @import {State} from "./state.js" */

import { command } from "../shared/api.js";
import { finePrint, pairs } from "../shared/blocks.js";
import { cardRow } from "../shared/cards.js";
import { button, choicesOf, select } from "../shared/controls.js";
import { page } from "../shared/frame.js";
import { botWarnings, GAME_CHOICES, gameSettings, variantsIn } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { permissions } from "../shared/profile.js";
import { openTable } from "../shared/seating.js";
import { recall, remember } from "../shared/storage.js";
import { say, t, wordsIn } from "../shared/words.js";
import { hostDialog, openForm } from "./host-form.js";
import { club, goToNewTable, screen, update } from "./state.js";

/** @type {Record<string, string[]>} */
const LEVELS = {
  mixed: ["rookie", "shark", "caller", "rookie", "shark"],
  easy: ["caller", "random", "caller", "random", "caller"],
  medium: Array(5).fill("rookie"),
  hard: Array(5).fill("shark"),
  expert: Array(5).fill("pro"),
  master: Array(5).fill("master"),
};

export function showHome() {
  screen.show(homePage);
  permissions().then(update, () => {});
  if (club)
    openForm(new URLSearchParams(location.search).has("tournament") ? "tournament" : "cash");
  addEventListener("pageshow", () => update({ isLeaving: false })); // Back may bring this page back.
}

async function playBots() {
  const { game, level } = screen.state;
  const name = recall("name") ?? say("home.guest");
  const { table, host_token: token } = await openTable({ ...gameSettings(game), timer: 0, name });
  for (const bot of LEVELS[level] ?? []) await command(table, token, { type: "add_bot", bot });
  await command(table, token, { type: "start" });
  return table;
}

/** @param {State} state */
function homePage(state) {
  // The server may no longer have the one that this browser remembers.
  const last = state.games.find(({ table }) => table === recall("last-table"));
  return page(
    "home",
    el(
      "div",
      { class: "welcome" },
      el("div", { class: "fan" }, cardRow(["??", "??", "Ac", "Ad", "Kh", "Ks", "??"])),
      el("h1", {}, t("app.title")),
      el("p", { class: "lead" }, t("home.lead")),
    ),
    el(
      "div",
      { class: "column ways-in" },
      state.mayOpen ? newGames(state) : el("p", {}, t("error.owner_opens")),
      el(
        "nav",
        { "aria-label": say("home.more") },
        link("/learn", "home.learn"),
        link("/board", "home.board"),
        link("/starts", "starts.title"),
        link("/me", "home.profile"),
        state.isOwner && link("/owner", "owner.title"),
        last && link(`/t/${last.table}`, "home.back"),
      ),
      finePrint("home.play_money"),
    ),
    state.hosting && hostDialog(state),
  );
}

/** @param {State} state */
const newGames = (state) => [
  againstBots(state),
  botWarnings(LEVELS[state.level] ?? [], variantsIn(state.game)),
  pairs(
    button(t("home.host"), () => openForm("cash"), { class: "big" }),
    button(t("home.host_tournament"), () => openForm("tournament"), { class: "big" }),
  ),
];

/** @type {(href: string, label: string) => Child} */
const link = (href, label) => el("a", { href }, t(label));

/** @param {State} state */
function againstBots(state) {
  return el(
    "div",
    { class: "pairs bots", meaning: String(state.hosting) },
    button(t("home.play"), () => goToNewTable(playBots), {
      class: "primary big",
      disabled: state.isBusy || state.isLeaving,
    }),
    rememberedChoice("game", GAME_CHOICES, state),
    rememberedChoice("level", choicesOf(Object.keys(LEVELS), wordsIn("level")), state),
  );
}

/** @type {(name: "game" | "level", choices: [string, string][], state: State) => Child} */
function rememberedChoice(name, choices, state) {
  const choose = (/** @type {string} */ value) => {
    remember(name, value);
    update({ [name]: value });
  };
  return select(choices, state[name], choose, { "aria-label": say(`home.${name}`) });
}
