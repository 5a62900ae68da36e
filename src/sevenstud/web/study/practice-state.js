/** The practice screen's state: a spot, his choice, and its grade at once. */
/** @import {RatedMove, Spot} from "../shared/types.js" */
/** @import {Source} from "./mistakes.js" */
/** @typedef {Record<keyof typeof USUAL, string>} Settings */
/** @typedef {typeof screen.state} State */

import { latestOnly } from "../shared/api.js";
import { stillWatching } from "../shared/back-to-table.js";
import { FIXED_LIMIT, LIMIT_CHOICES, limitNamed } from "../shared/betting-limit.js";
import { numbered } from "../shared/controls.js";
import { PLAYER_COUNTS, VARIANT_CHOICES, variantNamed } from "../shared/games.js";
import { Screen } from "../shared/screen.js";
import { SERVER } from "../shared/server.js";
import { say } from "../shared/words.js";
import { libraryRequest } from "./library-query.js";
import { forgetMistakes, keepMistake, mistakes } from "./mistakes.js";

const USUAL = {
  source: "new",
  variant: "high",
  street: "any",
  limit: FIXED_LIMIT.name,
  players: "6",
};

/** Review's query, if he has come from there to practise the mistakes that it showed. */
const inView = new URLSearchParams(location.search).get("review");
/** @type {Source[] | null} */
let fromReview = null;

/** @type {() => Record<keyof Settings, [string, string][]>} */
export const spotChoices = () => ({
  source: [
    ["new", say("practice.new")],
    ["mistakes", say("practice.mistakes", { number: mistakes().length })],
    ...(inView === null
      ? []
      : [/** @type {[string, string]} */ (["review", say("practice.in_view")])]),
  ],
  variant: VARIANT_CHOICES,
  street: [
    ["any", say("practice.any_street")],
    ...numbered(SERVER.streets, (street) => say(`street.${street}`)),
    ["solved", say("practice.solved")],
  ],
  limit: LIMIT_CHOICES,
  players: numbered(PLAYER_COUNTS),
});

export const screen = new Screen({
  settings: USUAL,
  /** The settings as they stand in their dialog, while it is open. */
  choosing: /** @type {Settings | null} */ (null),
  seed: 0,
  /** It is null if there is none to deal from. */
  source: /** @type {Source | null | undefined} */ (undefined),
  spot: /** @type {Spot | Error | null} */ (null),
  made: /** @type {RatedMove | null} */ (null),
  score: { good: 0, all: 0 },
});
const spotRequest = latestOnly();

export function dealFromAddress() {
  const search = new URLSearchParams(location.search);
  const given = Object.entries(spotChoices()).flatMap(([name, choices]) =>
    choices.filter(([value]) => value === search.get(name)).map(([value]) => [name, value]),
  );
  const seed = search.get("seed") ?? "";
  deal(
    { ...USUAL, ...Object.fromEntries(given) },
    /^\d{1,15}$/.test(seed) ? Number(seed) : undefined,
  );
}

/**
 * The seed is in the address, so that a reload shows the same spot.
 * @param {Settings} settings
 */
export function deal(settings, seed = Math.floor(Math.random() * 2 ** 31)) {
  const address = new URLSearchParams({ ...settings, seed: String(seed) });
  if (inView !== null) address.set("review", inView);
  history.replaceState(null, "", stillWatching("/practice", address));
  screen.update({ settings, seed, choosing: null, made: null });
  loadSpot();
}

/** His mistakes come in turn, so that none is asked twice before all have been. */
export function dealNext() {
  const { settings, seed } = screen.state;
  deal(settings, settings.source === "new" ? undefined : seed + 1);
}

/** @type {(settings: Settings, seed: number) => Source | null} */
function sourceOf({ source, variant, street, limit, players }, seed) {
  const kept = source === "review" ? (fromReview ?? []) : mistakes();
  if (source !== "new") return kept[seed % kept.length] ?? null;
  const streets = { any: SERVER.streets, solved: SERVER.streets.slice(-2) }[street] ?? [street];
  return {
    variant: variantNamed(variant),
    no_limit: limitNamed(limit).no_limit,
    players: Number(players),
    street: Number(streets[seed % streets.length]),
    solved: street === "solved",
    seed,
  };
}

export async function loadSpot() {
  const { settings, seed } = screen.state;
  spotRequest.hangUp();
  screen.update({ spot: null, source: undefined });
  scrollTo(0, 0);
  if (settings.source === "review" && !fromReview) {
    const query = Object.fromEntries(new URLSearchParams(inView ?? ""));
    const answer = await spotRequest.ask(...libraryRequest("/mistakes", query));
    if (answer instanceof Error) return screen.update({ spot: answer });
    fromReview = answer.mistakes;
  }
  const source = sourceOf(settings, seed);
  screen.update({ source });
  if (!source) return;
  const isRecorded = "phh" in source;
  const path = isRecorded
    ? `/spots/recorded?seat=${source.seat}&number=${source.number}`
    : "/spots";
  const body = isRecorded ? new Blob([source.phh]) : source;
  screen.update({ spot: await spotRequest.ask(path, { body }) });
}

/** @param {RatedMove} move */
export function makeMove(move) {
  const { source, score, settings } = screen.state;
  if (source && settings.source === "new" && move.grade !== "good") keepMistake(source);
  const good = score.good + Number(move.grade === "good");
  screen.update({ made: move, score: { good, all: score.all + 1 } });
}

export function forgetKept() {
  forgetMistakes();
  screen.redraw();
}
