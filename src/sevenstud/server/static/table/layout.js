/** The table screen, drawn from its state. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Shown} from "./run-out.js" */
/** @import {Actions, State} from "./state.js" */

import { Refusal } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { dialog, toast } from "../shared/dialogs.js";
import { felt } from "../shared/felt.js";
import { homeLink, page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { limitName } from "../shared/terms.js";
import { say, t } from "../shared/words.js";
import { dock } from "./dock.js";
import { hintButton, hintText } from "./hint.js";
import { invitation } from "./invitation.js";
import { log } from "./log.js";
import { menu, menuMeaning } from "./menu.js";
import { question } from "./questions.js";
import { onShow } from "./run-out.js";
import { standings } from "./standings.js";
import { isAsked, isChoosing, lastPress, mySeat } from "./state.js";

/**
 * @param {State} state
 * @param {Actions} actions
 */
export function layout(state, actions) {
  const { trouble, secondsLeft } = state;
  const lost = state.view && mySeat(state.view) ? "status.reconnecting" : "status.offline";
  const problem =
    trouble && (trouble === "offline" ? say(lost) : new Refusal({ code: trouble }).message);
  if (!state.view || trouble === "no_such_table") return page("home", el("h1", {}, problem));
  const view = onShow(state.view, state.runOutStep);
  const clock = secondsLeft === null ? null : { left: secondsLeft, allowed: view.settings.timer };
  const note = toast(state.toast);
  const isCovered = state.dialog || state.question;
  return el(
    "body",
    { class: "room", "data-turn": view.turn },
    el(
      "header",
      { class: "bar" },
      homeLink(),
      el("h1", {}, limitName(view.settings)),
      hintButton(view, state, actions),
      button(t("invite.short"), () => actions.open("invite"), { class: "quiet" }),
      button(t("side.title"), () => actions.open("log"), { class: "quiet narrow-only" }),
      button("☰", () => actions.open("menu"), { class: "icon", "aria-label": say("menu.title") }),
    ),
    el(
      "main",
      {},
      el("div", { class: "banner", role: "alert", hidden: !problem }, problem),
      felt(view, view.settings, clock),
      dock(view, state, actions),
    ),
    el("aside", {}, state.dialog !== "log" && side(view, state)),
    state.dialog && openDialog(view, state, actions, !state.question && note),
    state.question &&
      question(state.question, view, state, actions, { alert: turnAlert(state, actions), note }),
    !isCovered && note,
  );
}

/**
 * @param {Shown} view
 * @param {State} state
 */
function side(view, state) {
  return el(
    "div",
    { class: "side" },
    el("h2", {}, t("standings.title")),
    standings(view),
    el("h2", {}, t("log.title")),
    log(view, state),
  );
}

/**
 * @param {Shown} view
 * @param {State} state
 * @param {Actions} actions
 * @param {Child} note
 */
function openDialog(view, state, actions, note) {
  const frame = { close: () => actions.open(null), alert: turnAlert(state, actions) };
  switch (state.dialog) {
    case "log":
      return dialog({ ...frame, title: "side.title" }, side(view, state), note);
    case "hint":
      return dialog({ ...frame, title: "hint.title" }, hintText(view, state, actions), note);
    case "invite":
      return dialog({ ...frame, title: "invite.title" }, invitation(state, actions), note);
    default: {
      const meaning = [lastPress(state), menuMeaning(view, state)];
      return dialog({ ...frame, title: "menu.title", meaning }, menu(view, state, actions), note);
    }
  }
}

/**
 * A dialog covers the buttons, so it says when they are waiting, and leads back to them.
 * @param {State} state
 * @param {Actions} actions
 */
function turnAlert(state, actions) {
  if (!(isAsked(state) || isChoosing(state)) || state.question?.kind === "fold") return null;
  const left = state.secondsLeft;
  const words =
    left === null ? t("status.your_turn") : t("status.your_turn_for", { seconds: left });
  const back = () => actions.update({ dialog: null, question: null });
  return button(words, back, { class: "primary turn-alert" });
}
