/** The table screen, drawn from its state. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Shown} from "./run-out.js" */
/** @import {DialogName, State} from "./state.js" */

import { isWaitingForStudy } from "../shared/api.js";
import { button, classes } from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { felt } from "../shared/felt.js";
import { homeLink, page } from "../shared/frame.js";
import { el } from "../shared/patch.js";
import { limitName } from "../shared/poker-terms.js";
import { SERVER } from "../shared/server.js";
import { warmingUpNote } from "../shared/warming-up.js";
import { listed, say, t } from "../shared/words.js";
import { openDialog } from "./actions.js";
import { announcement } from "./changes.js";
import { chatPanel, chatStrip } from "./chat.js";
import { codeDialog } from "./codes.js";
import { clockOf } from "./countdowns.js";
import { dock } from "./dock.js";
import { finale } from "./finale.js";
import { hintButton } from "./hint.js";
import { personTools } from "./host-tools.js";
import { bigScreenLinks, tableInvitation } from "./inviting.js";
import { log } from "./log.js";
import { menu, menuMeaning } from "./menu.js";
import { narration } from "./narration.js";
import { ownCards } from "./own-cards.js";
import { question } from "./questions.js";
import { onShow } from "./run-out.js";
import { settingsForm } from "./settings-form.js";
import { standings, summary } from "./standings.js";
import { isMyTurn, lastPress, update } from "./state.js";
import { troubleText } from "./status.js";
import { tableName, tournamentStrip } from "./tournament.js";
import { tournamentDetails } from "./tournament-details.js";
import { mySeat, stakesNow } from "./view-facts.js";

/** @param {State} state */
export function layout(state) {
  const problem = troubleText(state);
  if (!state.view || state.trouble === "no_such_table")
    return problem ? page("home", el("h1", {}, problem)) : null;
  const view = onShow(state.view, state.runOutStep);
  const clock = clockOf(view, state);
  const onlyMine = state.showsOnlyMine && mySeat(view);
  const flags = { room: true, "my-turn": isMyTurn(state), "only-mine": onlyMine };
  return el(
    "body",
    { class: classes(flags), "data-turn": view.turn },
    header(view, state),
    el(
      "main",
      { class: "at-table" },
      el("div", { class: "strips" }, tournamentStrip(view, state), chatStrip(view, state)),
      el("div", { class: "banner", role: "alert", hidden: !problem }, problem),
      onlyMine
        ? ownCards(view, onlyMine, clock, state)
        : felt(view, view.settings, clock, finale(view)),
      state.chatOpen && chatPanel(view, state),
      narration(view, state),
      dock(view, state),
    ),
    // The log has his cards.
    !onlyMine && el("aside", {}, state.dialog !== "log" && side(view, state)),
    warmingUpNote(
      !isWaitingForStudy() &&
        view.seats.some(
          ({ player, bot }) =>
            player === view.hand?.to_act && SERVER.compiled_bots.includes(bot ?? ""),
        ),
    ),
    state.dialog && tableDialog(state.dialog, view, state),
    state.question && question(state.question, view, state, turnAlert(state)),
  );
}

/** @type {(view: Shown, state: State) => Child} */
const header = (view, state) =>
  el(
    "header",
    { class: "bar" },
    homeLink(),
    el("h1", {}, tableName(view), limitName(stakesNow(view))),
    hintButton(view, state),
    button(t("invite.short"), () => openDialog("invite"), { class: "quiet" }),
    button(t("side.title"), () => openDialog("log"), { class: "quiet narrow-only" }),
    button("☰", () => openDialog("menu"), { class: "icon", "aria-label": say("menu.title") }),
  );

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
      { class: "scores column", tabindex: 0, role: "region", "aria-label": say("standings.title") },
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

/** @type {Record<DialogName, (view: Shown, state: State) => [title: string, content: Child, meaning?: unknown]>} */
const DIALOGS = {
  menu: (view, state) => ["menu.title", menu(view, state), menuMeaning(view, state)],
  log: (view, state) => ["side.title", side(view, state)],
  invite: (view, state) => ["invite.title", tableInvitation(view, state)],
  big_screen: (view, state) => ["screen.title", bigScreenLinks(view, state), "big_screen"],
  summary: (view) => ["summary.title", summary(view)],
  tournament: (view, state) => [
    "tournament.title",
    view.tournament && tournamentDetails(view.tournament, view, state),
  ],
  settings: (view, state) => [
    "host.settings",
    state.typed && settingsForm(view, state.typed, state),
  ],
  person: (view, state) => ["host.person", personTools(view, state), lastPress(state)],
  code: codeDialog,
};

/** @type {(name: DialogName, view: Shown, state: State) => Child} */
function tableDialog(name, view, state) {
  const [title, content, meaning] = DIALOGS[name](view, state);
  return dialog(
    { title, meaning, close: () => openDialog(null), alert: turnAlert(state) },
    content,
  );
}

/**
 * A dialog covers the buttons, so it says when they are waiting, and leads back to them.
 * @param {State} state
 */
function turnAlert(state) {
  if (!isMyTurn(state) || state.question?.kind === "fold") return null;
  const left = state.secondsLeft;
  const words =
    left === null ? t("status.your_turn") : t("status.your_turn_for", { seconds: left });
  const back = () => update({ dialog: null, question: null });
  return button(words, back, { class: "primary turn-alert" });
}
