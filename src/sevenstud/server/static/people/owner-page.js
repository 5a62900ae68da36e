/** For whoever runs the server: its games and clubs, and a way in when a host has lost his phone. */
/** @import {Screen} from "../shared/patch.js" */
/** @import {Everything} from "../shared/types.js" */
/** @import {Working} from "./screens.js" */
/** @typedef {{table?: string, club?: string}} Role */
/** @typedef {Working & {all: Everything | Error | null, wanted: Role | null}} State */

import { Refusal } from "../shared/api.js";
import { button } from "../shared/controls.js";
import { dialog, toast, toaster } from "../shared/dialogs.js";
import { failure, page } from "../shared/frame.js";
import { createScreen, el } from "../shared/patch.js";
import { asProfile, ensureProfile, linkTable } from "../shared/profile.js";
import { t } from "../shared/words.js";
import { AT_REST, clubRow, gameRow, namesIn, section, takeFragment, worker } from "./screens.js";

export function showOwner() {
  const token = takeFragment().get("token");
  /** @type {Screen<State>} */
  const screen = createScreen(/** @type {State} */ ({ ...AT_REST, all: null, wanted: null }), draw);
  const { update } = screen;
  const work = worker(screen, toaster(update));

  async function load() {
    try {
      await ensureProfile();
      // An old link is no fault, in a browser that is the owner's already.
      const claimed = token && (await asProfile("/owner", { token }).catch(() => null));
      update({ all: claimed || (await asProfile("/owner")) });
    } catch (error) {
      update({ all: error instanceof Error ? error : new Refusal({ code: "other" }) });
    }
  }

  /** @param {Role} role */
  async function take(role) {
    await asProfile("/owner/roles", role);
    if (role.table) await linkTable(role.table);
    update({ wanted: null });
    location.assign(role.table ? `/t/${role.table}` : `/c/${role.club}`);
  }

  /** @param {State} state */
  function draw({ all, wanted, isBusy, toast: news }) {
    if (!all) return page("people");
    if (all instanceof Error) return page("people", failure(all, load));
    const offer = (/** @type {Role} */ role) =>
      button(t("owner.take"), () => update({ wanted: role }), { class: "quiet" });
    const games = all.games.map((game) => {
      return gameRow(game, [
        game.status !== "ended" && offer({ table: game.table }),
        namesIn(game),
      ]);
    });
    const question =
      wanted &&
      dialog(
        { title: "owner.take", close: () => update({ wanted: null }) },
        el("p", {}, t(wanted.table ? "owner.take_table" : "owner.take_club")),
        button(t("owner.take"), () => work(() => take(wanted)), {
          class: "primary",
          disabled: isBusy,
        }),
        toast(news),
      );
    return page(
      "people",
      el("h1", {}, t("owner.title")),
      el("p", { class: "fine" }, t("owner.about")),
      el("a", { class: "button", href: "/review" }, t("owner.library")),
      all.clubs.length > 0 &&
        section(
          "owner.clubs",
          el(
            "ul",
            { class: "listing" },
            all.clubs.map((each) => clubRow(each, offer({ club: each.club }))),
          ),
        ),
      section(
        "owner.games",
        games.length ? el("ul", { class: "listing" }, games) : el("p", {}, t("listing.none")),
      ),
      question ?? toast(news),
    );
  }

  update({});
  load();
}
