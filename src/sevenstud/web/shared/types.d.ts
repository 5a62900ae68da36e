/** Made from the server's OpenAPI document by `make types`. Do not edit. */

export type Command =
  Act | SeatCommand | ChooseGame | Show | Switch | End | AddBot | AboutPlayer | Change | Say;
export type ClubCommand =
  NewSeason | RenameSeason | RenameClub | RenameMember | MergeMembers | SeparateMembers | CountGame;

/**
 * `reach` is who can open the link that the caller would hand out: `url`, or else the address
 * that he used. Only a server that runs with `--share` has a `tunnel`.
 */
export interface About {
  url: string | null;
  reach: "computer" | "network" | "internet";
  tunnel: ("starting" | "up" | "down") | null;
  bots: string[];
  open_to_all: boolean;
}
export interface Act {
  id: string;
  type: "act";
  /**
   * The view's.
   */
  turn: number;
  action: "fold" | "check" | "call" | "bring_in" | "raise";
  /**
   * For a raise: the total on this street.
   */
  to?: number | null;
}
/**
 * `instead` is the place among the `moves` of the best one. A value that is nearer to the
 * highest than the `tolerance` has no loss. `equity` is against all the `opponents`' likely hands,
 * and so `pot_odds` takes them all to call, where `others_must_pay`. Where the values are
 * `solved` they have an `exploitability`, as a share of the pot. A `remark` is a caution about
 * them.
 */
export interface Advice {
  street: number;
  solved: boolean;
  exploitability: number | null;
  moves: RatedMove[];
  instead: number;
  tolerance: number;
  background: Clause[];
  remark: Clause | null;
  equity: number;
  pot_odds: number | null;
  others_must_pay: boolean;
  opponents: LikelyHands[];
  outs: Outs | null;
}
/**
 * `value`, `loss` and its standard `error` are in big bets, or in no limit in bring-ins.
 * `chance` is how often the solver makes it, or in an estimate the pro. `verdict` is the same as
 * `grade`.
 */
export interface RatedMove {
  kind: "fold" | "check" | "call" | "bring_in" | "complete" | "bet" | "raise";
  amount: number;
  chance: number;
  value: number;
  loss: number;
  error: number;
  grade: "good" | "inaccuracy" | "mistake" | "blunder";
  verdict: "good" | "inaccuracy" | "mistake" | "blunder";
  why: Clause;
}
/**
 * A catalogue key, and what fills its places: shares from 0 to 1, counts, other catalogue keys,
 * and the `player` whose name it has.
 */
export interface Clause {
  key: string;
  shares?: {
    [k: string]: number;
  };
  counts?: {
    [k: string]: number;
  };
  terms?: {
    [k: string]: string;
  };
  player?: number | null;
}
/**
 * `kinds` has each way to win, with the chance of each kind of hand, best first. `likeliest`
 * has the ranks of his first two cards.
 */
export interface LikelyHands {
  player: number;
  kinds: {
    [k: string]: {
      [k: string]: number;
    };
  };
  likeliest: {
    [k: string]: number;
  };
}
/**
 * The `dead` would have been outs, but he has seen them go to others.
 */
export interface Outs {
  live: string[];
  dead: string[];
}
/**
 * A holding's mix and values go with the `moves`. With an `exploitability` they are the
 * solver's, and otherwise the pro's. `made` is a place among the moves of the `advice`.
 * The opponent's range `is_guess` after a move that the solver hardly makes.
 */
export interface Analysis {
  moves: StrategyMove[];
  exploitability: number | null;
  takes_habits: boolean;
  is_guess: boolean;
  pictures: Picture[];
  advice: Advice | null;
  made: number | null;
}
/**
 * `frequency` is over the whole range of the player in turn.
 */
export interface StrategyMove {
  kind: "fold" | "check" | "call" | "bring_in" | "complete" | "bet" | "raise";
  amount: number;
  frequency: number;
}
/**
 * A player's range on one street. Its stages are before these `moves` of his, after each, and
 * on the present street as it has been edited, if it has.
 *
 * `kinds` are catalogue keys with commas between them, best first. `live` has how many cards of
 * each rank are unseen.
 */
export interface Picture {
  player: number;
  street: number;
  moves: number[];
  kinds: string[];
  live: {
    [k: string]: number;
  };
  holdings: HoldingGroup[];
}
/**
 * Down `cards`, with `x` for a suit that does not matter, which can be held in so many `ways`.
 *
 * Its `cell` is its two ranks, with `s` for a flush draw. There is none on seventh street. It has
 * one of the `shares` for each stage of the picture. For the player in turn it has the `mix` of
 * moves, and their `values` if they are solved.
 */
