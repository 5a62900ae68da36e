/** The odds calculator. Its address always holds the question, so that it can be shared. */
/** @import {Equity} from "./types.js" */

import { ask } from "./api.js";
import { card } from "./cards.js";
import { copyLink } from "./dialogs.js";
import { button, el, field, fill } from "./dom.js";
import { showPage } from "./frame.js";
import { language, ltr, percent, say, t } from "./words.js";

const MOST_PLAYERS = 8;
const EXAMPLES = {
  "**Ks": "odds.any",
  "(AA,QQ)Ks": "odds.either",
  "TT+Ks": "odds.span",
  ssKs: "odds.suited",
  "20%Ks": "odds.best",
};

export function showOdds() {
  const query = new URLSearchParams(location.search);
  /** @type {(value: string | null) => HTMLInputElement} */
  const input = (value) => {
    const plain = { dir: "ltr", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const box = el("input", { value, ...plain, oninput: () => update(400) });
    box.onfocus = () => aimAt(box);
    return box;
  };
  const given = query.getAll("hand").slice(0, MOST_PLAYERS);
  const hands = [...given, "", ""].slice(0, Math.max(2, given.length)).map(input);
  const [dead, common] = [input(query.get("dead")), input(query.get("common"))];
  const players = el("div", { class: "players" });
  const verdict = el("p", { role: "status", class: "fine" });
  const kinds = el("div", {
    class: "kinds",
    tabindex: 0,
    role: "region",
    "aria-label": say("odds.ends_with"),
  });
  /** @type {WeakMap<HTMLElement, HTMLElement>} */
  const shares = new WeakMap();
  let target = dead;
  let [timer, asked] = [0, 0];

  /** @param {HTMLInputElement} box the one that the picker types into */
  function aimAt(box) {
    target.classList.remove("aimed");
    box.classList.add("aimed");
    target = box;
  }
  /** @param {string} code */
  function type(code) {
    target.value = `${target.value} ${code}`.trim();
  }
  function drawPlayers() {
    const rows = hands.map((box, index) => {
      const share = shares.get(box) ?? el("div", { class: "share" });
      shares.set(box, share);
      const remove = () => {
        hands.splice(index, 1);
        drawPlayers();
      };
      const about = { class: "icon", "aria-label": say("host.remove"), disabled: hands.length < 3 };
      return el(
        "div",
        { class: "player" },
        field(t("odds.player", { number: index + 1 }), box),
        button("✕", remove, about),
        share,
      );
    });
    fill(players, ...rows);
    add.disabled = hands.length === MOST_PLAYERS;
    aimAt(hands.find((box) => !box.value) ?? dead);
    update(0);
  }
  const add = button(t("odds.add"), () => {
    hands.push(input(""));
    drawPlayers();
  });

  const codes = [..."shdc"].flatMap((suit) => [..."AKQJT98765432"].map((rank) => rank + suit));
  const holder = (/** @type {string} */ code) =>
    [...hands, dead, common].find((box) => box.value.includes(code));
  const picks = codes.map((code) =>
    button(card(code), () => {
      const box = holder(code);
      if (box) box.value = box.value.replace(new RegExp(`${code} ?`), "").trim();
      else type(code);
      update(250);
    }),
  );
  const unknown = button(t("odds.unknown"), () => {
    type("??");
    update(250);
  });

  /** @param {number} delay */
  function update(delay) {
    for (const [index, pick] of picks.entries())
      pick.ariaPressed = String(Boolean(holder(codes[index] ?? "")));
    clearTimeout(timer);
    timer = setTimeout(calculate, delay);
  }
  async function calculate() {
    const link = new URLSearchParams(hands.map((box) => ["hand", box.value]));
    if (dead.value) link.set("dead", dead.value);
    if (common.value) link.set("common", common.value);
    history.replaceState(null, "", `?${link}`);
    const mine = ++asked;
    for (const part of [kinds, ...hands.map((box) => shares.get(box))]) part?.replaceChildren();
    const isEmpty = hands.every((box) => !box.value.trim());
    fill(verdict, t(isEmpty ? "odds.start" : "review.working"));
    if (isEmpty) return;
    const body = {
      hands: hands.map((box) => box.value.trim() || "*"),
      dead: dead.value,
      common: common.value,
    };
    /** @type {Equity | Error} */
    const odds = await ask("/odds", { body, patience: 120000 }).catch((error) => error);
    if (mine !== asked) return;
    if (odds instanceof Error) return fill(verdict, el("span", { class: "warning" }, odds.message));
    for (const [index, box] of hands.entries())
      shares.get(box)?.replaceChildren(...shareOf(odds, index));
    fill(
      verdict,
      t(odds.exact ? "odds.exact" : "odds.sampled", { count: odds.deals.toLocaleString(language) }),
    );
    fill(kinds, categories(odds));
  }

  const legend = Object.entries(EXAMPLES).map(([range, key]) =>
    el("li", {}, el("code", {}, ltr(range)), " ", t(key)),
  );
  showPage(
    "odds",
    el("h1", {}, t("odds.title")),
    el(
      "div",
      {},
      players,
      verdict,
      el(
        "div",
        { class: "pairs dead-cards" },
        field(t("felt.dead"), dead),
        field(t("felt.common"), common),
      ),
    ),
    el(
      "div",
      {},
      el("div", { class: "picker", dir: "ltr" }, ...picks),
      el(
        "div",
        { class: "row" },
        unknown,
        add,
        button(t("odds.link"), () => copyLink(location.href)),
      ),
      kinds,
      el(
        "details",
        {},
        el("summary", {}, t("odds.ranges")),
        el("p", {}, t("odds.order")),
        el("ul", {}, ...legend),
      ),
    ),
  );
  drawPlayers();
}

/**
 * @param {Equity} odds
 * @param {number} index
 */
function shareOf({ players, deals, exact }, index) {
  const player = players[index];
  if (!player) return [];
  const error = exact ? "" : ` ±${(100 * player.error).toFixed(2)}`;
  const counts = { wins: percent(player.wins / deals), ties: percent(player.ties / deals) };
  const holdings =
    player.holdings > 1 && t("odds.holdings", { count: player.holdings.toLocaleString(language) });
  return [
    el("b", {}, ltr(percent(player.equity, 2) + error)),
    el("meter", { value: player.equity, "aria-label": say("odds.player", { number: index + 1 }) }),
    el("small", {}, t("odds.wins", counts), holdings && " · ", holdings),
  ];
}

/** @param {Equity} odds */
function categories({ players }) {
  const headings = players.map((_, index) => el("th", { scope: "col" }, String(index + 1)));
  const rows = Object.keys(players[0]?.categories ?? {})
    .reverse()
    .map((kind) => {
      const cells = players.map((player) => el("td", {}, percent(player.categories[kind])));
      return el("tr", {}, el("th", { scope: "row" }, t(`category.${kind}`)), ...cells);
    });
  const head = el("tr", {}, el("th", { scope: "col" }, t("odds.ends_with")), ...headings);
  return el("table", { class: "standings" }, el("thead", {}, head), el("tbody", {}, ...rows));
}
