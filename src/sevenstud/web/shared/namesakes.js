/** Asking a club's organiser whether a newcomer is the member who had that name before. */
/** @import {MergeMembers, Namesake} from "./types.js" */

import { row } from "./blocks.js";
import { button } from "./controls.js";
import { el } from "./patch.js";
import { recall, remember } from "./storage.js";
import { dateText, t } from "./words.js";

/** @param {Namesake} namesake */
const keyOf = ({ member, into }) => `two-people.${member}.${into}`;

/**
 * It asks about one at a time.
 * @param {Namesake[]} namesakes
 * @param {(command: MergeMembers) => unknown} merge
 * @param {() => void} redraw
 */
export function namesakeOffer(namesakes, merge, redraw) {
  const namesake = namesakes.find((each) => !recall(keyOf(each)));
  if (!namesake) return null;
  const { member, into, name, last_played } = namesake;
  const decline = () => {
    remember(keyOf(namesake), "yes");
    redraw();
  };
  return el(
    "div",
    { class: "offer", meaning: keyOf(namesake) },
    el("p", { role: "status" }, t("club.is_namesake", { name, date: dateText(last_played) })),
    row(
      button(t("club.same_person"), () => merge({ type: "merge", member, into }), {
        class: "primary",
      }),
      button(t("club.other_person"), decline),
    ),
  );
}
