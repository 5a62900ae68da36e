/** The table screen, drawn from its state. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Shown} from "./run-out.js" */
/** @import {Actions, State} from "./state.js" */

import { Refusal } from "../shared/api.js";
import { button, classes } from "../shared/controls.js";
import { dialog, toast } from "../shared/dialogs.js";
import { felt } from "../shared/felt.js";
import { homeLink, page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { codeCard, invitation } from "../shared/sharing.js";
import { limitName } from "../shared/terms.js";
import { listed, say, t } from "../shared/words.js";
import { chatPanel, chatStrip } from "./chat.js";
import { dock } from "./dock.js";
import { hintButton, hintText } from "./hint.js";
import { personTools } from "./host-tools.js";
import { log } from "./log.js";
import { menu, menuMeaning } from "./menu.js";
import { question } from "./questions.js";
import { onShow } from "./run-out.js";
import { settingsForm } from "./settings-form.js";
import { standings, summary } from "./standings.js";
import { everyone, isMyTurn, lastPress, mySeat } from "./state.js";
import { announcement } from "./status.js";
import { tournamentStrip } from "./tournament.js";
import { tournamentDetails } from "./tournament-details.js";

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
  const bank =
    state.isOnBank && view.seats.find((seat) => seat.player === view.hand?.to_act)?.time_bank;
  const clock =
    secondsLeft === null
      ? null
      : { left: secondsLeft, allowed: bank || view.settings.timer, isBank: state.isOnBank };
  const strips = [tournamentStrip(view, state, actions), chatStrip(view, state, actions)];
  const note = toast(state.toast);
  const isCovered = state.dialog || state.question;
  return el(
    "body",
    { class: classes({ room: true, "my-turn": isMyTurn(state) }), "data-turn": view.turn },
    el(
      "header",
      { class: "bar" },
      homeLink(),
      el("h1", {}, limitName(stakesNow(view))),
      hintButton(view, state, actions),
      button(t("invite.short"), () => actions.open("invite"), { class: "quiet" }),
      button(t("side.title"), () => actions.open("log"), { class: "quiet narrow-only" }),
      button("☰", () => actions.open("menu"), { class: "icon", "aria-label": say("menu.title") }),
    ),
    el(
      "main",
      { class: "at-table" },
      el("div", { class: "strips" }, strips),
      el("div", { class: "banner", role: "alert", hidden: !problem }, problem),
      felt(view, view.settings, clock),
      state.chatOpen && chatPanel(view, state, actions),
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
 * A hand keeps its stakes to its end. After that, those that matter are the next hand's.
 * @param {Shown} view
 */
function stakesNow({ hand, settings, status, next_stakes, tournament }) {
  if ((hand && !hand.over) || status === "ended") return settings;
  return { ...settings, ...(tournament?.stakes ?? next_stakes) };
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
    el(
      "div",
      { class: "scores", tabindex: 0, role: "region", "aria-label": say("standings.title") },
      standings(view),
      view.waiting.length > 0 &&
        el(
          "p",
          {},
          t("side.waiting", { names: listed(view.waiting.map(({ name }) => el("bdi", {}, name))) }),
        ),
      view.announcements.map((each) => el("p", { class: "fine" }, announcement(each))),
    ),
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
    case "invite": {
      const { table, server } = state;
      const link = server && invitation(`/t/${table}`, server, t("invite.about"), actions.copy);
      return dialog({ ...frame, title: "invite.title" }, link, note);
    }
    case "summary":
      return dialog({ ...frame, title: "summary.title" }, summary(view, actions), note);
    case "tournament": {
      const details = view.tournament && tournamentDetails(view.tournament, view, state, actions);
      return dialog({ ...frame, title: "tournament.title" }, details, note);
    }
    case "settings": {
      const form = state.typed && settingsForm(view, state.typed, state, actions);
      return dialog({ ...frame, title: "host.settings" }, form, note);
    }
    case "person": {
      const about = { ...frame, title: "host.person", meaning: lastPress(state) };
      return dialog(about, personTools(view, state, actions), note);
    }
    case "code": {
      const name = everyone(view).find(({ player }) => player === state.person)?.name;
      const [title, about] = name
        ? ["host.give_back", "code.for_seat"]
        : ["code.other_device", "code.for_profile"];
      return dialog(
        { ...frame, title },
        state.code && codeCard(state.code, t(about, { name }), actions.copy),
        note,
      );
    }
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
  if (!isMyTurn(state) || state.question?.kind === "fold") return null;
  const left = state.secondsLeft;
  const words =
    left === null ? t("status.your_turn") : t("status.your_turn_for", { seconds: left });
  const back = () => actions.update({ dialog: null, question: null });
  return button(words, back, { class: "primary turn-alert" });
}
