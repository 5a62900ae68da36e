/** The review screen, when no hand is open. */
/** @import {Child} from "../shared/patch.js" */
/** @import {FilteredHands, Library, Updating} from "../shared/types.js" */
/** @import {State} from "./review-state.js" */

import { Refusal } from "../shared/api.js";
import { finePrint, row } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { failure, page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { t } from "../shared/words.js";
import { filterChip, filters, NO_FILTERS } from "./filters.js";
import { handList, jumpToList } from "./hand-list.js";
import { choose, reload } from "./library-loading.js";
import { overlay, removeMany, sites, tools } from "./library-tools.js";
import { reasonWords } from "./reasons.js";
import { report } from "./report.js";
import { update } from "./review-state.js";
import { addFiles, historiesAmong } from "./uploading.js";
import { groups, habits, periodName, winnings } from "./winnings.js";

/** @type {(name: string) => Child} */
const command = (name) => el("code", { dir: "ltr" }, `sevenstud ${name}`);

/** @param {State} state */
export function libraryPage(state) {
  const { library, trouble, query } = state;
  return page(
    "review",
    query.opponent && library?.count !== 0
      ? opponent(query.opponent, library?.chosen)
      : el(
          "div",
          { class: "review-head" },
          el("h1", {}, t("review.title")),
          library && adding(library),
        ),
    el("div", { role: "status", class: "fine" }, state.news),
    state.mayLackHands && el("p", { role: "note" }, t("review.may_lack_hands")),
    refusals(state),
    trouble && wayOut(trouble),
    library?.updating && updating(library.updating),
    library &&
      el(
        "div",
        { class: "results column", "aria-busy": String(state.isLoading) },
        !query.opponent && problems(library),
        library.chosen && results(library.chosen, state),
      ),
    overlay(state),
  );
}

/** @type {(progress: Updating) => Child} */
const updating = ({ done, total }) =>
  el(
    "label",
    { class: "updating" },
    el("span", {}, t("review.updating", { done, total })),
    el("progress", { value: done, max: total }),
  );

/** @type {(trouble: Error) => Child} */
function wayOut(trouble) {
  const isTheAddress = trouble instanceof Refusal && trouble.code.startsWith("bad_");
  if (!isTheAddress) return failure(trouble, reload);
  const startAgain = () => choose({ ...NO_FILTERS, order: "", by: "" });
  return failure(new Refusal({ code: "bad_filter" }), startAgain, "filter.clear");
}

/**
 * Once he has hands it is folded away, but a drop anywhere on the page still works.
 * @param {Library} library
 */
function adding({ count, is_owners }) {
  /** @type {(label: string, isFolder: boolean) => Child} */
  const picker = (label, isFolder) => {
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const files = [...(target.files ?? [])];
      target.value = ""; // So that the same file can be chosen again.
      addFiles(isFolder ? historiesAmong(files) : files);
    };
    const kind = { name: isFolder ? "folder" : "files", webkitdirectory: isFolder };
    const input = el("input", { type: "file", multiple: true, onchange, ...kind });
    return el("label", { class: isFolder ? "button" : "button primary" }, t(label), input);
  };
  return el(
    "details",
    { class: "drop", open: !count },
    el("summary", {}, count ? t("review.add_more", { count }) : t("review.drop")),
    el("p", {}, t("review.formats"), " ", t(is_owners ? "review.owners" : "review.guests")),
    row(picker("review.files", false), picker("review.folder", true)),
    !count &&
      !is_owners &&
      finePrint("review.imported", { import: command("import"), owner: command("owner") }),
  );
}

/** @type {(state: State) => Child} */
const refusals = ({ refusals }) =>
  refusals.length > 0 &&
  el(
    "div",
    { class: "refusals", role: "log" },
    el(
      "ul",
      { class: "problems fine", tabindex: 0 },
      refusals.slice(-500).map((words) => el("li", {}, words)),
    ),
    button(t("app.close"), () => update({ refusals: [] }), { class: "quiet" }),
  );

/** @type {(library: Library) => Child} */
function problems({ problems, problem_count: count, chosen }) {
  const items = problems.map((fault) => {
    const where = {
      name: fault.file,
      line: String(fault.line),
      status: t(`verdict.${fault.status}`),
    };
    return el("li", {}, t("review.problem", where), " ", reasonWords(fault));
  });
  return (
    count > 0 &&
    el(
      "details",
      { open: !chosen },
      el("summary", {}, t("review.problems", { count })),
      el("ul", { class: "problems fine" }, items),
      removeMany({ count, problems: true }),
    )
  );
}

/** @type {(name: string, chosen: FilteredHands | null | undefined) => Child} */
const opponent = (name, chosen) => [
  el(
    "div",
    { class: "only" },
    el("h1", {}, el("bdi", {}, name)),
    button(t("review.opponents"), () => choose({ opponent: "", by: "opponent" }, true)),
  ),
  chosen?.opponent.map((each) => habits(each, chosen.unit)),
  chosen &&
    el("h2", {}, t("review.together", { player: chosen.player || t("practice.you"), name })),
];

/**
 * @param {FilteredHands} chosen
 * @param {State} state
 */
function results(chosen, state) {
  const { by, leak, period, opponent } = state.query;
  const { winnings: won, curve } = chosen;
  return [
    !opponent && sites(chosen, state),
    filters(chosen, state),
    period && filterChip(periodName(period), () => choose({ period: "" })),
    el(
      "div",
      { class: "tracker" },
      el(
        "div",
        { class: "column" },
        won && curve && !leak && el("section", { class: "winnings" }, winnings(won, curve, chosen)),
        !by && jumpToList(chosen, state),
        !by && chosen.report.hands > 0 && report(chosen.report, state),
      ),
      el(
        "div",
        { class: "column" },
        by ? groups(chosen, by) : handList(chosen, state),
        !chosen.count && el("p", {}, t("review.none")),
        tools(chosen, state),
      ),
    ),
  ];
}
