/** What some hands won: in all, over time, by group, and against one opponent. */
/** @import {Child} from "../shared/patch.js" */
/** @import {FilteredHands, Curve, OpponentStats, Rate, Winnings} from "../shared/types.js" */
/** @import {Unit} from "../shared/words.js" */

import { figure, unitName } from "../shared/advice.js";
import { limitOf } from "../shared/betting-limit.js";
import { grid, gridRow } from "../shared/blocks.js";
import { lineChart } from "../shared/chart.js";
import { button } from "../shared/controls.js";
import { language } from "../shared/language.js";
import { el } from "../shared/patch.js";
import { gameName } from "../shared/poker-terms.js";
import { amountText, ltr, money, percent, say, signedMoney, t } from "../shared/words.js";
import { choose } from "./library-loading.js";
import { ENOUGH_HANDS } from "./report.js";

const HABITS = ["voluntary", "completions", "steals", "defence", "showdowns", "showdowns_won"];
const STREETS = ["third", "fourth", "fifth", "sixth", "seventh"];

/**
 * @param {Winnings} winnings
 * @param {Curve} curve
 * @param {FilteredHands} chosen
 */
export function winnings({ hands, per_100, ci95, ...totals }, curve, { unit }) {
  const no_showdown = curve.net.map((net, place) => net - (curve.showdown[place] ?? 0));
  const drawn = { net: curve.net, adjusted: curve.adjusted, showdown: curve.showdown, no_showdown };
  const all = Object.values(drawn).flat();
  const lines = /** @type {(keyof typeof drawn)[]} */ (Object.keys(drawn)).map((name) => ({
    name: t(`winnings.${name}`, { amount: money(totals[name], unit, true) }),
    values: drawn[name],
  }));
  const [low = 0, high = 0] = ci95 ?? [];
  const rate = { rate: figure(per_100 ?? 0, 1), unit: unitName(totals) };
  return [
    lineChart({
      title: say("review.winnings"),
      lines,
      levels: [Math.max(...all), Math.min(...all), 0].map((at) => [at, amountText(at, unit, true)]),
      marks: [
        [0, "0"],
        [curve.hands.length - 1, hands.toLocaleString(language)],
      ],
    }),
    per_100 !== null &&
      el(
        "p",
        { class: "fine" },
        t("winnings.rate", rate),
        " ",
        hands < ENOUGH_HANDS
          ? t("report.few", { hands })
          : t("winnings.spread", { low: figure(low, 0), high: figure(high, 0) }),
      ),
  ];
}

/**
 * @param {FilteredHands} chosen
 * @param {string} by
 */
export function groups({ groups, unit }, by) {
  /** @type {(name: string) => Child} */
  const title = (name) => {
    if (by === "variant") return gameName(name);
    if (by === "site" || by === "opponent") return el("bdi", {}, name);
    return by === "stakes" ? ltr(name) : periodName(name);
  };
  const filter = by === "session" || by === "month" ? "period" : by;
  /** @type {(name: string) => Child} */
  const link = (name) => button(title(name), () => choose({ [filter]: name, by: "" }, true));
  const rows = groups.map(({ name, hands, net, adjusted }) =>
    gridRow({ key: name }, link(name), [
      hands.toLocaleString(language),
      signedMoney(net, unit),
      signedMoney(adjusted, unit),
    ]),
  );
  const headings = [`by.${by}`, "groups.hands", "groups.net", "groups.adjusted"];
  return rows.length > 0 && grid(headings, rows, "groups");
}

/** @param {string} name a month or a session's start, by the clock that the filters use */
export function periodName(name) {
  const isMonth = name.length === 7;
  const date = new Date(isMonth ? `${name}-15T12:00Z` : `${name.replace(" ", "T")}Z`);
  if (Number.isNaN(date.getTime()) || !/^\d/.test(name)) return say("groups.undated");
  return date.toLocaleString(
    language,
    isMonth
      ? { year: "numeric", month: "long", timeZone: "UTC" }
      : { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" },
  );
}

/** @type {(rate: Rate | undefined) => Child} */
const rateText = (rate) =>
  rate?.of ? t("habit.of", { rate: percent(rate.count / rate.of, 0), of: rate.of }) : "–";

/**
 * @param {OpponentStats} habits
 * @param {Unit} unit
 */
export function habits({ variant, hands, net, rates, ...limit }, unit) {
  const named = (/** @type {string} */ name) => rates.find((rate) => rate.name === name);
  /** @type {(key: string, ...names: string[]) => Child} */
  const row = (key, ...names) => gridRow({}, t(key), names.map(named).map(rateText));
  const streets = STREETS.map((street, place) =>
    row(`street.${place + 3}`, `aggression_${street}`, `folds_${street}`),
  );
  return el(
    "section",
    { class: "report" },
    el("h2", {}, gameName(variant), " · ", t(`form.${limitOf(limit).name}`)),
    el("p", {}, t("habit.results", { hands, net: signedMoney(net, unit) })),
    grid(
      ["habit.what", "habit.how_often"],
      HABITS.map((name) => row(`habit.${name}`, name)),
    ),
    grid(["habit.street", "habit.aggression", "habit.folds"], streets),
  );
}
