/** The settings of a new table. The server judges them, and its refusal is shown at its field. */
/** @import {Fields} from "../shared/controls.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {HouseRule, NewTable} from "../shared/types.js" */
/** @import {State, Typed} from "./state.js" */

import { LIMIT_CHOICES, limitNamed } from "../shared/betting-limit.js";
import { pairs } from "../shared/blocks.js";
import {
  checkbox,
  form,
  numbered,
  refusalOf,
  settingBox,
  settingChoice,
  typedAmounts,
} from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import {
  GAME_CHOICES,
  gameSettings,
  isMix,
  PLAYER_COUNTS,
  TIME_BANKS,
  TIMERS,
  variantsIn,
} from "../shared/games.js";
import { ruleField, rulesThatApply, valuesOf } from "../shared/house-rules.js";
import { el } from "../shared/patch.js";
import { gameName } from "../shared/poker-terms.js";
import { rememberName } from "../shared/profile.js";
import { NAME_BOX, openTable } from "../shared/seating.js";
import { SERVER } from "../shared/server.js";
import { changeDraft, forOtherLimit, structureSettings } from "../shared/structure-draft.js";
import { structureForm } from "../shared/structure-form.js";
import { say, seconds, t } from "../shared/words.js";
import { club, goToNewTable, screen, update } from "./state.js";

/** @param {State["hosting"]} hosting */
export function openForm(hosting) {
  update({ hosting, refusal: null });
  if (hosting === "tournament") changeDraft(screen, {}, limitNamed(screen.state.typed.limit));
}

const closeForm = () => (club ? location.assign(`/c/${encodeURIComponent(club)}`) : openForm(null));

/** @param {Partial<Typed>} changes */
function change(changes) {
  const { typed, hosting, draft } = screen.state;
  update({ typed: { ...typed, ...changes }, refusal: null });
  if (!changes.limit) return;
  const planFor = hosting === "tournament" ? limitNamed(changes.limit) : undefined;
  changeDraft(screen, forOtherLimit(draft), planFor);
}

async function host() {
  const { name } = screen.state.typed;
  const { table } = await openTable({ ...settingsFrom(screen.state), club, name });
  await rememberName(name);
  return table;
}

/** @param {Typed} typed */
const rulesOnOffer = ({ limit, game, mix }) =>
  rulesThatApply(limitNamed(limit), variantsIn(game, mix));

/** @type {(state: State) => NewTable} */
function settingsFrom({ typed, draft, hosting }) {
  const { no_limit, amounts } = limitNamed(typed.limit);
  // Empty stakes are a slip, which the server names. The other amounts follow from them.
  const stakes = amounts.includes("stakes") ? typed.stakes : undefined;
  const cash = { ...typedAmounts(typed, [...amounts, "stack"]), stakes };
  return {
    ...gameSettings(typed.game, typed.mix),
    ...(hosting === "cash" ? cash : structureSettings(draft)),
    ...valuesOf(rulesOnOffer(typed), typed.rules),
    no_limit,
    seats: Number(typed.seats),
    timer: Number(typed.timer),
    time_bank: Number(typed.time_bank),
  };
}

/** @param {State} state */
export function hostDialog(state) {
  const { typed, draft, refusal, jobs } = state;
  const fields = { values: typed, change, refusal, jobs };
  const isCash = state.hosting === "cash";
  const disabled = state.isBusy || state.isLeaving || state.isPlanning;
  const verb = t(isCash ? "form.create" : "form.create_tournament");
  return dialog(
    { title: isCash ? "home.host" : "home.host_tournament", close: closeForm },
    form(
      () => goToNewTable(host),
      {},
      settingBox(fields, "name", { ...NAME_BOX, placeholder: null }),
      settingChoice(fields, "game", GAME_CHOICES),
      isMix(typed.game) && [mixTicks(typed.mix), refusalOf("mix", fields)],
      mainSettings(fields, isCash),
      !isCash &&
        structureForm(draft, limitNamed(typed.limit), fields, (...to) =>
          changeDraft(screen, ...to),
        ),
      moreSettings(fields, isCash),
      el("button", { class: "primary big", disabled }, verb),
    ),
  );
}

/** @param {Typed["mix"]} mix */
function mixTicks(mix) {
  const ticks = SERVER.variants.map((variant) =>
    checkbox(gameName(variant), mix.includes(variant), (on) =>
      change({ mix: SERVER.variants.filter((one) => (one === variant ? on : mix.includes(one))) }),
    ),
  );
  return el("div", { class: "row mix", role: "group", "aria-label": say("form.mix") }, ticks);
}

/** @type {(fields: Fields<Typed>, isCash: boolean) => Child} */
function mainSettings(fields, isCash) {
  const [leading] = limitNamed(fields.values.limit).amounts;
  const placeholder = Reflect.get(SERVER.defaults, leading);
  const seats = isCash ? "form.seats" : "form.seats_at_a_table";
  return pairs(
    settingChoice(fields, "limit", LIMIT_CHOICES),
    isCash && [settingBox(fields, leading, { placeholder }), settingBox(fields, "stack")],
    settingChoice(fields, "seats", numbered(PLAYER_COUNTS), seats),
    settingChoice(fields, "timer", numbered(TIMERS, seconds)),
  );
}

/** @type {(fields: Fields<Typed>, isCash: boolean) => Child} */
function moreSettings(fields, isCash) {
  const typed = fields.values;
  const [, ...following] = limitNamed(typed.limit).amounts;
  const rules = rulesOnOffer(typed);
  const fieldFor = (/** @type {HouseRule} */ rule) =>
    ruleField(rule, typed.rules, (rules) => change({ rules }));
  const banks = numbered(TIME_BANKS, seconds, "form.no_bank");
  return el(
    "details",
    {},
    el("summary", {}, t(isCash ? "form.more" : "form.house_rules")),
    pairs(
      isCash && following.map((name) => settingBox(fields, name)),
      rules.filter(({ choices }) => !choices.length).map(fieldFor),
      typed.timer !== "0" && settingChoice(fields, "time_bank", banks),
    ),
    rules.filter(({ choices }) => choices.length).map(fieldFor),
  );
}
