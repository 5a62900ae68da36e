/** What the table screen does about the people at it: codes, settings and the next game. */
/** @import {TableMade} from "../shared/types.js" */
/** @import {Actions, Means, State} from "./state.js" */

import { ask, command, insist, Refusal } from "../shared/api.js";
import { recall, remember } from "../shared/memory.js";
import { asProfile, ensureProfile, linkTable } from "../shared/profile.js";
import { takeSeat } from "../shared/seating.js";
import { drafting, draftOf, isOfStructure, NO_PLAN } from "../shared/structure-draft.js";
import { typedSettings } from "./settings-form.js";

/**
 * @param {string} table
 * @param {Means} means
 */
export function companyActions(table, { screen, update, tell, hostToken, whileSending }) {
  /**
   * @param {number | null} person
   * @param {() => Promise<State["code"]>} make
   */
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

  /** @param {string} next */
  async function sitDownAt(next) {
    const { view } = screen.state;
    const name = view?.standings.find(({ player }) => player === view.you)?.name;
    // If it is full or locked, the table itself says so.
    if (name && !recall(`seat.${next}`)) await takeSeat(next, name).catch(() => {});
    location.assign(`/t/${next}`);
  }

  /** @satisfies {Partial<Actions>} */
  const actions = {
    bringToDevice: () =>
      showCode(null, async () => {
        await ensureProfile();
        await linkTable(table);
        return asProfile("/profile/codes", { table });
      }),
    giveBack: (player) =>
      showCode(player, () =>
        ask(`/tables/${table}/codes`, { token: hostToken(), body: { player } }),
      ),
    openAgain: () =>
      whileSending(async () => {
        /** @type {TableMade} */
        const made = await insist(`/tables/${table}/again`, { token: hostToken(), body: {} });
        remember(`host.${made.table}`, made.host_token);
        await sitDownAt(made.table);
      }).catch(tell),
    joinNextGame: () => whileSending(() => sitDownAt(screen.state.view?.next_game ?? table)),
    openSettings() {
      const { view } = screen.state;
      if (!view) return;
      const draft = view.tournament ? draftOf(view.tournament, view.settings) : NO_PLAN;
      update({ dialog: "settings", typed: typedSettings(view), draft, refusal: null });
    },
    changeDraft: drafting({
      draft: () => screen.state.draft,
      noLimit: () => Boolean(screen.state.view?.settings.no_limit),
      update,
      tell,
    }),
    async changeSettings(settings) {
      try {
        await whileSending(() => command(table, hostToken(), { type: "change", settings }));
        update({ dialog: null });
      } catch (error) {
        const field = (error instanceof Refusal && error.field) || "";
        const hasField = field in (screen.state.typed ?? {}) || isOfStructure(field);
        if (error instanceof Refusal && hasField) update({ refusal: error });
        else tell(error);
      }
    },
  };
  return actions;
}
