/** The review screen, when no hand is open. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Chosen, Library, Updating} from "../shared/types.js" */
/** @import {Actions, State} from "./review.js" */

import { Refusal } from "../shared/api.js";
import { wayBack } from "../shared/away.js";
import { button } from "../shared/controls.js";
import { failure, page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { t } from "../shared/words.js";
import { filters, NO_FILTERS, only } from "./filters.js";
import { handList, jumpToList } from "./hand-list.js";
import { accounts, overlay, removeProblems, tools } from "./library-tools.js";
import { reasonWords } from "./reasons.js";
import { report } from "./report.js";
import { historiesAmong } from "./uploading.js";
import { groups, habits, periodName, winnings } from "./winnings.js";

/** @type {(name: string) => Child} */
const command = (name) => el("code", { dir: "ltr" }, `sevenstud ${name}`);

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function libraryPage(state, actions) {
  const { library, trouble, asked } = state;
  return page(
    "review",
    wayBack(state.away),
    asked.opponent && library?.count !== 0
      ? opponent(asked.opponent, library?.chosen, actions)
      : [el("h1", {}, t("review.title")), library && adding(library, actions)],
    el("div", { role: "status", class: "fine" }, state.news),
    state.mayLackHands && el("p", { role: "note" }, t("review.may_lack_hands")),
    refusals(state, actions),
    trouble && wayOut(trouble, actions),
    library?.updating && updating(library.updating),
    library &&
      el(
        "div",
        { class: "results", "aria-busy": String(state.isLoading) },
        !asked.opponent && problems(library, actions),
        library.chosen && results(library.chosen, state, actions),
      ),
    overlay(state, actions),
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

/** @type {(trouble: Error, actions: Actions) => Child} */
function wayOut(trouble, { reload, choose }) {
  const isTheAddress = trouble instanceof Refusal && trouble.code.startsWith("bad_");
  if (!isTheAddress) return failure(trouble, reload);
  const startAgain = () => choose({ ...NO_FILTERS, order: "", by: "" });
  return failure(new Refusal({ code: "bad_filter" }), startAgain, "filter.clear");
}

/**
 * Once he has hands it is folded away, but a drop anywhere on the page still works.
 * @param {Library} library
 * @param {Actions} actions
 */
function adding({ count, is_owners }, { addFiles }) {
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
    el("div", { class: "row" }, picker("review.files", false), picker("review.folder", true)),
    !count &&
      !is_owners &&
      el(
        "p",
        { class: "fine" },
        t("review.imported", { import: command("import"), owner: command("owner") }),
      ),
  );
}

/** @type {(state: State, actions: Actions) => Child} */
const refusals = ({ refusals }, { update }) =>
  refusals.length > 0 &&
  el(
    "div",
    { class: "refusals", role: "log" },
    el(
      "ul",
      { class: "problems warning", tabindex: 0 },
      refusals.slice(-500).map((words) => el("li", {}, words)),
    ),
    button(t("app.close"), () => update({ refusals: [] }), { class: "quiet" }),
  );

/** @type {(library: Library, actions: Actions) => Child} */
function problems({ problems, problem_count: count, chosen }, actions) {
  const items = problems.map((fault) => {
    const where = { name: fault.file, line: fault.line, status: t(`verdict.${fault.status}`) };
    return el("li", {}, t("review.problem", where), " ", reasonWords(fault));
  });
  return (
    count > 0 &&
    el(
      "details",
      { open: !chosen },
      el("summary", {}, t("review.problems", { count })),
      el("ul", { class: "problems" }, items),
      removeProblems(count, actions),
    )
  );
}

/** @type {(name: string, chosen: Chosen | null | undefined, actions: Actions) => Child} */
const opponent = (name, chosen, { choose }) => [
  el(
    "div",
    { class: "only" },
    el("h1", {}, el("bdi", {}, name)),
    button(t("review.opponents"), () => choose({ opponent: "", by: "opponent" }, true)),
  ),
  chosen?.opponent.map((each) => habits(each, chosen.unit)),
  chosen && el("h2", {}, t("review.together", { player: chosen.player, name })),
];

/**
 * @param {Chosen} chosen
 * @param {State} state
 * @param {Actions} actions
 */
function results(chosen, state, actions) {
  const { by, leak, period, opponent } = state.asked;
  return [
    !by && jumpToList(chosen, state, actions),
    filters(chosen, state, actions),
    period && only(periodName(period), () => actions.choose({ period: "" })),
    !opponent && accounts(chosen, actions),
    chosen.winnings && chosen.curve && !leak && winnings(chosen.winnings, chosen.curve, chosen),
    by
      ? groups(chosen, by, actions)
      : chosen.report.hands > 0 && report(chosen.report, state, actions),
    !by && handList(chosen, state, actions),
    !chosen.count && el("p", {}, t("review.none")),
    tools(chosen, state, actions),
  ];
}
