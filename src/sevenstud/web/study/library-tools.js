/** Looking after a library: saving and removing hands, joining names, and his note on a hand. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Chosen, Export, KeptHand} from "../shared/types.js" */
/** @import {Actions, State, Stepping} from "./review.js" */

import { ask } from "../shared/api.js";
import { save } from "../shared/browser.js";
import { button, checkbox, field } from "../shared/controls.js";
import { dialog, toast } from "../shared/dialogs.js";
import { el } from "../shared/patch.js";
import { t } from "../shared/words.js";
import { handAt, library } from "./asking.js";
import { currencyName, NO_FILTERS } from "./filters.js";

const NOTE_LENGTH = 1000;

/** @type {(label: Child, words: Child, go: () => Promise<unknown>, actions: Actions) => Child} */
const removal = (label, words, go, { update }) =>
  button(label, () => update({ question: { words, go } }), { class: "quiet" });

/**
 * @param {Chosen} chosen
 * @param {State} state
 * @param {Actions} actions
 */
export function tools({ count, player, currency }, state, actions) {
  const asked = { ...state.asked, player, currency };
  const download = async () => {
    /** @type {Export} */
    const { phhs } = await ask(...library("/export", asked));
    save(new Blob([phhs]), "hands.phhs");
  };
  const remove = () => ask(...library("/removal", asked, { count })).finally(actions.reload);
  return el(
    "div",
    { class: "library-tools" },
    count > 0 && [
      button(t("review.export"), () => actions.work(download), { class: "quiet" }),
      removal(t("review.remove"), t("review.remove_question", { count }), remove, actions),
    ],
  );
}

/**
 * Only one name and currency is shown at a time, so new hands could seem not to have come.
 * @param {Chosen} chosen
 * @param {Actions} actions
 */
export function accounts({ choices }, { choose, update }) {
  const links = choices.accounts.map((account) =>
    button(
      [el("bdi", {}, account.player), " · ", el("bdi", {}, currencyName(account.currency))],
      () => choose({ ...NO_FILTERS, ...account }, true),
    ),
  );
  const canJoin = choices.own_names.length > 1 || choices.joined.length > 0;
  const join = () => update({ joining: choices.joined });
  return (
    (canJoin || links.length > 0) &&
    el(
      "div",
      { class: "library-tools accounts" },
      links.length > 0 && [el("span", { class: "fine" }, t("review.accounts")), links],
      canJoin && button(t("names.title"), join, { class: "quiet" }),
    )
  );
}

/** @type {(count: number, actions: Actions) => Child} */
export function removeProblems(count, actions) {
  const remove = () =>
    ask(...library("/removal", {}, { count, problems: true })).finally(actions.reload);
  return removal(t("review.remove"), t("review.remove_question", { count }), remove, actions);
}

/**
 * @param {KeptHand} kept
 * @param {Stepping} stepping
 * @param {Actions} actions
 */
export function annotation({ marked, note }, { id, saving }, actions) {
  const { annotate } = actions.hand;
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) =>
    annotate({ note: target.value });
  const box = { name: "note", rows: 3, dir: "auto", maxlength: NOTE_LENGTH, value: note, oninput };
  const remove = () => ask(...library(`${handAt(id)}/removal`, {}, {})).then(actions.close);
  return [
    checkbox(t("review.mark"), marked, (marked) => annotate({ marked })),
    field(t("review.note"), el("textarea", box)),
    el("p", { class: "fine saving", "aria-live": "polite" }, saving),
    removal(t("review.remove_one"), t("review.remove_question", { count: 1 }), remove, actions),
  ];
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function overlay({ question, joining, library: shown, isBusy, toast: news }, actions) {
  const close = () => actions.update({ question: null, joining: null });
  /** @type {(label: string, job: () => Promise<unknown>) => Child} */
  const confirm = (label, job) =>
    button(t(label), () => actions.work(() => job().finally(close)), {
      class: "primary",
      disabled: isBusy,
    });
  if (question) {
    const about = { title: "review.removal", close };
    return dialog(about, el("p", {}, question.words), confirm("review.removal", question.go));
  }
  if (!joining || !shown?.chosen) return toast(news);
  const { own_names, joined } = shown.chosen.choices;
  const names = [...new Set([...own_names, ...joined])];
  const ticks = names.map((name) =>
    checkbox(el("bdi", {}, name), joining.includes(name), (isHis) =>
      actions.update({ joining: names.filter((n) => (n === name ? isHis : joining.includes(n))) }),
    ),
  );
  const join = async () => {
    await ask(...library("/names", {}, { names: joining }));
    actions.choose({ player: joining[0] ?? "" });
  };
  const about = el("p", {}, t("names.about"));
  return dialog({ title: "names.title", close }, about, ticks, confirm("app.save", join));
}
