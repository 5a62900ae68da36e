/** A tournament around the table: its strip and its news. */
/** @import {Child} from "../shared/patch.js" */
/** @import {TableView, Tournament} from "../shared/types.js" */
/** @import {Part, State} from "./state.js" */

import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { limitName } from "../shared/poker-terms.js";
import { ltr, money, say, t } from "../shared/words.js";
import { openDialog } from "./actions.js";
import { myEntry } from "./view-facts.js";

/**
 * @param {Tournament} tournament
 * @param {Tournament["entrants"][number]} entrant
 */
export const placeNow = ({ entrants }, { place, stack }) =>
  place ?? 1 + entrants.filter((each) => each.stack > stack).length;

/**
 * @param {Tournament} tournament
 * @param {State} state
 */
export function timeLeft({ hands_left }, { levelLeft }) {
  if (levelLeft === null) return t("tournament.hands_left", { hands: hands_left });
  return ltr(`${Math.floor(levelLeft / 60)}:${String(levelLeft % 60).padStart(2, "0")}`);
}

/** @type {Part} */
export function tournamentStrip(view, state) {
  const { tournament, settings, status } = view;
  if (!tournament) return null;
  const me = myEntry(view);
  const count = tournament.entrants.length;
  const facts = {
    waiting: [t("tournament.entered", { count }), t("tournament.see_all")],
    ended: [t("tournament.over"), me?.place && t("tournament.place", { place: me.place })],
    running: [
      [
        tournament.on_break
          ? t("tournament.break")
          : t("tournament.level", { level: tournament.level }),
        " · ",
        timeLeft(tournament, state),
      ],
      t("tournament.left", { count: tournament.players_left }),
      t("tournament.average", { stack: money(tournament.average_stack, settings) }),
      me && t("tournament.place", { place: placeNow(tournament, me) }),
    ],
  }[status === "paused" ? "running" : status];
  return button(
    facts.map((fact) => (fact ? el("span", {}, fact) : null)),
    () => openDialog("tournament"),
    { class: "strip facts", title: say("tournament.title") },
  );
}

/**
 * What he must know that the table does not show.
 * @param {TableView} view
 * @returns {Child[]}
 */
export function tournamentNews(view) {
  const { tournament, status, hand, settings } = view;
  if (!tournament || status === "waiting") return [];
  const { table, waits_for, hand_for_hand, stakes } = tournament;
  const me = myEntry(view);
  const isOn = status !== "ended";
  const isPlaying = hand && !hand.over;
  const isDue =
    isPlaying && (stakes.ante !== settings.ante || stakes.bring_in !== settings.bring_in);
  return [
    me && (me.place || !me.stack) && finish(tournament, me),
    isOn && me?.may_re_enter && t("tournament.late", { level: tournament.structure.late_levels }),
    isOn && me?.stack && me.moved && t(`tournament.moved_${me.moved}`, { table }),
    isOn && me?.stack && me.away && view.notice?.kind !== "removed" && t("tournament.away"),
    isOn && waits_for && t(`tournament.waits_${waits_for}`),
    isOn && isPlaying && hand_for_hand && t("tournament.hand_for_hand"),
    isOn && isPlaying && tournament.on_break && t("tournament.break_next"),
    isOn &&
      isDue &&
      !tournament.on_break &&
      t("status.next_stakes", { stakes: limitName({ ...settings, ...stakes }) }),
  ].map((news) => news || null);
}

/**
 * @param {Tournament} tournament
 * @param {Tournament["entrants"][number]} entrant
 */
function finish({ entrants }, { place, prize }) {
  if (!place) return t("tournament.out");
  const isTied = entrants.filter((each) => each.place === place).length > 1;
  if (isTied) return t(prize ? "tournament.tied_won" : "tournament.tied", { place, points: prize });
  return t(prize ? "tournament.won" : "tournament.finished", { place, points: prize });
}