export interface HoldingGroup {
  cards: string[];
  example: string;
  ways: number;
  cell: string | null;
  kind: string;
  shares: number[];
  mix: number[];
  values: number[];
}
export interface Announcement {
  number: number;
  kind:
    | "given_back"
    | "new_host"
    | "owner_hosts"
    | "owner_ended"
    | "new_settings"
    | "locked"
    | "unlocked";
  name: string | null;
}
export interface Award {
  player: number;
  amount: number;
  odd_chip: boolean;
  half: "high" | "low" | "both";
}
/**
 * Amounts, cards and moves are written as in the board's address. `you` is whose hand it is.
 */
export interface BoardHand {
  cap?: number | null;
  open_pair?: boolean;
  board_tie?: "position" | "suit";
  /**
   * Whether hands that cannot win stay hidden.
   */
  muck?: boolean;
  variant?: "high" | "hilo" | "razz";
  no_limit?: boolean;
  stakes?: string;
  ante?: string | null;
  bring_in?: string | null;
  /**
   * @minItems 2
   * @maxItems 8
   */
  players: BoardPlayer[];
  you?: number;
  common?: string;
  /**
   * Who brings it in, if the cards don't say.
   */
  first?: number | null;
  /**
   * @maxItems 200
   */
  moves?: string[];
}
export interface BoardPlayer {
  name?: string;
  stack?: string;
  cards?: string;
}
/**
 * The table before a move, or after the last. `any_bet` has no limit's least and most.
 * The decision `can_be_studied` unless the door card of the player in turn is unknown.
 */
export interface BoardStep {
  street: number;
  pot: number;
  seats: Seat[];
  to_act: number | null;
  offered: BoardMove[];
  any_bet: number[];
  made: BoardMove | null;
  can_be_studied: boolean;
}
/**
 * `face_down` holds the places in `cards` of those that were dealt so.
 */
export interface Seat {
  player: number;
  name: string;
  bot: string | null;
  stack: number | null;
  cards: string[];
  face_down: number[];
  bet: number;
  folded: boolean;
  all_in: boolean;
  last_move: Move | null;
  ranking: Ranking | null;
  low: Low | null;
}
export interface Move {
  kind: "fold" | "check" | "call" | "bring_in" | "complete" | "bet" | "raise";
  amount: number;
  all_in: boolean;
}
/**
 * `kickers` tell it from other shown hands that have the same name.
 */
export interface Ranking {
  category: string;
  ranks: string[];
  best_five: string[];
  kickers: string[];
}
/**
 * `ranks` are worst first, and it takes the first `telling` of them to tell it from the other
 * shown lows. One that is not `made` is a `draw` while enough cards are to come. Until the last
 * card, `unpaired` holds the different ranks of one that has a pair.
 */
export interface Low {
  category: string;
  ranks: string[];
  best_five: string[];
  telling: number;
  made: boolean;
  draw: boolean;
  unpaired: string[];
}
export interface BoardMove {
  kind: "fold" | "check" | "call" | "bring_in" | "complete" | "bet" | "raise";
  amount: number;
  all_in: boolean;
  code: string;
}
/**
 * A `reason` without its wording. `place` is like "line 28" or "action 6".
 */
export interface Cause {
  kind:
    | "no_hands"
    | "bad_file"
    | "garbled"
    | "too_long"
    | "bad_header"
    | "lost_header"
    | "bad_card"
    | "bad_markup"
    | "bad_history"
    | "other_game"
    | "cancelled"
    | "bad_stakes"
    | "out_of_turn"
    | "wrong_cards"
    | "illegal_move"
    | "contradiction"
    | "wrong_payout"
    | "uneven_antes"
    | "unknown_card"
    | "cut_off"
    | "short_ante";
  place: string;
  game: string;
}
/**
 * `player` is null for a host with no seat. A `phrase` may be read in any language.
 */
export interface ChatLine {
  number: number;
  player: number | null;
  name: string;
  text: string;
  phrase: ("hello" | "nice_hand" | "good_luck" | "thanks" | "one_moment" | "good_game") | null;
}
export interface ClubMade {
  club: string;
}
export interface ClubName {
  club: string;
  name: string;
}
/**
 * The `games` and `members` are those of one `season`. What is `running` may be of any, and
 * so may the `namesakes`, which only the organiser is given.
 */
export interface ClubView {
  name: string;
  is_organiser: boolean;
  you: string | null;
  running: ListedGame[];
  seasons: SeasonName[];
  season: number;
  games: ListedGame[];
  currencies: Currency[];
  members: Member[];
  namesakes: Namesake[];
}
/**
 * One is `current` until it ends, or until nothing has happened in it for half a day.
 * Version 0.1 did not note when a game was `opened`.
 */
export interface ListedGame {
  table: string;
  opened: number | null;
  status: "waiting" | "running" | "paused" | "ended";
  current: boolean;
  tournament: boolean;
  stakes: Stakes;
  mix: ("high" | "hilo" | "razz")[];
  hands: number;
  players: number;
  counts: boolean;
  scores: Score[];
}
export interface Stakes {
  no_limit: boolean;
  ante: number;
  bring_in: number;
  board_tie: "position" | "suit";
  small_bet: number | null;
  big_bet: number | null;
  cap: number | null;
  open_pair: boolean | null;
  currency: string;
  decimals: number;
  variant: "high" | "hilo" | "razz";
  muck: boolean;
}
/**
 * A cash game gives a `net`. A tournament gives a `place`, and at its end `points`.
 * One who sat down and was never dealt in has not `played`.
 */
