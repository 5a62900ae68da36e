/** Made from the server's OpenAPI document by `make types`. Do not edit. */

export interface Schemas {
  About?: About;
  Advice?: Advice;
  Award?: Award;
  Clause?: Clause;
  Coaching?: Coaching;
  Command?: Command;
  Decision?: Decision;
  ForcedMove?: ForcedMove;
  HTTPValidationError?: HTTPValidationError;
  Hand?: Hand;
  HandList?: HandList;
  HandPlayer?: HandPlayer;
  Hint?: Hint;
  LikelyHands?: LikelyHands;
  ListedHand?: ListedHand;
  Log?: Log;
  Low?: Low;
  Mix?: Mix;
  Moment?: Moment;
  Move?: Move;
  MoveEvent?: MoveEvent;
  NewSeat?: NewSeat;
  NewTable?: NewTable;
  Notice?: Notice;
  Odds?: Odds;
  OddsQuestion?: OddsQuestion;
  Options?: Options;
  Outs?: Outs;
  PlayerOdds?: PlayerOdds;
  Pot?: Pot;
  Presets?: Presets;
  Ranking?: Ranking;
  RatedMove?: RatedMove;
  Refusal?: Refusal;
  ReturnEvent?: ReturnEvent;
  Review?: Review;
  RunOut?: RunOut;
  RunOutSeat?: RunOutSeat;
  RunOutStreet?: RunOutStreet;
  Seat?: Seat;
  SeatTaken?: SeatTaken;
  Settings?: Settings;
  ShownHand?: ShownHand;
  Spot?: Spot;
  SpotQuestion?: SpotQuestion;
  Stakes?: Stakes;
  Standing?: Standing;
  Stored?: Stored;
  StreetEvent?: StreetEvent;
  TableMade?: TableMade;
  TableSeat?: TableSeat;
  TableView?: TableView;
  UpCard?: UpCard;
  ValidationError?: ValidationError;
  Verdict?: Verdict;
}
export interface About {
  url: string | null;
  bots: string[];
}
/**
 * `equity` is against the `opponents`' likely hands. `instead` is the place among the `moves`
 * of what to do in place of one that is blamed.
 */
export interface Advice {
  street: number;
  moves: RatedMove[];
  instead: number;
  background: Clause[];
  equity: number;
  pot_odds: number | null;
  opponents: LikelyHands[];
  outs: Outs | null;
}
/**
 * `value`, `loss` and its standard `error` are in big bets, or in no limit in bring-ins.
 * `chance` is how often the pro makes it. `verdict` is the grade as people are shown it.
 */
export interface RatedMove {
  kind: "fold" | "check" | "call" | "bring_in" | "complete" | "bet" | "raise";
  amount: number;
  chance: number;
  value: number;
  loss: number;
  error: number;
  grade: "good" | "inaccuracy" | "mistake" | "blunder";
  verdict: "good" | "inaccuracy" | "mistake" | "blunder" | "not_blamed";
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
export interface Outs {
  live: string[];
  dead: string[];
}
export interface Award {
  player: number;
  amount: number;
  odd_chip: boolean;
  half: "high" | "low" | "both";
}
/**
 * `left_out` counts the decisions for which the record lacks an up card. `forced` has the
 * numbers of the moves that a table made for him.
 */
export interface Coaching {
  decisions: Decision[];
  left_out: number;
  forced: number[];
}
/**
 * `number` is its place among all of the hand's moves, and `made` among the advice's.
 */
export interface Decision {
  number: number;
  made: number;
  advice: Advice;
}
export interface Command {
  id: string;
  type:
    | "act"
    | "sit_out"
    | "sit_in"
    | "rebuy"
    | "leave"
    | "choose_game"
    | "start"
    | "pause"
    | "end"
    | "add_bot"
    | "remove"
    | "show_dead"
    | "hide_dead"
    | "hints_on"
    | "hints_off";
  /**
   * For act and choose_game: the view's turn.
   */
  turn?: number | null;
  /**
   * For act.
   */
  action?: ("fold" | "check" | "call" | "bring_in" | "raise") | null;
  /**
   * For a raise: the total on this street.
   */
  to?: number | null;
  /**
   * For choose_game.
   */
  variant?: ("high" | "hilo" | "razz") | null;
  /**
   * For add_bot: its kind.
   */
  bot?: string;
  /**
   * For remove.
   */
  player?: number | null;
  /**
   * For end: call off the hand instead of finishing it.
   */
  now?: boolean;
}
/**
 * The move at this place in `events` was made for its player.
 */
export interface ForcedMove {
  event: number;
  reason: "timed_out" | "away" | "leaving" | "bot_failed";
}
export interface HTTPValidationError {
  detail?: ValidationError[];
}
export interface ValidationError {
  loc: (string | number)[];
  msg: string;
  type: string;
  input?: unknown;
  ctx?: {};
}
export interface Hand {
  number: number;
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
  shown: number[];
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
/**
 * An all-in's streets, to be shown for `seconds` each from `started`, before the result.
 *
 * `standings` are as they stood before it.
 */
export interface RunOut {
  started: number;
  seconds: number;
  streets: RunOutStreet[];
  standings: Standing[];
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
export interface Standing {
  player: number;
  name: string;
  bot: string | null;
  buy_ins: number;
  bought: number;
  net: number;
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
export interface HandList {
  hands: (ListedHand | Verdict)[];
}
/**
 * The page keeps `phh` and sends it back for a review, so the server need keep nothing.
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
}
/**
 * All that is said of a hand that could not be dealt.
 */
export interface Verdict {
  line: number;
  hand: number | string | null;
  status: string;
  reason: string | null;
}
/**
 * `suggested` is a place among the advice's moves.
 */
export interface Hint {
  turn: number;
  advice: Advice;
  suggested: number;
}
export interface Log {
  hands: Hand[];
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
export interface Moment {
  pot: number;
  seats: Seat[];
  hand: Hand;
  move: (MoveEvent | StreetEvent | ReturnEvent) | null;
  pot_odds: number | null;
  equity: (number | null)[];
  true_equity: (number | null)[];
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
export interface NewSeat {
  name: string;
  /**
   * Random, and made by the client. Sent again, it gets the same seat.
   */
  secret?: string | null;
}
export interface NewTable {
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
  cap?: number | null;
  open_pair?: boolean;
  board_tie?: "position" | "suit";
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
   * Seconds between hands.
   */
  pause?: number;
  /**
   * Whether everyone may ask the coach in play.
   */
  hints?: boolean;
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
export interface OddsQuestion {
  hands: string[];
  dead?: string;
  common?: string;
  variant?: "high" | "hilo" | "razz";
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
        | "fixed_limit_only"
        | "too_few_games"
        | "chip_limit"
        | "blank_name"
        | "long_name"
        | "unprintable_name"
        | "name_taken"
      )
    | null;
}
/**
 * The awards are what was paid, after the `rake`. Unless it was `paid_by_the_rules`, to the
 * chip, our rules do not explain the odd chips.
 */
export interface Review {
  moments: Moment[];
  status: string;
  reason: string | null;
  rake: number;
  paid_by_the_rules: boolean;
}
export interface SeatTaken {
  token: string;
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
  stack: number;
  seats: number;
  timer: number;
  pause: number;
  show_dead: boolean;
  hints: boolean;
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
   * The same seed deals the same spot.
   */
  seed: number;
}
export interface Stored {
  turn: number;
}
export interface TableMade {
  table: string;
  host_token: string;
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
  standings: Standing[];
}
