/** How to play. */
/** @import {Child} from "../shared/patch.js" */

import { watchTable } from "../shared/back-to-table.js";
import { cardRow } from "../shared/cards.js";
import { page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { Screen } from "../shared/screen.js";
import { t } from "../shared/words.js";

const STEPS = {
  third: "?? ?? 4c",
  middle: "?? ?? 4c Kh 9d Ks",
  seventh: "?? ?? 4c Kh 9d Ks ??",
  showdown: "9s 2h 4c Kh 9d Ks Jc",
};
const HANDS = {
  straight_flush: "9h 8h 7h 6h 5h",
  four_of_a_kind: "Qs Qh Qd Qc 3d",
  full_house: "8s 8d 8c Kh Kd",
  flush: "Ac Jc 8c 6c 2c",
  straight: "Td 9s 8h 7c 6d",
  three_of_a_kind: "7s 7h 7d Kc 2s",
  two_pair: "Ks Kh 9s 9d Jc",
  pair: "As Ad Th 6c 3s",
  high_card: "Ah Qd 9c 5s 3h",
};

const RAZZ = {
  razz_best: "5h 4d 3c 2s Ah",
  razz_order: ["7s 5d 4c 3h 2s", "7d 6c 3s 2h Ad"],
  razz_pairs: ["Ks Qd Jc Th 9s", "As Ad 4c 3h 2d"],
};
const HILO = {
  hilo_low: "8s 6d 4c 2h As",
  hilo_scoop: "6h 5d 4c 3s 2h",
  hilo_quarter: ["7s 4d 3c 2h As", "7d 4c 3h 2s Ad"],
};
const TIES = {
  kicker: ["Ks Kh Ad 9c 7s", "Kd Kc Qs 9h 7d"],
  split: ["Ts 9d 8c 7h 6s", "Th 9c 8d 7s 6c"],
};

export function showHelp() {
  const screen = new Screen({});
  screen.show(helpPage);
  watchTable(screen.redraw);
}

/** @type {(examples: Record<string, string | string[]>, prefix: string) => Child} */
const items = (examples, prefix) =>
  Object.entries(examples).map(([key, hands]) => {
    const rows = [hands].flat().map((cards) => cardRow(cards.split(" ")));
    return el("li", {}, el("p", {}, t(prefix + key)), rows);
  });

/** @type {(...keys: string[]) => Child} */
const paragraphs = (...keys) => keys.map((key) => el("p", {}, t(`help.${key}`)));

function helpPage() {
  return page(
    "help",
    el("h1", {}, t("help.title")),
    paragraphs("goal"),
    el("a", { class: "button primary", href: "/learn" }, t("home.learn")),
    el("ol", { class: "steps" }, items(STEPS, "help.")),
    paragraphs("common"),
    el("h2", {}, t("help.betting")),
    paragraphs("moves", "fixed", "cap", "no_limit", "all_in", "run_out", "dead"),
    el("h2", {}, t("help.hands")),
    el("ol", { class: "hands" }, items(HANDS, "category.")),
    el("h2", {}, t("help.ties")),
    el("ol", {}, items(TIES, "help.")),
    paragraphs("odd_chip", "result"),
    el("h2", {}, t("variant.razz")),
    paragraphs("razz", "razz_order_of_play"),
    el("ol", {}, items(RAZZ, "help.")),
    el("h2", {}, t("variant.hilo")),
    paragraphs("hilo"),
    el("ol", {}, items(HILO, "help.")),
    paragraphs("hilo_odd_chip"),
    el("h2", {}, t("help.mixes")),
    paragraphs("mixed", "dealers_choice"),
    el("h2", {}, t("help.table")),
    paragraphs("timer", "leaving", "presses", "keys", "screen_reader"),
    el("h2", {}, t("help.one_room")),
    paragraphs("big_screen"),
  );
}