export interface Score {
  member: string | null;
  name: string;
  net: number | null;
  place: number | null;
  points: number | null;
  played: boolean;
}
export interface SeasonName {
  number: number;
  name: string | null;
  began: number;
}
export interface Currency {
  currency: string;
  decimals: number;
}
/**
 * `nets` and `games_by_currency` have one for each of the season's `currencies`.
 */
export interface Member {
  member: string;
  name: string;
  merged: boolean;
  merges: Merge[];
  cash_games: number;
  games_by_currency: number[];
  nets: number[];
  tournaments: number;
  wins: number;
  points: number;
}
/**
 * `name` is the one that the `member` had, where that is known.
 */
export interface Merge {
  member: string;
  into: string;
  name: string | null;
}
/**
 * A newcomer, `member`, has taken the `name` of an earlier member, `into`, and may be the same
 * person. `last_played` is when the earlier one's last game was opened.
 */
export interface Namesake {
  member: string;
  into: string;
  name: string;
  last_played: number;
}
/**
 * `next` has some of the hands that the coach has yet to see.
 */
export interface CoachReport {
  hands: number;
  judged: number;
  refused: number;
  next: HandToJudge[];
  limits: Losses[];
}
export interface HandToJudge {
  id: string;
  seat: number;
}
export interface Losses {
  no_limit: boolean;
  hands: number;
  per_100: number;
  ci95: number[] | null;
  costliest: CostlyMove[];
  leaks: Leak[];
}
export interface CostlyMove {
  id: string;
  cards: string[];
  move: number;
  leak: string;
  loss: number;
  grade: "good" | "inaccuracy" | "mistake" | "blunder";
  solved: boolean;
}
/**
 * The faults of one kind on one street. `leak` names them, as the filter takes it.
 */
export interface Leak {
  leak: string;
  street: number;
  kind: "fold" | "check" | "call" | "bring_in" | "complete" | "bet" | "raise";
  per_100: number;
  faults: number;
}
/**
 * `left_out` counts the decisions for which the record lacks an up card. `forced` has the
 * numbers of the moves that a table made for him. `next` is his turn where the record stops.
 */
export interface Coaching {
  decisions: Decision[];
  left_out: number;
  forced: number[];
  next: Advice | null;
}
/**
 * `number` is its place among all of the hand's moves, and `made` among the advice's.
 */
export interface Decision {
  number: number;
  made: number;
  advice: Advice;
}
/**
 * `qr` is the `url` as a QR code: rows of 1 for dark and 0 for light.
 */
export interface Code {
  code: string;
  url: string;
  reach: "computer" | "network" | "internet";
  qr: string[];
  expires: number;
}
/**
 * Running totals, after so many `hands`.
 */
export interface Curve {
  hands: number[];
  net: number[];
  adjusted: number[];
  showdown: number[];
}
/**
 * `stack` is as of his last finished hand. `place` is null while he is in.
 */
export interface Entrant {
  player: number;
  name: string;
  bot: string | null;
  table: number | null;
  stack: number;
  place: number | null;
  prize: number | null;
  away: boolean;
  removed: boolean;
  moved: ("balanced" | "broken") | null;
  may_re_enter: boolean;
}
export interface Export {
  phhs: string;
}
/**
 * `count` hands fit, of which the first are listed. The `sites` have all his hands, whatever
 * the filters. An empty `player` is the owner, under all his names.
 */
export interface FilteredHands {
  player: string;
  currency: string;
  unit: ChipUnit;
  choices: Choices;
  sites: SiteTotal[];
  count: number;
  hands: HandRow[];
  winnings: Winnings | null;
  curve: Curve | null;
  groups: Winnings[];
  opponent: OpponentStats[];
  report: CoachReport;
}
export interface ChipUnit {
  currency: string;
  decimals: number;
}
/**
 * `own_names` are those whose hole cards were dealt, and `joined` count as their first.
 */
export interface Choices {
  players: string[];
  own_names: string[];
  joined: string[];
  has_several_names: boolean;
  currencies: string[];
  variants: string[];
  limits: boolean[];
  tournaments: boolean[];
  stakes: string[];
  sites: string[];
  starts: string[];
}
export interface SiteTotal {
  site: string;
  currency: string;
  unit: ChipUnit;
  hands: number;
  net: number;
}
/**
 * `worst` is the coach's gravest grade, and `move` the number of the decision that got it.
 *
 * `clock` is its day and time as the filters take them, in ISO form with no offset.
 */
