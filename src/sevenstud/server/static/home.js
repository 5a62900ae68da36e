/** The front page. */

import { ask, command } from "./api.js";
import { cardRow } from "./cards.js";
import { openDialog, toast } from "./dialogs.js";
import { button, checkbox, el, field, select } from "./dom.js";
import { showPage } from "./frame.js";
import { recall, remember } from "./memory.js";
import { nameInput, takeSeat } from "./seating.js";
import { say, seconds, t } from "./words.js";

/** @type {Record<string, string[]>} */
const LEVELS = {
  mixed: ["rookie", "shark", "caller", "rookie", "shark"],
  easy: ["caller", "random", "caller", "random", "caller"],
  medium: Array(5).fill("rookie"),
  hard: Array(5).fill("shark"),
};

export function showHome() {
  const play = button(t("home.play"), () => whileBusy(play, playBots), { class: "primary big" });
  const level = select(
    { "aria-label": say("home.level") },
    Object.keys(LEVELS).map((name) => [name, say(`level.${name}`)]),
    recall("level") ?? "mixed",
  );
  level.onchange = () => remember("level", level.value);
  const last = recall("last-table");
  showPage(
    "home",
    el("div", { class: "fan" }, cardRow(["??", "??", "Ac", "Ad", "Kh", "Ks", "??"])),
    el("h1", {}, t("app.title")),
    el("p", { class: "lead" }, t("home.lead")),
    el("div", { class: "row" }, play, level),
    button(t("home.host"), askSettings, { class: "big" }),
    last && el("a", { href: `/t/${last}` }, t("home.back")),
    el("p", { class: "fine" }, t("home.play_money")),
  );
}

/**
 * @param {HTMLButtonElement} pressed
 * @param {() => Promise<void>} work
 */
async function whileBusy(pressed, work) {
  pressed.disabled = true;
  await work().catch(toast);
  pressed.disabled = false;
}

/**
 * @param {object} settings
 * @param {string} name
 */
async function openTable(settings, name) {
  const { table, host_token: token } = await ask("/tables", { body: settings });
  remember(`host.${table}`, token);
  await takeSeat(table, name);
  return { table, token };
}

async function playBots() {
  const { table, token } = await openTable({ timer: 0 }, recall("name") ?? say("home.guest"));
  for (const bot of LEVELS[recall("level") ?? "mixed"] ?? [])
    await command(table, token, { type: "add_bot", bot });
  await command(table, token, { type: "start" });
  location.assign(`/t/${table}`);
}

function askSettings() {
  /** @type {(name: string, more?: object) => HTMLElement} */
  const amount = (name, more) =>
    field(
      t(`form.${name}`),
      el("input", { name, dir: "ltr", placeholder: say("form.usual"), ...more }),
    );
  /** @type {(name: string, choices: [string | number, string][], chosen?: number) => HTMLElement} */
  const choice = (name, choices, chosen) =>
    field(t(`form.${name}`), select({ name }, choices, chosen));
  /** @type {(numbers: number[], label?: (n: number) => string) => [number, string][]} */
  const numbered = (numbers, label = String) =>
    numbers.map((n) => [n, n ? label(n) : say("form.none")]);

  const stakes = amount("stakes", { value: "20/40", required: true, placeholder: "20/40" });
  const noLimitAnte = field(
    t("form.ante"),
    el("input", { name: "no_limit_ante", dir: "ltr", value: 5 }),
  );
  const ante = amount("ante");
  const cap = choice("cap", numbered([3, 4, 5, 0]), 4);
  const openPair = checkbox(t("form.open_pair"), { name: "open_pair" });
  const create = el("button", { class: "primary big" }, t("form.create"));
  const form = el(
    "form",
    {},
    field(t("form.name"), nameInput()),
    el(
      "div",
      { class: "pairs" },
      choice("limit", [
        ["fixed", say("form.fixed_limit")],
        ["none", say("form.no_limit")],
      ]),
      stakes,
      noLimitAnte,
      amount("stack"),
      choice("seats", numbered([2, 3, 4, 5, 6, 7, 8]), 8),
      choice("timer", numbered([15, 30, 60, 120, 0], seconds), 30),
    ),
    el(
      "details",
      {},
      el("summary", {}, t("form.more")),
      el("div", { class: "pairs" }, ante, amount("bring_in"), cap),
      openPair,
      checkbox(t("form.board_tie"), { name: "board_tie" }),
    ),
    create,
  );
  const typed = (/** @type {string} */ name) => String(new FormData(form).get(name) ?? "").trim();
  const showLimit = () => {
    noLimitAnte.hidden = typed("limit") === "fixed";
    for (const fixedOnly of [stakes, ante, cap, openPair]) fixedOnly.hidden = !noLimitAnte.hidden;
  };
  form.onchange = showLimit;
  showLimit();
  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(create, async () => {
      const { table } = await openTable(settingsFrom(typed), typed("name"));
      remember("name", typed("name"));
      location.assign(`/t/${table}`);
    });
  };
  openDialog("home.host", form);
}

/** @param {(name: string) => string} typed */
function settingsFrom(typed) {
  const limit =
    typed("limit") === "fixed"
      ? {
          stakes: typed("stakes"),
          ante: typed("ante") || null,
          cap: Number(typed("cap")) || null,
          open_pair: Boolean(typed("open_pair")),
        }
      : { no_limit: true, ante: typed("no_limit_ante") || null };
  return {
    ...limit,
    stack: typed("stack") || null,
    bring_in: typed("bring_in") || null,
    board_tie: typed("board_tie") ? "suit" : "position",
    seats: Number(typed("seats")),
    timer: Number(typed("timer")),
  };
}
