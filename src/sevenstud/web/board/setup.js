/** The game, its stakes and its players. */
/** @import {Game} from "../shared/board-address.js" */
/** @import {Fields} from "../shared/controls.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {State} from "./state.js" */

import { askToStudy, Refusal } from "../shared/api.js";
import { LIMIT_CHOICES, limitNamed } from "../shared/betting-limit.js";
import { finePrint, pairs } from "../shared/blocks.js";
import { newLine } from "../shared/board-address.js";
import {
  button,
  choicesOf,
  field,
  form,
  refusalOf,
  select,
  settingBox,
  settingChoice,
  textBox,
} from "../shared/controls.js";
import { dialog } from "../shared/dialogs.js";
import { PLAYER_COUNTS, VARIANT_CHOICES, variantNamed } from "../shared/games.js";
import { ruleField } from "../shared/house-rules.js";
import { el } from "../shared/patch.js";
import { limitName } from "../shared/poker-terms.js";
import { SERVER } from "../shared/server.js";
import { say, t } from "../shared/words.js";
import { changeGame, seating } from "./editing.js";
import { asAsked, nameAt, rulesOf, screen, update } from "./state.js";

export const PLAYER_CHOICES = choicesOf(PLAYER_COUNTS, (count) => say("board.players", { count }));

/** @param {Error | null} refusal */
export const openForm = (refusal = null) => update({ form: { game: screen.state.game, refusal } });

/** @param {State} state */
export function gameBar({ game, followed }) {
  const setVariant = (/** @type {string} */ name) =>
    changeGame({ ...game, variant: variantNamed(name) });
  const setPlayers = (/** @type {string} */ count) => changeGame(seating(game, Number(count)));
  return el(
    "div",
    { class: "game-bar" },
    select(VARIANT_CHOICES, game.variant, setVariant, {
      name: "variant",
      "aria-label": say("form.game"),
    }),
    select(PLAYER_CHOICES, String(game.players.length), setPlayers, {
      name: "players",
      "aria-label": say("practice.players"),
    }),
    button(
      ["✎\u00a0", followed ? limitName(followed.stakes) : t("form.stakes")],
      () => openForm(),
      {
        class: "quiet stakes",
        title: say("board.change_game"),
      },
    ),
  );
}

/** @param {Game} game */
async function submit(game) {
  try {
    await askToStudy("/board/steps", { body: asAsked(game, newLine(game.players.length)) });
    changeGame(game);
  } catch (error) {
    if (!(error instanceof Refusal && error.field)) throw error;
    update({ form: { game, refusal: error } });
  }
}

/** @type {(shown: NonNullable<State["form"]>, jobs: number) => Child} */
export function gameDialog({ game, refusal }, jobs) {
  /** @type {Fields<Game>} */
  const fields = {
    values: game,
    change: (to) => update({ form: { game: { ...game, ...to }, refusal: null } }),
    refusal: refusal instanceof Refusal ? refusal : null,
    jobs,
  };
  const limit = limitNamed(game.limit);
  const seats = choicesOf([...game.players.keys()], (seat) => nameAt({ ...game, you: -1 }, seat));
  const setYou = (/** @type {string} */ seat) => fields.change({ you: Number(seat) });
  return dialog(
    { title: "board.change_game", close: () => update({ form: null }) },
    form(
      () => screen.work(() => submit(game)),
      {},
      pairs(
        settingChoice(fields, "limit", LIMIT_CHOICES),
        limit.amounts.map((name) => settingBox(fields, name)),
      ),
      finePrint(limit.no_limit ? "board.seats_no_limit" : "board.seats"),
      pairs(game.players.map((_, seat) => playerBoxes(seat, fields))),
      refusalOf("stacks", fields, t("form.stack")),
      field(t("board.you_are"), select(seats, String(game.you), setYou, { name: "you" })),
      el(
        "details",
        {},
        el("summary", {}, t("form.house_rules")),
        rulesOf(game).map((rule) =>
          ruleField(rule, game.rules, (rules) => fields.change({ rules })),
        ),
      ),
      el("button", { class: "primary" }, t("app.save")),
    ),
  );
}

/** @type {(seat: number, fields: Fields<Game>) => Child} */
function playerBoxes(seat, { values: game, change }) {
  /** @type {(part: "name" | "stack", placeholder: string, more: object) => Child} */
  const box = (part, placeholder, more) => {
    const set = (/** @type {string} */ text) =>
      change({ players: game.players.map((p, n) => (n === seat ? { ...p, [part]: text } : p)) });
    const label = say(`board.${part}_of`, { number: seat + 1 });
    const about = { name: `${part}${seat + 1}`, placeholder, "aria-label": label, ...more };
    return textBox(game.players[seat]?.[part] ?? "", set, { autocomplete: "off", ...about });
  };
  return [
    box("name", nameAt(game, seat), { dir: "auto", maxlength: SERVER.limits.name_length }),
    box("stack", say("form.stack"), { inputmode: "decimal" }),
  ];
}