export interface HandRow {
  id: string;
  seat: number;
  hand: number | string | null;
  status: string;
  clock: string | null;
  time_kind: "instant" | "as_written" | "day";
  variant: "high" | "hilo" | "razz";
  no_limit: boolean;
  stakes: string;
  cards: string[];
  net: number;
  marked: boolean;
  note: string;
  worst: ("good" | "inaccuracy" | "mistake" | "blunder") | null;
  move: number | null;
}
/**
 * Of the verified hands. `per_100` is missing if both limits are there, as the units differ.
 */
export interface Winnings {
  name: string;
  hands: number;
  net: number;
  adjusted: number;
  showdown: number;
  no_showdown: number;
  no_limit: boolean;
  per_100: number | null;
  ci95: number[] | null;
}
/**
 * How an opponent plays one game, in all of the library's hands of it.
 */
export interface OpponentStats {
  variant: "high" | "hilo" | "razz";
  no_limit: boolean;
  hands: number;
  net: number;
  rates: Rate[];
}
/**
 * He did it `count` times, out `of` so many chances.
 */
export interface Rate {
  name: string;
  count: number;
  of: number;
}
/**
 * The `steps` stop at any move that does not fit. `hand` is as the last of them has it.
 */
export interface FollowedHand {
  stakes: Stakes;
  steps: BoardStep[];
  need: Need | null;
  hand: Hand;
  phh: string;
}
/**
 * What must be told before the hand can go on: the `next_cards`; the `forgotten_cards` or
 * `suits` that decide who acts first; or which of some `seats` had the `bring_in`.
 */
export interface Need {
  kind: "next_cards" | "forgotten_cards" | "suits" | "bring_in";
  street: number;
  places?: unknown[][];
  seats?: number[];
}
/**
 * Once a table's hand is over it has its own `stakes`, as the table's may have changed.
 */
export interface Hand {
  number: number;
  stakes: Stakes | null;
  variant: "high" | "hilo" | "razz";
  ways: ("high" | "low" | "both")[];
  street: number;
  players: HandPlayer[];
  to_act: number | null;
  deadline: number | null;
  own_cards: string[];
  stay_kind: ("fold" | "check" | "call" | "bring_in" | "raise") | null;
  raise_kind: ("fold" | "check" | "call" | "bring_in" | "complete" | "bet" | "raise") | null;
  presets: Presets | null;
  common: string | null;
  dead: string[];
  pots: Pot[];
  over: boolean;
  contested: boolean;
  shown: number[];
  mucked: number[];
  showdown: ShownHand[];
  run_out: RunOut | null;
  events: (MoveEvent | StreetEvent | ReturnEvent)[];
  forced: ForcedMove[];
}
/**
 * `net` is null until the hand is over.
 */
export interface HandPlayer {
  player: number;
  name: string;
  bot: string | null;
  starting_stack: number;
  ante: number;
  net: number | null;
}
export interface Presets {
  half_pot: number;
  pot: number;
}
export interface Pot {
  amount: number;
  players: number[];
  awards: Award[];
}
export interface ShownHand {
  player: number;
  cards: string[];
  ranking: Ranking | null;
  low: Low | null;
}
/**
 * An all-in's streets, to be shown for `seconds` each from `started`, before the result.
 *
 * `standings` are as they stood before it. The log has only the streets.
 */
export interface RunOut {
  started: number;
  seconds: number;
  streets: RunOutStreet[];
  standings: Standing[];
  tournament: TournamentBefore | null;
}
export interface RunOutStreet {
  street: number;
  seats: RunOutSeat[];
}
/**
 * `chance` is his share of the main pot on average, and null until it is worked out.
 */
export interface RunOutSeat {
  player: number;
  stack: number;
  cards: string[];
  ranking: Ranking | null;
  low: Low | null;
  chance: number | null;
}
/**
 * Where several people have had one name, `namesake` numbers them in the order they came.
 */
export interface Standing {
  player: number;
  name: string;
  bot: string | null;
  buy_ins: number;
  bought: number;
  net: number;
  namesake: number | null;
}
/**
 * What an all-in's ending may change in a tournament, as it stood until then.
 */
export interface TournamentBefore {
  takes_entries: boolean;
  may_re_enter: number[];
  placed: number[];
}
export interface MoveEvent {
  player: number;
  kind: "fold" | "check" | "call" | "bring_in" | "complete" | "bet" | "raise";
  amount: number;
  all_in: boolean;
}
export interface StreetEvent {
  kind: "street";
  street: number;
  cards: UpCard[];
  common: string | null;
}
export interface UpCard {
  player: number;
  card: string;
}
export interface ReturnEvent {
  player: number;
  kind: "returned";
  amount: number;
}
/**
 * The move at this place in `events` was made for its player.
 */
export interface ForcedMove {
  event: number;
  reason: "timed_out" | "away" | "leaving" | "bot_failed";
}
/**
 * `suggested` is a place among the advice's moves.
 */
