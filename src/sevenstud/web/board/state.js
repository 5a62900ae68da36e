/** The board's state, and what it asks the server whenever the hand or the step changes. */
/** @import {Game, Line} from "../shared/board-address.js" */
/** @import {Child} from "../shared/patch.js" */
/** @import {Advice, Analysis, BoardHand, FollowedHand, StartsQuestion} from "../shared/types.js" */
/** @import {Told} from "./address.js" */
/** @import {Place} from "./lines.js" */
/** @typedef {typeof screen.state} State */

import { ask, latestOnly, randomText } from "../shared/api.js";
import { stillWatching } from "../shared/back-to-table.js";
import { limitNamed } from "../shared/betting-limit.js";
import { BOARD_RULES, newLine } from "../shared/board-address.js";
import { typedAmounts } from "../shared/controls.js";
import { rulesThatApply, valuesOf } from "../shared/house-rules.js";
import { Screen } from "../shared/screen.js";
import { SERVER } from "../shared/server.js";
import { say } from "../shared/words.js";
import { AS_IT_WAS, newHand, queryOf } from "./address.js";

const STEPPING = 350; // ms in which he may go on to another step, before this one is analysed
const PROGRESS_EVERY = 300; // ms

/** What belongs to one step, and starts afresh at the next. */
const NOTHING_YET = {
  analysis: /** @type {Analysis | Error | null} */ (null),
  /** The same under the `whatIf`. */
  supposed: /** @type {Analysis | Error | null} */ (null),
  progress: /** @type {number | null} */ (null),
  /** Whose picture is on show, and at which stage, if not the player in turn's latest. */
  pictured: /** @type {number | null} */ (null),
  stage: /** @type {number | null} */ (null),
  /** The cell or the kind that is open, and the holding in it whose values were asked for. */
  group: /** @type {string | null} */ (null),
  rated: /** @type {{holding: string, advice: Advice | Error | null} | null} */ (null),
  /** Ranges that are typed and not yet applied, by seat. */
  drafts: /** @type {Record<number, string>} */ ({}),
  bet: "",
};

export const screen = new Screen({
  ...newHand(SERVER.limits.fewest_players),
  ...NOTHING_YET,
  /** The hand as it was before each change. */
  undo: /** @type {Told[]} */ ([]),
  /** The server's latest answer. Until it `isFollowed`, that is about an earlier hand. */
  followed: /** @type {FollowedHand | null} */ (null),
  isFollowed: false,
  fault: /** @type {Error | null} */ (null),
  /** The place that he has tapped, to change its card. */
  aim: /** @type {Place | null} */ (null),
  typed: "",
  /** How he has chosen to see hands, if not as suits the game and the street. */
  byKind: /** @type {boolean | null} */ (null),
  /** The game as it stands in its dialog, and the server's refusal of that. */
  form: /** @type {{game: Game, refusal: Error | null} | null} */ (null),
  /** The ready-made table that is on show, until he changes it. */
  starts: /** @type {Required<StartsQuestion> | null} */ (null),
  saved: /** @type {Child} */ (null),
});
export const { update } = screen;

const [stepsRequest, analysisRequest, holdingRequest] = [latestOnly(), latestOnly(), latestOnly()];
let [analysisTimer, progressTimer] = [0, 0];

/** @type {(state: Pick<State, "lines" | "line" | "game">) => Line} */
export const lineOf = ({ lines, line, game }) => lines[line] ?? newLine(game.players.length);

/** @param {State} state */
export function stepOf({ followed, at }) {
  const last = (followed?.steps.length ?? 1) - 1;
  const number = Math.min(at ?? last, last);
  return { number, isLast: number === last, step: followed?.steps[number] };
}

/** @type {(game: Game, seat: number) => string} */
export const nameAt = ({ players, you }, seat) =>
  players[seat]?.name.trim() ||
  (seat === you ? say("practice.you") : say("odds.player", { number: seat + 1 }));

/** @param {Game} game */
export const rulesOf = ({ limit, variant }) =>
  rulesThatApply(limitNamed(limit), [variant]).filter((rule) => BOARD_RULES.includes(rule));

