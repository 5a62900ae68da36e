/** The codes that bring his profile to another device, and that give a player his seat back. */
/** @import {Child} from "../shared/patch.js" */
/** @import {Code, TableView} from "../shared/types.js" */
/** @import {State} from "./state.js" */

import { ask } from "../shared/api.js";
import { asProfile, ensureProfile, linkTable } from "../shared/profile.js";
import { codeCard } from "../shared/sharing.js";
import { t } from "../shared/words.js";
import { copyAndTell, hostToken, screen, table, tell, update } from "./state.js";
import { everyone } from "./view-facts.js";

export const bringToDevice = () =>
  showCode(null, async () => {
    await ensureProfile();
    await linkTable(table);
    return asProfile("/profile/codes", { table });
  });

/** @param {number} player */
export const giveSeatBack = (player) =>
  showCode(player, () => ask(`/tables/${table}/codes`, { token: hostToken(), body: { player } }));

/** @type {(person: number | null, make: () => Promise<Code>) => Promise<void>} */
async function showCode(person, make) {
  update({ dialog: "code", person, code: null });
  try {
    const code = await make();
    if (screen.state.person === person) update({ code });
  } catch (error) {
    update({ dialog: null });
    tell(error);
  }
}

/** @type {(view: TableView, state: State) => [title: string, content: Child]} */
export function codeDialog(view, { person, code }) {
  const name = everyone(view).find(({ player }) => player === person)?.name;
  const about = t(name ? "code.for_seat" : "code.for_profile", { name });
  return [
    name ? "host.give_back" : "code.other_device",
    code && codeCard(code, about, copyAndTell),
  ];
}