export interface Hint {
  turn: number;
  advice: Advice;
  suggested: number;
}
/**
 * A house rule, as the host's form offers it.
 *
 * Its value is one of `choices`. Where those are empty it is a number, or null for no such rule.
 * `only_in` lists the games that have it, or is null if all do. `may_change` says whether the
 * host may change it after the table is opened.
 */
export interface HouseRule {
  name: string;
  usual: unknown;
  choices: unknown[];
  is_fixed_limit_only: boolean;
  only_in: ("high" | "hilo" | "razz")[] | null;
  may_change: boolean;
}
/**
 * `seat` is the player's who was asked for, or else the one's whose history it is.
 * `own_cards` are his, as far as the record knew them when they were dealt. The cards in
 * `no_suits` were told by rank alone.
 */
export interface KeptHand {
  hand: ListedHand;
  seat: number;
  own_cards: string[];
  no_suits: string[];
  marked: boolean;
  note: string;
}
/**
 * `phh` is what the routes that take one hand are sent.
 */
export interface ListedHand {
  line: number;
  hand: number | string | null;
  status: string;
  reason: string | null;
  id: string;
  players: string[];
  cards: string[][];
  net: number[] | null;
  showdown: number[];
  currency: string;
  stakes: Stakes;
  phh: string;
}
export interface Lesson {
  you: number;
  stakes: Stakes;
  steps: LessonStep[];
}
/**
 * Where it is the beginner's turn it has his `options`, and the `action` that he is taught.
 */
export interface LessonStep {
  topic: string;
  pot: number;
  seats: Seat[];
  hand: Hand;
  options: Options | null;
  action: ("fold" | "check" | "call" | "bring_in" | "raise") | null;
}
/**
 * In no limit `raise_to` is the smallest and the largest total, and any between is legal.
 */
export interface Options {
  may_fold: boolean;
  must_open: boolean;
  to_call: number;
  raise_to: number[];
}
/**
 * No limit has no bets.
 */
export interface Level {
  ante: number;
  bring_in: number;
  small_bet: number | null;
  big_bet: number | null;
}
/**
 * While it is `updating` after an upgrade it gives no figures. Each request does more of it.
 * One answer after an upgrade from version 0.2 says that it `may_lack_hands`.
 */
export interface Library {
  is_owners: boolean;
  updating: Updating | null;
  may_lack_hands: boolean;
  count: number;
  problem_count: number;
  problems: Problem[];
  chosen: FilteredHands | null;
}
/**
 * `changed` counts the hands that this run has added, or given another status.
 */
export interface Updating {
  done: number;
  total: number;
  changed: number;
  is_in_a_file?: boolean;
}
export interface Problem {
  file: string;
  line: number;
  status: string;
  reason: string;
  cause: Cause;
}
export interface Log {
  hands: Hand[];
}
export interface MergeMembers {
  /**
   * The one in view. A new_season follows it only once.
   */
  season?: number | null;
  type: "merge";
  member: string;
  /**
   * The member who stays.
   */
  into: string;
  /**
   * For the two together.
   */
  name?: string;
}
export interface Moment {
  pot: number;
  seats: Seat[];
  hand: Hand;
  move: (MoveEvent | StreetEvent | ReturnEvent) | null;
  pot_odds: number | null;
  equity: (number | null)[];
  true_equity: (number | null)[];
}
export interface NewTable {
  cap?: number | null;
  open_pair?: boolean;
  board_tie?: "position" | "suit";
  /**
   * Whether hands that cannot win stay hidden.
   */
  muck?: boolean;
  stakes?: string;
  no_limit?: boolean;
  /**
   * Whole chips, or text as a host types it.
   */
  stack?: number | string | null;
  /**
   * Whole chips, or text as a host types it.
   */
  ante?: number | string | null;
  /**
   * Whole chips, or text as a host types it.
   */
  bring_in?: number | string | null;
  /**
   * The game, or the first of a mix. Stud high unless given.
   */
  variant?: ("high" | "hilo" | "razz") | null;
  /**
   * Games to deal in turn, or for the dealer to choose from.
   */
  mix?: ("high" | "hilo" | "razz")[] | null;
  dealers_choice?: boolean;
  seats?: number;
  /**
   * Seconds for a move; 0 for no timer.
   */
  timer?: number;
  /**
   * Seconds more, which each player has for the game.
   */
  time_bank?: number;
  /**
   * Seconds between hands.
   */
  pause?: number;
  /**
   * Whether everyone may ask the coach in play.
   */
  hints?: boolean;
  tournament?: TournamentSettings | null;
  /**
   * The id of a club that it belongs to.
   */
  club?: string | null;
  /**
   * With it the host takes a seat too.
   */
  name?: string | null;
  /**
   * Random, and made by the client. Sent again, it gets the same game.
   */
  secret?: string | null;
}
export interface TournamentSettings {
  level_minutes?: number | null;
  level_hands?: number | null;
  /**
   * Without them, the table's stakes are the first. They rise after the last.
   *
   * @maxItems 40
   */
  levels?: LevelSettings[];
  /**
   * Levels; 0 for no breaks.
   */
  break_every?: number;
  break_minutes?: number;
  /**
   * The last level for an entry or a re-entry.
   */
  late_levels?: number | null;
  /**
   * For each player.
   */
  re_entries?: number;
  /**
   * In percent, from first place down.
   *
   * @maxItems 64
   */
  prizes?: number[];
  /**
   * So many players, with bots at the start.
   */
  fill_to?: number;
  bot?: string;
}
export interface LevelSettings {
  stakes?: string | null;
  /**
   * Whole chips, or text as a host types it.
   */
  ante?: number | string | null;
  /**
   * Whole chips, or text as a host types it.
   */
  bring_in?: number | string | null;
}
/**
 * Something that happened to a player in this hand without his asking.
 */
