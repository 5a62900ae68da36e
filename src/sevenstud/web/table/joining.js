/** Taking a seat, in this game or in the one that follows it. */
/** @import {TableMade} from "../shared/types.js" */
/** @import {Part} from "./state.js" */

import { askWithRetries, Refusal } from "../shared/api.js";
import { form, refused, textBox } from "../shared/controls.js";
import { reconnect } from "../shared/live.js";
import { el } from "../shared/patch.js";
import { rememberName } from "../shared/profile.js";
import { NAME_BOX, takeSeat } from "../shared/seating.js";
import { recall, remember } from "../shared/storage.js";
import { say, t } from "../shared/words.js";
import { hostToken, screen, table, tell, update, whileBusy } from "./state.js";
import { everyone, hasRoom } from "./view-facts.js";

export async function join(wait = false) {
  const { name } = screen.state;
  try {
    await whileBusy(() => takeSeat(table, name, wait));
    rememberName(name);
    update({ joinRefusal: null });
    reconnect();
  } catch (error) {
    if (error instanceof Refusal && error.field) update({ joinRefusal: error });
    else tell(error);
  }
}

export async function hostNextGame() {
  /** @type {TableMade} */
  const made = await askWithRetries(`/tables/${table}/again`, { token: hostToken(), body: {} });
  remember(`host.${made.table}`, made.host_token);
  await joinNextGame(made.table);
}

/** @param {string} next */
export async function joinNextGame(next) {
  const { view } = screen.state;
  const name = view?.standings.find(({ player }) => player === view.you)?.name;
  // If it is full or locked, the table itself says so.
  if (name && !recall(`seat.${next}`)) await takeSeat(next, name).catch(() => {});
  location.assign(`/t/${next}`);
}

/** @type {Part} */
export function joinForm(view, { name, joinRefusal, isBusy, jobs, wasCutOff }) {
  const label = say("form.name");
  const box = textBox(name, (name) => update({ name, joinRefusal: null }), {
    ...NAME_BOX,
    placeholder: label,
    "aria-label": label,
    "aria-invalid": joinRefusal && "true",
    focus: joinRefusal && jobs,
  });
  const isNamed = !wasCutOff && everyone(view).some((each) => each.name === name);
  const mustWait = !hasRoom(view);
  const words = view.tournament ? "join.enter" : mustWait ? "join.wait" : "join.sit";
  const sit = el("button", { class: "primary", disabled: isBusy }, t(words));
  return [
    joinRefusal && refused(label, joinRefusal),
    (joinRefusal?.code === "name_taken" || isNamed) &&
      el(
        "p",
        { class: "fine" },
        el("a", { href: "/me" }, t("join.is_you")),
        " ",
        t("join.ask_the_host"),
      ),
    form(() => join(mustWait), { class: "row" }, box, sit),
  ];
}
