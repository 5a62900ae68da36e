/** The practice screen, drawn from its state. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Spot} from "../shared/types.js" */
/** @import {Actions, Settings, State} from "./practice.js" */

import { adviceDetails, verdictOn, why } from "../shared/advice.js";
import { isUnanswered } from "../shared/api.js";
import { wayBack } from "../shared/away.js";
import { button, field, form, select } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { felt } from "../shared/felt.js";
import { failure, homeLink } from "../shared/frame.js";
import { VARIANTS } from "../shared/games.js";
import { el } from "../shared/patch.js";
import { eventWords, gameName, limitName, moveName } from "../shared/terms.js";
import { say, t } from "../shared/words.js";

export const CHOICES = {
  source: { values: ["new", "mistakes"], usual: "new" },
  variant: { values: /** @type {string[]} */ (VARIANTS), usual: "high" },
  street: { values: ["any", ..."34567"], usual: "any" },
  limit: { values: ["fixed_limit", "no_limit"], usual: "fixed_limit" },
  players: { values: [..."2345678"], usual: "6" },
};

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function practicePage(state, actions) {
  const { spot, score, settings, choosing } = state;
  const title = score.all ? t("practice.score", score) : t("practice.title");
  return el(
    "body",
    { class: "room stepper practice" },
    wayBack(state.away),
    el(
      "header",
      { class: "bar" },
      homeLink(),
      el("h1", {}, title),
      button(t("practice.choose"), () => actions.update({ choosing: settings }), {
        class: "quiet",
      }),
    ),
    spot && !(spot instanceof Error)
      ? table(asYou(spot), state, actions)
      : el("main", {}, waiting(state, actions)),
    choosing && choices(choosing, state.kept, actions),
  );
}

/**
 * @param {State} state
 * @param {Actions} actions
 */
function waiting({ source, spot, settings }, { retry, deal }) {
  if (spot instanceof Error)
    return failure(spot, isUnanswered(spot) ? retry : () => deal(settings));
  const dealNew = () => deal({ ...settings, source: "new" });
  return el(
    "div",
    { class: "failure" },
    el("p", { role: "status" }, t(source ? "practice.dealing" : "practice.no_mistakes")),
    !source && button(t("practice.deal"), dealNew, { class: "primary" }),
  );
}

/**
 * In a dealt spot he takes a pro's place.
 * @param {Spot} spot
 * @returns {Spot}
 */
function asYou(spot) {
  /** @type {<Who extends {player: number, bot: string | null}>(who: Who) => Who} */
  const named = (who) =>
    who.player === spot.you && who.bot ? { ...who, name: say("practice.you"), bot: null } : who;
  const hand = { ...spot.hand, players: spot.hand.players.map(named) };
  return { ...spot, seats: spot.seats.map(named), hand };
}

/**
 * @param {Spot} spot
 * @param {State} state
 * @param {Actions} actions
 */
function table(spot, { made, settings }, { make, deal }) {
  const { advice, hand, stakes } = spot;
  const moves = advice.moves.map((move) =>
    button(moveName(move, stakes), () => make(move), { class: lookOf(move.kind) }),
  );
  const next = button(t("practice.next"), () => deal(settings), { class: "primary" });
  const words = made
    ? [
        el("p", {}, moveName(made, stakes), " · ", verdictOn(advice, made, stakes)),
        why(advice, made, hand),
      ]
    : [el("p", {}, limitName(stakes)), el("p", {}, el("b", {}, t("practice.ask")))];
  const story = hand.events.map((event) =>
    el("p", { class: event.kind === "street" && "street" }, eventWords(event, hand, stakes)),
  );
  const controls = {
    class: "controls",
    steady: String(Boolean(made)),
    "data-keeps-focus": true,
    tabindex: -1,
  };
  return [
    el(
      "main",
      {},
      felt(spot, stakes),
      el(
        "div",
        { class: "dock" },
        el("div", { class: "status", role: "status", tabindex: 0 }, words),
        el(
          "div",
          controls,
          el("div", { class: "moves" }, el("div", { class: "row" }, made ? next : moves)),
        ),
      ),
    ),
    el(
      "aside",
      { tabindex: 0 },
      made && adviceDetails(advice, made, hand, stakes),
      el("h2", {}, t("practice.story")),
      el("div", { class: "story" }, story),
    ),
  ];
}

/** @param {string} kind */
function lookOf(kind) {
  if (kind === "fold") return kind;
  return /check|call|bring_in/.test(kind) ? "stay" : "raise";
}

/**
 * @param {Settings} chosen
 * @param {number} kept
 * @param {Actions} actions
 */
function choices(chosen, kept, { update, deal, forget }) {
  /** @type {(name: keyof Settings, title: string, label: (value: string) => string) => Child} */
  const choice = (name, title, label) => {
    const choose = (/** @type {string} */ value) =>
      update({ choosing: { ...chosen, [name]: value } });
    /** @type {[string, string][]} */
    const options = CHOICES[name].values.map((value) => [value, label(value)]);
    return field(t(title), select(options, chosen[name], choose, { name }));
  };
  const newSpots = el(
    "div",
    { class: "pairs" },
    choice("variant", "form.game", gameName),
    choice("street", "practice.street", (one) =>
      say(one === "any" ? "practice.any_street" : `street.${one}`),
    ),
    choice("limit", "form.limit", (limit) => say(`form.${limit}`)),
    choice("players", "practice.players", String),
  );
  const ownSpots = [
    el("p", { class: "fine" }, t("practice.kept")),
    button(t("practice.forget"), forget, { class: "quiet", disabled: !kept }),
  ];
  return dialog(
    { title: "practice.choose", close: () => update({ choosing: null }), meaning: chosen.source },
    form(
      () => deal({ ...chosen }),
      {},
      choice("source", "practice.source", (source) => say(`practice.${source}`, { count: kept })),
      chosen.source === "new" ? newSpots : ownSpots,
      el("button", { class: "primary" }, t("practice.deal")),
    ),
  );
}