export interface Notice {
  kind: "timed_out" | "sat_out" | "removed" | "bot_failed" | "rebuy_refused";
  hand: number;
  move: ("fold" | "check" | "call" | "bring_in" | "raise") | null;
}
/**
 * If sampling was `cut_short`, the errors are larger than usual.
 */
export interface Odds {
  exact: boolean;
  deals: number;
  common_card: boolean;
  players: PlayerOdds[];
  variant: "high" | "hilo" | "razz";
  cut_short: boolean;
}
export interface PlayerOdds {
  hand: string;
  holdings: number;
  wins: number;
  ties: number;
  equity: number;
  error: number;
  categories: {
    [k: string]: number;
  };
  scoops: number | null;
  wins_high: number | null;
  wins_low: number | null;
  makes_low: number | null;
}
export interface OwnTokens {
  token: string | null;
  host_token: string | null;
}
/**
 * The `games` are one of so many `pages`, with the latest change first. Those that are
 * `damaged` cannot be read, in whole or in part.
 */
export interface OwnersView {
  version: string;
  open_to_all: boolean;
  running: RunningGame[];
  stored: number;
  games: ListedGame[];
  pages: number;
  damaged: string[];
  clubs: ClubName[];
  faults: LoggedFault[];
}
export interface RunningGame {
  game: ListedGame;
  connected: number;
}
export interface LoggedFault {
  time: number;
  text: string;
}
/**
 * `bots` has the games that each kind of bot knows. `shows`, `orders` and `groupings` are the
 * ways in which Review can filter, sort and group hands. The last two are for starting hands.
 */
export interface PageSetup {
  time: number;
  is_warming_up: boolean;
  limits: PageLimits;
  defaults: HostDefaults;
  house_rules: HouseRule[];
  variants: ("high" | "hilo" | "razz")[];
  streets: number[];
  bots: {
    [k: string]: ("high" | "hilo" | "razz")[];
  };
  compiled_bots: string[];
  phrases: ("hello" | "nice_hand" | "good_luck" | "thanks" | "one_moment" | "good_game")[];
  host_commands: string[];
  file_suffixes: string[];
  shows: ("won" | "lost" | "showdown" | "marked")[];
  orders: ("latest" | "played" | "worst" | "best")[];
  groupings: ("session" | "month" | "stakes" | "variant" | "site" | "opponent")[];
  situations: ("first" | "middle" | "last" | "called" | "completed" | "defending")[];
  cards_out: ("none" | "rank" | "suit" | "better")[];
}
/**
 * A sentence in a catalogue may have any of these as a placeholder.
 */
export interface PageLimits {
  name_length: number;
  club_name_length: number;
  chat_length: number;
  board_moves: number;
  note_length: number;
  fewest_players: number;
  most_players: number;
  most_chips: number;
  most_entrants: number;
  most_levels: number;
  most_devices: number;
  points_an_entry: number;
  upload_megabytes: number;
  upload_hands: number;
  hands_listed: number;
  hands_exported: number;
  guests_hands: number;
  guests_days: number;
  unplayed_days: number;
  code_minutes: number;
}
/**
 * What the host's form begins with. `ante` is what no limit takes if none is typed.
 */
export interface HostDefaults {
  stakes: string;
  ante: string;
  seats: number;
  timer: number;
  time_bank: number;
  break_minutes: number;
  bot: string;
}
/**
 * Settings for `POST /tables`, and about how many `minutes` they make.
 */
export interface Plan {
  minutes: number;
  stack: number;
  tournament: TournamentSettings;
}
/**
 * His `games` have his own score alone.
 */
export interface Profile {
  name: string | null;
  is_owner: boolean;
  devices: DeviceRow[];
  games: ListedGame[];
  clubs: ClubName[];
}
export interface DeviceRow {
  id: string;
  label: string;
  added: number;
  is_this: boolean;
}
/**
 * A range's `text` takes the place of what was read from the betting. Then each of the
 * `factors` makes a cell or a kind of hand so many times as likely.
 */