/** @type {(game: Game, line: Line) => BoardHand} */
export const asAsked = (game, { cards, moves, first }) => ({
  ...valuesOf(rulesOf(game), game.rules),
  ...typedAmounts(game, ["ante", "bring_in"]),
  variant: game.variant,
  no_limit: limitNamed(game.limit).no_limit,
  stakes: game.stakes,
  players: game.players.map(({ stack }, seat) => ({
    name: nameAt(game, seat),
    stack,
    cards: cards[seat]?.join(""),
  })),
  you: game.you,
  common: cards.at(-1)?.join(""),
  first,
  moves,
});

function writeAddress() {
  const { starts } = screen.state;
  const query = starts
    ? new URLSearchParams(Object.entries(starts).map(([name, value]) => [name, String(value)]))
    : queryOf(screen.state);
  history.replaceState(null, "", stillWatching(starts ? "/starts" : "/board", query));
}

/**
 * Show another hand, or another line or step of it.
 * @param {Partial<State>} changes
 */
export function show(changes) {
  const isSameHand = !("game" in changes || "lines" in changes || "line" in changes);
  const { game, whatIf } = screen.state;
  const isSameTable = (changes.game ?? game).players.length === game.players.length;
  hangUp();
  update({ ...NOTHING_YET, whatIf: isSameTable ? whatIf : AS_IT_WAS, aim: null, ...changes });
  writeAddress();
  if (isSameHand && screen.state.isFollowed) analysisTimer = setTimeout(analyse, STEPPING);
  else follow();
}

/** @param {Partial<State>} changes to the hand, which can be undone */
export function change(changes) {
  const { game, lines, line, at, whatIf, undo } = screen.state;
  const before = { game, lines, line, at, whatIf };
  show({ undo: [...undo, before], starts: null, saved: null, ...changes });
}

export async function follow() {
  update({ isFollowed: false, fault: null });
  const body = asAsked(screen.state.game, lineOf(screen.state));
  const answer = await stepsRequest.ask("/board/steps", { body });
  if (answer instanceof Error) return update({ fault: answer });
  update({ followed: answer, isFollowed: true });
  analysisTimer = setTimeout(analyse, STEPPING);
}

/** The server then stops work. */
function hangUp() {
  clearTimeout(analysisTimer);
  clearInterval(progressTimer);
  analysisRequest.hangUp();
  holdingRequest.hangUp();
}

/** @param {State} state whose habits stay set, but count only at a step that takes them */
export function isSupposing({ whatIf: { bluffs, never_folds, ranges }, analysis }) {
  const takesHabits = analysis && !(analysis instanceof Error) && analysis.takes_habits;
  return Boolean(ranges.length || (takesHabits && (bluffs || never_folds)));
}

/** @param {State["whatIf"]} what_if */
function question(what_if) {
  const { state } = screen;
  return { hand: asAsked(state.game, lineOf(state)), at: stepOf(state).number, what_if };
}

/** Ask for whichever of the two analyses is missing. */
export async function analyse() {
  const { analysis, whatIf } = screen.state;
  if (!stepOf(screen.state).step?.can_be_studied) return;
  if (!analysis || analysis instanceof Error) {
    update({ analysis: null });
    update({ analysis: await askWithProgress(AS_IT_WAS) });
  }
  if (isSupposing(screen.state) && !(screen.state.analysis instanceof Error)) {
    update({ supposed: null });
    update({ supposed: await askWithProgress(whatIf) });
  }
}

/** @type {(whatIf: State["whatIf"]) => Promise<Analysis | Error>} */
async function askWithProgress(whatIf) {
  const ticket = randomText();
  clearInterval(progressTimer);
  const own = setInterval(async () => {
    const { share } = await ask(`/board/progress/${ticket}`).catch(() => ({ share: null }));
    if (own === progressTimer && share !== null) update({ progress: share });
  }, PROGRESS_EVERY);
  progressTimer = own;
  const body = { ...question(whatIf), ticket };
  const answer = await analysisRequest.ask("/board/analysis", { body });
  clearInterval(own);
  progressTimer = 0;
  update({ progress: null });
  return answer;
}

/** @param {Partial<State["whatIf"]>} changes */
export function suppose(changes) {
  hangUp();
  const whatIf = { ...screen.state.whatIf, ...changes };
  update({ whatIf, supposed: null, progress: null, stage: null, rated: null, starts: null });
  writeAddress();
  analyse();
}

/** @param {string} holding of the player in turn, to have the coach's values for */
export async function rate(holding) {
  update({ rated: { holding, advice: null } });
  const body = { ...question(screen.state.whatIf), holding };
  update({ rated: { holding, advice: await holdingRequest.ask("/board/holding", { body }) } });
}
