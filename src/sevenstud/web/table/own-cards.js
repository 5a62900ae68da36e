/** A phone beside a big screen: his own cards alone, with the down ones covered until held. */
/** @import {Clock} from "../shared/felt.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {TableSeat} from "../shared/types.js" */
/** @import {Shown} from "./run-out.js" */
/** @import {State} from "./state.js" */

import { centre, extras, feltBox } from "../shared/felt.js";
import { el } from "../shared/patch.js";
import { cardsOthersSee, isTurnedUp, seatBox } from "../shared/seat.js";
import { remember } from "../shared/storage.js";
import { t } from "../shared/words.js";
import { screen, update } from "./state.js";

const AN_EVENING = 12 * 3600 * 1000; // ms. His cards must stay covered in the next game too.

/** @param {boolean} showsOnlyMine */
export function showOnlyMine(showsOnlyMine) {
  remember("only-mine-until", showsOnlyMine ? String(Date.now() + AN_EVENING) : null);
  update({ showsOnlyMine, dialog: null });
}

/** @param {boolean} isPeeking */
const peek = (isPeeking) => isPeeking !== screen.state.isPeeking && update({ isPeeking });

for (const type of ["pointerup", "pointercancel", "keyup", "blur", "visibilitychange"])
  addEventListener(type, () => peek(false));

/** @type {(seat: TableSeat) => TableSeat} */
const covered = (seat) => ({ ...seat, cards: cardsOthersSee(seat), ranking: null, low: null });

/** @type {(view: Shown, me: TableSeat, clock: Clock | null, state: State) => Child} */
export function ownCards(view, me, clock, { isPeeking }) {
  const { hand, settings } = view;
  const isSecret = me.cards.length > 0 && !isTurnedUp(me, hand);
  const pad = {
    type: "button",
    class: "peek",
    onpointerdown: () => peek(true),
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => [" ", "Enter"].includes(key) && peek(true),
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
  };
  const flags = { "own-cards": true, [hand?.variant ?? settings.variant]: true };
  return feltBox(flags, clock, [
    centre(view, settings),
    hand && extras({ ...hand, dead: [] }, settings),
    seatBox(isSecret && !isPeeking ? covered(me) : me, view, settings, { clock }),
    isSecret && el("button", pad, el("span", {}, t("felt.hold_to_see"))),
  ]);
}