export interface RangeEdit {
  player: number;
  text?: string;
  factors?: {
    [k: string]: number;
  };
}
/**
 * `field` and `cause` come where a value in the request was to blame.
 */
export interface Refusal {
  code: string;
  message: string;
  field?: string | null;
  cause?:
    | (
        | "not_an_amount"
        | "not_a_pair"
        | "too_small"
        | "too_large"
        | "too_fine"
        | "too_long"
        | "mixed_currency"
        | "big_below_small"
        | "above_small_bet"
        | "below_ante"
        | "no_stack"
        | "fixed_limit_only"
        | "too_few_games"
        | "chip_limit"
        | "blank_name"
        | "long_name"
        | "unprintable_name"
        | "name_taken"
        | "blank_chat"
        | "long_chat"
        | "falling_level"
        | "no_late_entry"
        | "prizes_total"
        | "prizes_order"
      )
    | null;
}
/**
 * The awards are what was paid, after the `rake`. Unless it was `paid_by_the_rules`, to the
 * chip, our rules do not explain the odd chips. `hand` is the whole of it, with its events.
 */
export interface Review {
  moments: Moment[];
  hand: Hand;
  status: string;
  reason: string | null;
  cause: Cause | null;
  rake: number;
  cash_outs: CashOut[];
  paid_by_the_rules: boolean;
}
export interface CashOut {
  seat: number;
  amount: number;
}
export interface SeatTaken {
  token: string;
}
/**
 * `table` is the game to go on to.
 */
export interface SignedIn {
  token: string;
  table: string | null;
}
export interface Spot {
  you: number;
  pot: number;
  seats: Seat[];
  hand: Hand;
  stakes: Stakes;
  advice: Advice;
}
export interface SpotQuestion {
  variant?: "high" | "hilo" | "razz";
  no_limit?: boolean;
  players?: number;
  street?: number;
  /**
   * Only a spot that the solver can take.
   */
  solved?: boolean;
  /**
   * The same seed deals the same spot.
   */
  seed: number;
}
/**
 * These are written as in the board's address.
 */
export interface StartingTable {
  cards: string[];
  moves: string[];
  stacks: string[];
  you: number;
}
export interface StartsQuestion {
  variant?: "high" | "hilo" | "razz";
  no_limit?: boolean;
  players?: number;
  door?: string;
  situation?: "first" | "middle" | "last" | "called" | "completed" | "defending";
  out?: "none" | "rank" | "suit" | "better";
}
export interface Switch {
  id: string;
  type:
    | "start"
    | "pause"
    | "end_break"
    | "lock"
    | "unlock"
    | "show_dead"
    | "hide_dead"
    | "hints_on"
    | "hints_off";
}
/**
 * `token` is that of the host's seat, if he gave a `name`.
 */
export interface TableMade {
  table: string;
  host_token: string;
  token?: string | null;
}
export interface TableSeat {
  player: number;
  name: string;
  bot: string | null;
  stack: number;
  cards: string[];
  face_down: number[];
  bet: number;
  folded: boolean;
  all_in: boolean;
  last_move: Move | null;
  ranking: Ranking | null;
  low: Low | null;
  chair: number;
  sitting_out: boolean;
  leaving: boolean;
  rebuying: boolean;
  time_bank: number;
  notice: Notice | null;
}
export interface TableView {
  turn: number;
  status: "waiting" | "running" | "paused" | "ended";
  trouble: string | null;
  last_hand: boolean;
  called_off: number | null;
  has_players: boolean;
  hints_allowed: boolean;
  you: number | null;
  notice: Notice | null;
  settings: Settings;
  mix: Mix | null;
  pot: number;
  seats: TableSeat[];
  options: Options | null;
  hand: Hand | null;
  may_show: boolean;
  from_next_hand: boolean;
  standings: Standing[];
  transfers: Transfer[];
  waiting: Waiter[];
  next_stakes: Stakes | null;
  next_timer: number | null;
  tournament: Tournament | null;
  host: number | null;
  club: string | null;
  next_game: string | null;
  muted: number[];
  removed: Removed[];
  announcements: Announcement[];
  chat: ChatLine[];
}
export interface Settings {
  no_limit: boolean;
  ante: number;
  bring_in: number;
  board_tie: "position" | "suit";
  small_bet: number | null;
  big_bet: number | null;
  cap: number | null;
  open_pair: boolean | null;
  currency: string;
  decimals: number;
  variant: "high" | "hilo" | "razz";
  muck: boolean;
  stack: number;
  seats: number;
  timer: number;
  time_bank: number;
  pause: number;
  locked: boolean;
  show_dead: boolean;
  hints: boolean;
}
/**
 * At a table of several games: `next` is dealt after `hands_left` more of this one, or once
 * the `chooser` has chosen. `changed` marks the first hand of a new game.
 */
