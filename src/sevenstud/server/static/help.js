/** How to play. */

import { cardRow } from "./cards.js";
import { el } from "./dom.js";
import { showPage } from "./frame.js";
import { t } from "./words.js";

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

export function showHelp() {
  /** @type {(examples: Record<string, string>, prefix: string) => HTMLElement[]} */
  const items = (examples, prefix) =>
    Object.entries(examples).map(([key, cards]) =>
      el("li", {}, el("p", {}, t(prefix + key)), cardRow(cards.split(" "))),
    );
  showPage(
    "help",
    el("h1", {}, t("help.title")),
    el("p", {}, t("help.goal")),
    el("ol", { class: "steps" }, ...items(STEPS, "help.")),
    el("h2", {}, t("help.betting")),
    ...["fixed", "no_limit", "all_in", "dead"].map((key) => el("p", {}, t(`help.${key}`))),
    el("h2", {}, t("help.hands")),
    el("ol", { class: "hands" }, ...items(HANDS, "category.")),
    el("h2", {}, t("help.table")),
    ...["timer", "keys"].map((key) => el("p", {}, t(`help.${key}`))),
  );
}
