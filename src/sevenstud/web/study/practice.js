/** The practice screen: a spot, his choice, and its grade at once. */
/** @import {Away} from "../shared/away.js" */
/** @import {Screen} from "../shared/patch.js" */
/** @import {RatedMove, Spot} from "../shared/types.js" */
/** @import {Source} from "./mistakes.js" */
/**
 * @typedef {Record<keyof typeof CHOICES, string>} Settings
 * @typedef {object} State
 * @property {Settings} settings
 * @property {Settings | null} choosing the settings as they stand in their dialog, while it is open
 * @property {Source | null} source null if there is none to deal from
 * @property {Spot | Error | null} spot null until it comes
 * @property {RatedMove | null} made
 * @property {{good: number, all: number}} score
 * @property {number} kept how many mistakes there are
 * @property {Away} away
 *
 * @typedef {object} Actions
 * @property {(changes: Partial<State>) => void} update
 * @property {(settings: Settings) => void} deal
 * @property {(move: RatedMove) => void} make
 * @property {() => void} retry
 * @property {() => void} forget
 */

import { latestOnly } from "../shared/api.js";
import { stillWatching, watchTable } from "../shared/away.js";
import { variantNamed } from "../shared/games.js";
import { createScreen } from "../shared/patch.js";
import { forgetMistakes, keepMistakes, mistakes } from "./mistakes.js";
import { CHOICES, practicePage } from "./practice-page.js";

const randomBelow = (/** @type {number} */ count) => Math.floor(Math.random() * count);

export function showPractice() {
  const query = new URLSearchParams(location.search);
  const entries = Object.entries(CHOICES).map(([name, { values, usual }]) => {
    const value = query.get(name) ?? "";
    return [name, values.includes(value) ? value : usual];
  });
  /** @type {State} */
  const initial = {
    settings: Object.fromEntries(entries),
    choosing: null,
    source: null,
    spot: null,
    made: null,
    score: { good: 0, all: 0 },
    kept: 0,
    away: null,
  };
  /** @type {Screen<State>} */
  const screen = createScreen(initial, (state) => practicePage(state, actions));
  const { update } = screen;
  const line = latestOnly();

  /**
   * The seed is in the address, so that a reload shows the same spot.
   * @param {Settings} settings
   */
  function deal(settings, seed = randomBelow(2 ** 31)) {
    const address = new URLSearchParams({ ...settings, seed: String(seed) });
    history.replaceState(null, "", stillWatching("/practice", address));
    const source = sourceOf(settings, seed);
    update({ settings, source, choosing: null, made: null, kept: mistakes().length });
    load();
  }

  async function load() {
    const { source } = screen.state;
    line.hangUp();
    update({ spot: null });
    scrollTo(0, 0);
    if (!source) return;
    const isRecorded = "phh" in source;
    const path = isRecorded
      ? `/spots/recorded?seat=${source.seat}&number=${source.number}`
      : "/spots";
    update({ spot: await line.ask(path, { body: isRecorded ? new Blob([source.phh]) : source }) });
  }

  /** @type {Actions} */
  const actions = {
    update,
    deal(settings) {
      const { settings: before } = screen.state;
      // His mistakes come in turn, so that none is asked twice before all have been.
      const seed = Number(new URLSearchParams(location.search).get("seed"));
      deal(settings, settings === before && settings.source === "mistakes" ? seed + 1 : undefined);
    },
    make(move) {
      const { source, score, settings } = screen.state;
      if (source && settings.source === "new" && move.grade !== "good") keepMistakes([source]);
      const good = score.good + Number(move.grade === "good");
      update({ made: move, score: { good, all: score.all + 1 }, kept: mistakes().length });
    },
    retry: load,
    forget() {
      forgetMistakes();
      update({ kept: 0 });
    },
  };

  const seed = query.get("seed") ?? "";
  deal(initial.settings, /^\d{1,15}$/.test(seed) ? Number(seed) : undefined);
  watchTable(update);
}

/**
 * @param {Settings} settings
 * @param {number} seed
 * @returns {Source | null}
 */
function sourceOf({ source, variant, street, limit, players }, seed) {
  if (source === "mistakes") return mistakes()[seed % mistakes().length] ?? null;
  return {
    variant: variantNamed(variant),
    no_limit: limit === "no_limit",
    players: Number(players),
    street: street === "any" ? 3 + (seed % 5) : Number(street),
    seed,
  };
}
