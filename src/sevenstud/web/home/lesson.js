/** A beginner's first hand, a step at a time. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Lesson, LessonStep} from "../shared/types.js" */
/** @typedef {typeof screen.state} State */

import { ask } from "../shared/api.js";
import { row } from "../shared/blocks.js";
import { button, classes } from "../shared/controls.js";
import { felt } from "../shared/felt.js";
import { failure, homeLink, languageButtons } from "../shared/frame.js";
import { arrowFor } from "../shared/keys.js";
import { el } from "../shared/patch.js";
import { lookOf, moveName, movesIn, nameOf } from "../shared/poker-terms.js";
import { Screen } from "../shared/screen.js";
import { money, say, t } from "../shared/words.js";

const screen = new Screen({
  lesson: /** @type {Lesson | Error | null} */ (null),
  /** It is in the address too, so that a reload keeps his place. */
  at: Math.max(0, (parseInt(location.hash.slice(1), 10) || 1) - 1),
  /** The kind of move that he has just tried, in place of the one that is being taught. */
  tried: /** @type {string | null} */ (null),
});

export function showLesson() {
  screen.show(lessonPage);
  load();
}

async function load() {
  screen.update({ lesson: await ask("/lesson").catch((error) => error) });
}

/** @param {number} at */
function goTo(at) {
  history.replaceState(null, "", `#${at + 1}`);
  screen.update({ at, tried: null });
}

/** @param {State} state */
function lessonPage({ lesson, at: wanted, tried }) {
  if (!lesson) return null;
  if (lesson instanceof Error) return el("body", {}, el("main", {}, failure(lesson, load)));
  const { steps, you, stakes } = lesson;
  const at = Math.min(wanted, steps.length - 1);
  const step = /** @type {LessonStep} */ (steps[at]);
  const seats = step.seats.map((seat) =>
    seat.bot ? seat : { ...seat, name: say("practice.you") },
  );
  const controls = { class: "controls", meaning: at, "data-keeps-focus": true, tabindex: -1 };
  return el(
    "body",
    { class: classes({ room: true, lesson: true, "my-turn": step.options }) },
    el(
      "header",
      { class: "bar" },
      homeLink(),
      el("h1", {}, t("lesson.title", { step: at + 1, steps: steps.length })),
      button(t("lesson.back"), () => goTo(at - 1), { class: "quiet", disabled: !at }),
      languageButtons(),
    ),
    el(
      "main",
      {},
      felt({ ...step, seats, you }, stakes),
      el(
        "div",
        { class: "dock" },
        el("div", { class: "teaching", role: "status" }, teaching(step, lesson, tried)),
        el("div", controls, el("div", { class: "moves" }, row(choices(step, lesson, at)))),
      ),
    ),
  );
}

/** @type {(step: LessonStep, lesson: Lesson, tried: string | null) => Child} */
function teaching(step, { stakes }, tried) {
  const [first, second] = step.seats.filter(({ bot }) => bot).map(nameOf);
  const amounts = /** @type {const} */ (["ante", "bring_in", "small_bet", "big_bet"]).map(
    (name) => [name, money(stakes[name] ?? 0, stakes)],
  );
  const values = { ...Object.fromEntries(amounts), first, second };
  const taught = taughtMove(step, stakes);
  const instead = taught && t("lesson.instead", { move: moveName(taught, stakes) });
  return [
    el("h2", {}, t(`lesson.${step.topic}_title`)),
    el(
      "p",
      {},
      tried ? [t(`lesson.means_${tried}`), " ", instead] : t(`lesson.${step.topic}`, values),
    ),
  ];
}

/** @type {(step: LessonStep, stakes: Lesson["stakes"]) => {kind: string, amount: number} | undefined} */
function taughtMove({ options, hand, action }, stakes) {
  const moves = options ? movesIn(options, hand, stakes) : [];
  return moves.find(({ kind }) => lookOf(kind) === lookOf(action ?? ""));
}

/** @type {(step: LessonStep, lesson: Lesson, at: number) => Child} */
function choices(step, { steps, stakes }, at) {
  if (at === steps.length - 1) {
    return [
      el("a", { class: "button", href: "/help" }, t("help.title")),
      el("a", { class: "button primary", href: "/" }, t("lesson.play")),
    ];
  }
  const next = () => goTo(at + 1);
  if (!step.options)
    return button(t("lesson.next"), next, { class: "primary", ...arrowFor("raise") });
  const taught = taughtMove(step, stakes)?.kind;
  return movesIn(step.options, step.hand, stakes).map((move) => {
    const look = lookOf(move.kind);
    const press = move.kind === taught ? next : () => screen.update({ tried: move.kind });
    const flags = { [look]: true, taught: move.kind === taught };
    return button(moveName(move, stakes), press, {
      key: look,
      class: classes(flags),
      ...arrowFor(look),
    });
  });
}
