/** At a club's game, offering its organiser to merge a newcomer with the member of that name. */
/** @import {ClubView, MergeMembers, TableView} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { namesakeOffer } from "../shared/namesakes.js";
import { asProfile, profileToken } from "../shared/profile.js";
import { screen, update } from "./state.js";
import { everyone } from "./view-facts.js";

let lookedAt = "";
let mayBeOrganiser = true;

/** @param {TableView} view */
export async function lookForNamesakes(view) {
  const people = String(everyone(view).flatMap(({ player, bot }) => (bot ? [] : player)));
  if (!view.club || !profileToken() || !mayBeOrganiser || people === lookedAt) return;
  lookedAt = people;
  try {
    /** @type {ClubView} */
    const { is_organiser, namesakes } = await asProfile(`/clubs/${view.club}`);
    mayBeOrganiser = is_organiser;
    update({ namesakes });
  } catch {
    // The club's own page makes the same offer.
  }
}

/** @param {State} state */
export function offerToMerge({ view, namesakes }) {
  const merge = (/** @type {MergeMembers} */ command) =>
    screen.work(async () => {
      /** @type {ClubView} */
      const club = await asProfile(`/clubs/${view?.club}/commands`, command);
      update({ namesakes: club.namesakes });
    });
  return namesakeOffer(namesakes, merge, screen.redraw);
}
