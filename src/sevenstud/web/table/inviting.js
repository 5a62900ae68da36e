/** The dialogs that bring friends, and a big screen, to this table. */
/** @import {Part} from "./state.js" */

import { finePrint } from "../shared/blocks.js";
import { button } from "../shared/controls.js";
import { el } from "../shared/patch.js";
import { invitation, linkRow, linkTo, reachWarning } from "../shared/sharing.js";
import { t } from "../shared/words.js";
import { openDialog } from "./actions.js";
import { copyAndTell, table } from "./state.js";
import { tablesInUse } from "./view-facts.js";

export const bigScreenButton = () => button(t("screen.title"), () => openDialog("big_screen"));

/** @type {Part} */
export const tableInvitation = (_, { server }) =>
  server && [invitation(`/t/${table}`, server, t("invite.about"), copyAndTell), bigScreenButton()];

/** @type {Part} */
export function bigScreenLinks(view, { server }) {
  if (!server) return null;
  const path = `/t/${table}/screen`;
  const tables = view.tournament?.has_begun ? tablesInUse(view.tournament) : [];
  const forEachTable = tables.map((number) => [
    el("h3", {}, t("tournament.watch", { table: number })),
    linkRow(linkTo(`${path}?watch=${number}`, server), copyAndTell),
  ]);
  return [
    el("p", {}, t("screen.about")),
    server.reach === "computer" && reachWarning(server),
    tables.length > 1 ? forEachTable : linkRow(linkTo(path, server), copyAndTell),
    el("a", { class: "button", href: path, target: "_blank" }, t("screen.open_here")),
    finePrint("screen.phones"),
  ];
}
