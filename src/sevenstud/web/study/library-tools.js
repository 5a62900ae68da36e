/** Looking after a library: saving and removing hands, joining names, and his note on a hand. */
/** @import {Child} from "../shared/patch.js" */
/** @import {FilteredHands, Export, KeptHand} from "../shared/types.js" */
/** @import {Query} from "./library-query.js" */
/** @import {State, Stepping} from "./review-state.js" */

import { ask } from "../shared/api.js";
import { save } from "../shared/browser.js";
import { button, checkbox, field } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { el } from "../shared/patch.js";
import { SERVER } from "../shared/server.js";
import { signedMoney, t } from "../shared/words.js";
import { currencyName, NO_FILTERS } from "./filters.js";
import { choose, reload } from "./library-loading.js";
import { handAt, libraryRequest } from "./library-query.js";
import { annotate, closeHand } from "./open-hand.js";
import { update, work, workButton } from "./review-state.js";

/** @type {(label: string, count: number, go: () => Promise<unknown>) => Child} */
const removal = (label, count, go) =>
  button(t(label), () => update({ question: { count, go } }), { class: "quiet" });

/** @type {(which: {count: number, problems?: true}, query?: Query) => Child} */
export const removeMany = (which, query) =>
  removal("review.remove", which.count, () =>
    ask(...libraryRequest("/removal", query, which)).finally(reload),
  );

/**
 * @param {FilteredHands} chosen
 * @param {State} state
 */
export function tools({ count, player, currency }, state) {
  const query = { ...state.query, player, currency };
  const download = async () => {
    /** @type {Export} */
    const { phhs } = await ask(...libraryRequest("/export", query));
    save(new Blob([phhs]), "hands.phhs");
  };
  return el(
    "div",
    { class: "library-tools" },
    count > 0 && [
      button(t("review.export"), () => work(download), { class: "quiet" }),
      removeMany({ count }, query),
    ],
  );
}

/**
 * Amounts in different currencies cannot be added up, so each site's total is given beside the rest.
 * @param {FilteredHands} chosen
 * @param {State} state
 */
export function sites({ sites, choices, currency: shown }, { query }) {
  const totals = sites.map(({ site, currency, unit, hands, net }) => {
    const isAlone = query.site === site && currency === shown;
    const name = [el("bdi", {}, site), " · ", el("bdi", {}, currencyName(currency))];
    const figures = [t("form.hands", { count: hands }), " ", el("b", {}, signedMoney(net, unit))];
    const show = () => choose({ ...NO_FILTERS, site: isAlone ? "" : site, currency }, true);
    const isCounted = currency === shown && (isAlone || !query.site);
    return button([name, el("small", {}, figures)], show, { "aria-pressed": String(isCounted) });
  });
  const canJoin = choices.own_names.length > 1 || choices.joined.length > 0;
  const join = () => update({ joining: choices.joined });
  return (
    (canJoin || sites.length > 1) &&
    el(
      "div",
      { class: "library-tools accounts" },
      sites.length > 1 && totals,
      canJoin && button(t("names.title"), join, { class: "quiet" }),
    )
  );
}

/**
 * @param {KeptHand} kept
 * @param {Stepping} stepping
 */
export function annotation({ marked, note }, { id, saving }) {
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
    annotate({ note: target.value });
  const box = {
    name: "note",
    rows: 3,
    dir: "auto",
    maxlength: SERVER.limits.note_length,
    value: note,
    oninput,
  };
  const remove = () => ask(...libraryRequest(`${handAt(id)}/removal`, {}, {})).then(closeHand);
  return [
    checkbox(t("review.mark"), marked, (marked) => annotate({ marked })),
    field(t("review.note"), el("textarea", box)),
    el("p", { class: "fine saving", "aria-live": "polite" }, saving),
    removal("review.remove_one", 1, remove),
  ];
}

/** @param {State} state */
export function overlay({ question, joining, library: shown }) {
  const close = () => update({ question: null, joining: null });
  /** @type {(label: string, job: () => Promise<unknown>) => Child} */
  const confirm = (label, job) => workButton(label, () => job().finally(close), "primary");
  if (question) {
    const words = el("p", {}, t("review.remove_question", { count: question.count }));
    const title = "review.removal";
    return dialog({ title, close }, words, confirm(title, question.go));
  }
  if (!joining || !shown?.chosen) return null;
  const { own_names, joined } = shown.chosen.choices;
  const names = [...new Set([...own_names, ...joined])];
  const ticks = names.map((name) =>
    checkbox(el("bdi", {}, name), joining.includes(name), (isHis) =>
      update({ joining: names.filter((n) => (n === name ? isHis : joining.includes(n))) }),
    ),
  );
  const join = async () => {
    await ask(...libraryRequest("/names", {}, { names: joining }));
    choose({ player: joining[0] ?? "" });
  };
  const about = el("p", {}, t("names.about"));
  return dialog({ title: "names.title", close }, about, ticks, confirm("app.save", join));
}