export interface Mix {
  variants: ("high" | "hilo" | "razz")[];
  dealers_choice: boolean;
  changed: boolean;
  next: ("high" | "hilo" | "razz") | null;
  hands_left: number | null;
  chooser: number | null;
  deadline: number | null;
}
export interface Transfer {
  payer: number;
  payee: number;
  amount: number;
}
export interface Waiter {
  player: number;
  name: string;
}
/**
 * The level or the break ends at the `deadline`, or its clock stands with `seconds_left`, or
 * it has `hands_left`. `table` is the one in this view, which `waits_for` something or not.
 */
export interface Tournament {
  has_begun: boolean;
  level: number;
  stakes: Level;
  next_stakes: Level;
  on_break: boolean;
  deadline: number | null;
  seconds_left: number | null;
  hands_left: number | null;
  table: number;
  waits_for: ("break" | "balance" | "hand_for_hand") | null;
  hand_for_hand: boolean;
  takes_entries: boolean;
  players_left: number;
  average_stack: number;
  prizes: number[];
  structure: Structure;
  entrants: Entrant[];
}
/**
 * The stakes go on rising after the last of the `levels`. `prizes` are in percent.
 */
export interface Structure {
  levels: Level[];
  level_minutes: number | null;
  level_hands: number | null;
  break_every: number;
  break_minutes: number;
  late_levels: number;
  re_entries: number;
  prizes: number[];
  fill_to: number;
  bot: string;
}
export interface Removed {
  player: number;
  name: string;
}
/**
 * `refused` has the faults that belong to no hand. `first` is the id of the file's first,
 * and `account` is whose that is.
 */
export interface UploadResult {
  added: number;
  known: number;
  skipped: number;
  unreadable: number;
  refused: Problem[];
  first: string | null;
  account: PlayerAccount | null;
}
export interface PlayerAccount {
  player: string;
  currency: string;
}
/**
 * The opponent's habits hold from the start of this street to the end of the hand, and only
 * where it is solved and the teller is still in. He `never_folds` a pair or a fair low.
 */
export interface WhatIf {
  bluffs?: ("never" | "twice") | null;
  never_folds?: boolean;
  ranges?: RangeEdit[];
}
export interface SeatCommand {
  id: string;
  type: "sit_out" | "sit_in" | "rebuy" | "cancel_rebuy" | "leave";
}
export interface ChooseGame {
  id: string;
  type: "choose_game";
  variant: "high" | "hilo" | "razz";
  /**
   * The view's, to refuse a late one.
   */
  turn?: number | null;
}
export interface Show {
  id: string;
  type: "show";
  /**
   * Its number, to refuse a late one.
   */
  hand?: number | null;
}
export interface End {
  id: string;
  type: "end";
  /**
   * Call off the hand instead of finishing it.
   */
  now?: boolean;
}
export interface AddBot {
  id: string;
  type: "add_bot";
  /**
   * Its kind.
   */
  bot?: string;
}
export interface AboutPlayer {
  id: string;
  type: "remove" | "let_back" | "mute" | "unmute" | "hand_over";
  player: number;
}
export interface Change {
  id: string;
  type: "change";
  settings: Changes;
}
/**
 * What is left out stays. A tournament's stakes can change only before it starts.
 */
export interface Changes {
  stakes?: string | null;
  /**
   * Whole chips, or text as a host types it.
   */
  ante?: number | string | null;
  /**
   * Whole chips, or text as a host types it.
   */
  bring_in?: number | string | null;
  /**
   * Whole chips, or text as a host types it.
   */
  stack?: number | string | null;
  muck?: boolean | null;
  timer?: number | null;
  time_bank?: number | null;
  tournament?: TournamentSettings | null;
}
export interface Say {
  id: string;
  type: "chat";
  text: string;
  /**
   * What its text means.
   */
  phrase?: ("hello" | "nice_hand" | "good_luck" | "thanks" | "one_moment" | "good_game") | null;
}
export interface NewSeason {
  /**
   * The one in view. A new_season follows it only once.
   */
  season?: number | null;
  type: "new_season";
  name?: string;
}
export interface RenameSeason {
  /**
   * The one in view. A new_season follows it only once.
   */
  season?: number | null;
  type: "rename_season";
  /**
   * With an empty one, the season goes by its number.
   */
  name: string;
}
export interface RenameClub {
  /**
   * The one in view. A new_season follows it only once.
   */
  season?: number | null;
  type: "rename_club";
  name: string;
}
export interface RenameMember {
  /**
   * The one in view. A new_season follows it only once.
   */
  season?: number | null;
  type: "rename";
  member: string;
  name: string;
}
export interface SeparateMembers {
  /**
   * The one in view. A new_season follows it only once.
   */
  season?: number | null;
  type: "separate";
  member: string;
  /**
   * As in that merge.
   */
  into?: string | null;
}
export interface CountGame {
  /**
   * The one in view. A new_season follows it only once.
   */
  season?: number | null;
  type: "strike_off" | "count";
  table: string;
}
