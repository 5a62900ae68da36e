/** The practice screen, drawn from its state. */
/** @import {Fields} from "../shared/controls.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {RatedMove, Spot} from "../shared/types.js" */
/** @import {Settings, State} from "./practice-state.js" */

import { adviceDetails, verdictOn, why } from "../shared/advice.js";
import { isUnanswered } from "../shared/api.js";
import { watchTable, wayBack } from "../shared/back-to-table.js";
import { finePrint, pairs, row } from "../shared/blocks.js";
import { boardLink } from "../shared/board-address.js";
import { button, form, settingChoice } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { felt } from "../shared/felt.js";
import { failure, homeLink } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { eventWords, limitName, lookOf, moveName } from "../shared/poker-terms.js";
import { say, t } from "../shared/words.js";
import { mistakes } from "./mistakes.js";
import {
  deal,
  dealFromAddress,
  dealNext,
  forgetKept,
  loadSpot,
  makeMove,
  screen,
  spotChoices,
} from "./practice-state.js";

export function showPractice() {
  dealFromAddress();
  screen.show(practicePage);
  watchTable(screen.redraw);
}

/** @param {State} state */
function practicePage(state) {
  const { spot, score, settings, choosing } = state;
  const title = score.all ? t("practice.score", score) : t("practice.title");
  return el(
    "body",
    { class: "room stepper practice" },
    wayBack(),
    el(
      "header",
      { class: "bar" },
      homeLink(),
      el("h1", {}, title),
      spot && !(spot instanceof Error) && toBoard(asYou(spot)),
      button(t("practice.choose"), () => screen.update({ choosing: settings }), {
        class: "quiet",
      }),
    ),
    spot && !(spot instanceof Error)
      ? spotAtTable(asYou(spot), state)
      : el("main", {}, waiting(state)),
    choosing && choices(choosing),
  );
}

/** @type {(spot: Spot) => Child} */
function toBoard({ hand, stakes, you }) {
  const href = boardLink(hand, stakes, { player: you, cards: hand.own_cards });
  return el("a", { class: "button quiet", href }, t("board.title"));
}

/** @param {State} state */
function waiting({ source, spot, settings }) {
  if (spot instanceof Error) return failure(spot, isUnanswered(spot) ? loadSpot : dealNext);
  const dealNew = () => deal({ ...settings, source: "new" });
  return el(
    "div",
    { class: "failure" },
    el(
      "p",
      { role: "status" },
      t(source === null ? `practice.no_${settings.source}` : "practice.dealing"),
    ),
    source === null && button(t("practice.deal"), dealNew, { class: "primary" }),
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
 */
function spotAtTable(spot, { made }) {
  const { advice, hand, stakes } = spot;
  const story = hand.events.map((event) =>
    el("p", { class: event.kind === "street" && "street" }, eventWords(event, hand, stakes)),
  );
  return [
    el("main", {}, felt(spot, stakes), practiceDock(spot, made)),
    el(
      "aside",
      { tabindex: 0 },
      made && adviceDetails(advice, made, hand, stakes),
      el("h2", {}, t("practice.story")),
      el("div", { class: "story" }, story),
    ),
  ];
}

/** @type {(spot: Spot, made: RatedMove | null) => Child} */
function practiceDock({ advice, hand, stakes }, made) {
  const buttons = made
    ? button(t("practice.next"), dealNext, { class: "primary" })
    : advice.moves.map((move) =>
        button(moveName(move, stakes), () => makeMove(move), { class: lookOf(move.kind) }),
      );
  const words = made
    ? [
        el("p", {}, moveName(made, stakes), " · ", verdictOn(advice, made, stakes)),
        why(advice, made, hand),
      ]
    : [el("p", {}, limitName(stakes)), el("p", {}, el("b", {}, t("practice.ask")))];
  return el(
    "div",
    { class: "dock" },
    el("div", { class: "status", role: "status", tabindex: 0 }, words),
    el(
      "div",
      { class: "controls", meaning: String(Boolean(made)), "data-keeps-focus": true, tabindex: -1 },
      el("div", { class: "moves" }, row(buttons)),
    ),
  );
}

/** @param {Settings} chosen */
function choices(chosen) {
  /** @type {Fields<Settings>} */
  const fields = {
    values: chosen,
    change: (to) => screen.update({ choosing: { ...chosen, ...to } }),
  };
  /** @type {(name: keyof Settings, label: string) => Child} */
  const choice = (name, label) => settingChoice(fields, name, spotChoices()[name], label);
  const newSpots = pairs(
    choice("variant", "form.game"),
    choice("street", "practice.street"),
    choice("limit", "form.limit"),
    choice("players", "practice.players"),
  );
  const ownSpots = [
    finePrint("practice.kept"),
    button(t("practice.forget"), forgetKept, { class: "quiet", disabled: !mistakes().length }),
  ];
  const close = () => screen.update({ choosing: null });
  return dialog(
    { title: "practice.choose", close, meaning: chosen.source },
    form(
      () => deal(chosen),
      {},
      choice("source", "practice.source"),
      chosen.source === "new" ? newSpots : chosen.source === "mistakes" && ownSpots,
      el("button", { class: "primary" }, t("practice.deal")),
    ),
  );
}
