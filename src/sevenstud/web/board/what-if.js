/** What if he plays otherwise: his habits, his range, and what they do to the best play. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Analysis, RangeEdit, RatedMove, Stakes} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { figure, unitName } from "../shared/advice.js";
import { finePrint, grid, gridRow, row } from "../shared/blocks.js";
import {
  button,
  choicesOf,
  crossButton,
  field,
  form,
  PLAIN,
  select,
  textBox,
} from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { chanceText, moveName } from "../shared/poker-terms.js";
import { say, t } from "../shared/words.js";
import { rangeHelp } from "../study/odds-ranges.js";
import { AS_IT_WAS } from "./address.js";
import { groupName } from "./groups.js";
import { isSupposing, nameAt, screen, suppose, update } from "./state.js";

/** @type {Record<string, string>} */
const FACTORS = { 0: "never", 0.5: "half", 1: "as_read", 2: "twice" };
const factorName = (/** @type {number} */ factor) =>
  FACTORS[factor] ? say(`factor.${FACTORS[factor]}`) : `×${factor}`;

/** @type {(state: State, player: number) => Required<RangeEdit>} */
const editOf = ({ whatIf }, player) => ({
  player,
  text: "",
  factors: {},
  ...whatIf.ranges.find((edit) => edit.player === player),
});

/** @type {(player: number, changes: Partial<RangeEdit>) => void} */
function editRange(player, changes) {
  const edit = { ...editOf(screen.state, player), ...changes };
  const others = screen.state.whatIf.ranges.filter((each) => each.player !== player);
  suppose({ ranges: edit.text || Object.keys(edit.factors).length ? [...others, edit] : others });
}

/** @type {(player: number, group: string, factor: number) => void} */
function weigh(player, group, factor) {
  const all = Object.entries({ ...editOf(screen.state, player).factors, [group]: factor });
  editRange(player, { factors: Object.fromEntries(all.filter(([, each]) => each !== 1)) });
}

/** @type {(player: number, group: string, state: State) => Child} */
export function factorChoice(player, group, state) {
  const now = editOf(state, player).factors[group] ?? 1;
  const choices = choicesOf([0, 0.5, 1, 2, now], factorName);
  const choose = (/** @type {string} */ factor) => weigh(player, group, Number(factor));
  return field(t("whatif.has_these"), select(choices, String(now), choose, { name: "factor" }));
}

/** @type {(analysis: Analysis, stakes: Stakes, outcome: Child, state: State) => Child} */
export function whatIfPanel({ takes_habits, pictures }, stakes, outcome, state) {
  const seats = new Set(pictures.map(({ player }) => player));
  const opponents = [...seats].filter((seat) => seat !== state.game.you);
  const reset = () => {
    update({ drafts: {} });
    suppose(AS_IT_WAS);
  };
  return (
    opponents.length > 0 &&
    el(
      "section",
      { class: "what-if column" },
      el("h2", {}, t("whatif.title")),
      takes_habits ? habitButtons(stakes, state) : finePrint("whatif.only_solved"),
      isSupposing(state) && [outcome, button(t("whatif.reset"), reset, { class: "quiet" })],
      el(
        "details",
        { open: state.whatIf.ranges.length > 0 },
        el("summary", {}, t("whatif.range")),
        el(
          "div",
          { class: "column" },
          finePrint("whatif.how"),
          opponents.map((seat) => rangeBox(seat, state)),
          rangeHelp(stakes.variant),
        ),
      ),
    )
  );
}

/** @type {(stakes: Stakes, state: State) => Child} */
function habitButtons({ variant }, { whatIf: { bluffs, never_folds } }) {
  /** @type {(key: string, isOn: boolean, changes: Partial<State["whatIf"]>) => Child} */
  const habit = (key, isOn, changes) =>
    button([isOn && "✓ ", t(key)], () => suppose(changes), { "aria-pressed": String(isOn) });
  const bluffing = /** @type {const} */ (["never", "twice"]).map((how) =>
    habit(`whatif.bluffs_${how}`, bluffs === how, { bluffs: bluffs === how ? null : how }),
  );
  const folding = habit(`whatif.stays_${variant}`, never_folds, { never_folds: !never_folds });
  const meaning = `${bluffs} ${never_folds}`; // A double tap must not take a habit off again.
  return [
    el("div", { class: "tabs habits", meaning }, bluffing, folding),
    finePrint("whatif.habits"),
  ];
}

/** @type {(seat: number, state: State) => Child} */
function rangeBox(seat, state) {
  const { text, factors } = editOf(state, seat);
  const draft = state.drafts[seat] ?? text;
  const type = (/** @type {string} */ to) => update({ drafts: { ...state.drafts, [seat]: to } });
  const box = textBox(draft, type, { ...PLAIN, name: `range${seat + 1}`, maxlength: 300 });
  const weighed = Object.entries(factors).map(([group, factor]) =>
    el(
      "p",
      { class: "only", key: group },
      el("span", {}, groupName(group), ": ", factorName(factor)),
      crossButton("whatif.reset", () => weigh(seat, group, 1)),
    ),
  );
  const label = t("whatif.range_of", { name: nameAt(state.game, seat) });
  const apply = el("button", {}, t("whatif.apply"));
  return [
    form(() => editRange(seat, { text: draft.trim() }), {}, row(field(label, box), apply)),
    weighed,
  ];
}

/** @type {(one: {kind: string, amount: number}) => (other: typeof one) => boolean} */
const isSame = (one) => (other) => one.kind === other.kind && one.amount === other.amount;

/**
 * The move that was best stays so, for as long as it loses nothing.
 * @type {(before: Analysis, after: Analysis) => RatedMove | undefined}
 */
export function bestAfter({ advice: before }, { advice: after }) {
  const was = before?.moves[before.instead];
  const same = was && after?.moves.find((move) => isSame(was)(move) && !move.loss);
  return same ?? after?.moves[after.instead];
}

/** @type {(before: Analysis, after: Analysis, stakes: Stakes) => Child} */
export function comparison(before, after, stakes) {
  if (!before.advice || !after.advice) {
    const rows = after.moves.map((move) => {
      const old = before.moves.find(isSame(move))?.frequency ?? 0;
      return gridRow({}, moveName(move, stakes), [old, move.frequency].map(chanceText));
    });
    return [
      grid(["coach.move", "whatif.before", "whatif.after"], rows),
      finePrint("whatif.range_wide"),
    ];
  }
  const [was, now] = [before.advice.moves[before.advice.instead], bestAfter(before, after)];
  if (!was || !now) return null;
  const rows = after.advice.moves.map((move) => {
    const old = before.advice?.moves.find(isSame(move));
    const values = [old, move].map((each) => each && figure(each.value, 2, true));
    return gridRow({ class: move === now && "mine" }, moveName(move, stakes), values);
  });
  const names = { was: moveName(was, stakes), now: moveName(now, stakes) };
  const [from, to] = [before.advice.equity, after.advice.equity].map(chanceText);
  return [
    el(
      "p",
      { class: "verdict" },
      el("b", {}, t(isSame(was)(now) ? "whatif.same" : "whatif.changed", names)),
    ),
    grid(["coach.move", "whatif.before", "whatif.after"], rows),
    finePrint("whatif.values", { unit: unitName(stakes), from, to }),
  ];
}
