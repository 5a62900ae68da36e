"""What a caller is shown of a table."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from sevenstud.engine.actions import ActionKind
from sevenstud.engine.events import MoveKind
from sevenstud.engine.variants import Half
from sevenstud.rules import VariantName
from sevenstud.table.players import NoticeKind
from sevenstud.table.table import Reason
from sevenstud.table.tournament import TableMove, Wait
from sevenstud.wire.chat import Announcement, ChatLine
from sevenstud.wire.stakes import StakesModel

MAX_EVENTS = 200  # A raising war with no cap must not make every message longer.
Status = Literal["waiting", "running", "paused", "ended"]


@dataclass(slots=True)
class RankingModel:
    """`kickers` tell it from other shown hands that have the same name."""

    category: str
    ranks: list[str]
    best_five: list[str]
    kickers: list[str]


@dataclass(slots=True)
class LowModel:
    """`ranks` are worst first, and it takes the first `telling` of them to tell it from the other
    shown lows. One that is not `made` is a `draw` while enough cards are to come. Until the last
    card, `unpaired` holds the different ranks of one that has a pair."""

    category: str
    ranks: list[str]
    best_five: list[str]
    telling: int
    made: bool
    draw: bool
    unpaired: list[str]


@dataclass(slots=True)
class MoveModel:
    kind: MoveKind
    amount: int
    all_in: bool


@dataclass(slots=True)
class MoveEvent:
    player: int
    kind: MoveKind
    amount: int
    all_in: bool


@dataclass(slots=True)
class UpCard:
    player: int
    card: str


@dataclass(slots=True)
class StreetEvent:
    kind: Literal["street"]
    street: int
    cards: list[UpCard]
    common: str | None


@dataclass(slots=True)
class ReturnEvent:
    player: int
    kind: Literal["returned"]
    amount: int


EventModel = Annotated[MoveEvent | StreetEvent | ReturnEvent, Field(discriminator="kind")]


@dataclass(slots=True)
class ForcedMove:
    """The move at this place in `events` was made for its player."""

    event: int
    reason: Reason


@dataclass(slots=True)
class AwardModel:
    player: int
    amount: int
    odd_chip: bool
    half: Half


@dataclass(slots=True)
class PotModel:
    amount: int
    players: list[int]
    awards: list[AwardModel]


@dataclass(slots=True)
class HandPlayer:
    """`net` is null until the hand is over."""

    player: int
    name: str
    bot: str | None
    starting_stack: int
    ante: int
    net: int | None


@dataclass(slots=True)
class ShownHand:
    player: int
    cards: list[str]
    ranking: RankingModel | None
    low: LowModel | None


@dataclass(slots=True)
class Presets:
    half_pot: int
    pot: int


@dataclass(slots=True)
class StandingModel:
    """Where several people have had one name, `namesake` numbers them in the order they came."""

    player: int
    name: str
    bot: str | None
    buy_ins: int
    bought: int
    net: int
    namesake: int | None


@dataclass(slots=True)
class RunOutSeat:
    """`chance` is his share of the main pot on average, and null until it is worked out."""

    player: int
    stack: int
    cards: list[str]
    ranking: RankingModel | None
    low: LowModel | None
    chance: float | None


@dataclass(slots=True)
class RunOutStreet:
    street: int
    seats: list[RunOutSeat]


@dataclass(slots=True)
class TournamentBefore:
    """What an all-in's ending may change in a tournament, as it stood until then."""

    takes_entries: bool
    may_re_enter: list[int]
    placed: list[int]


@dataclass(slots=True)
class RunOutModel:
    """An all-in's streets, to be shown for `seconds` each from `started`, before the result.

    `standings` are as they stood before it. The log has only the streets.
    """

    started: float
    seconds: float
    streets: list[RunOutStreet]
    standings: list[StandingModel]
    tournament: TournamentBefore | None


@dataclass(kw_only=True)
class HandModel:
    """Once a table's hand is over it has its own `stakes`, as the table's may have changed."""

    number: int
    stakes: StakesModel | None
    variant: VariantName
    ways: list[Half]
    street: int
    players: list[HandPlayer]
    to_act: int | None
    deadline: float | None
    own_cards: list[str]
    stay_kind: ActionKind | None
    raise_kind: MoveKind | None
    presets: Presets | None
    common: str | None
    dead: list[str]
    pots: list[PotModel]
    over: bool
    contested: bool
    shown: list[int]
    mucked: list[int]
    showdown: list[ShownHand]
    run_out: RunOutModel | None
    events: list[EventModel]
    forced: list[ForcedMove]


@dataclass(slots=True)
class NoticeModel:
    """Something that happened to a player in this hand without his asking."""

    kind: NoticeKind
    hand: int
    move: ActionKind | None


@dataclass(kw_only=True)
class SeatModel:
    """`face_down` holds the places in `cards` of those that were dealt so."""

    player: int
    name: str
    bot: str | None
    stack: int | None
    cards: list[str]
    face_down: tuple[int, ...]
    bet: int
    folded: bool
    all_in: bool
    last_move: MoveModel | None
    ranking: RankingModel | None
    low: LowModel | None


@dataclass(kw_only=True)
class TableSeat(SeatModel):
    stack: int
    chair: int
    sitting_out: bool
    leaving: bool
    rebuying: bool
    time_bank: float
    notice: NoticeModel | None


@dataclass(slots=True)
class OptionsModel:
    """In no limit `raise_to` is the smallest and the largest total, and any between is legal."""

    may_fold: bool
    must_open: bool
    to_call: int
    raise_to: list[int]


@dataclass(kw_only=True)
class Settings(StakesModel):
    stack: int
    seats: int
    timer: float
    time_bank: float
    pause: float
    locked: bool
    show_dead: bool
    hints: bool


@dataclass(slots=True, kw_only=True)
class Mix:
    """At a table of several games: `next` is dealt after `hands_left` more of this one, or once
    the `chooser` has chosen. `changed` marks the first hand of a new game."""

    variants: list[VariantName]
    dealers_choice: bool
    changed: bool
    next: VariantName | None
    hands_left: int | None
    chooser: int | None
    deadline: float | None


@dataclass(slots=True)
class LevelModel:
    """No limit has no bets."""

    ante: int
    bring_in: int
    small_bet: int | None
    big_bet: int | None


@dataclass(slots=True, kw_only=True)
class StructureModel:
    """The stakes go on rising after the last of the `levels`. `prizes` are in percent."""

    levels: list[LevelModel]
    level_minutes: float | None
    level_hands: int | None
    break_every: int
    break_minutes: float
    late_levels: int
    re_entries: int
    prizes: list[int]
    fill_to: int
    bot: str


@dataclass(slots=True, kw_only=True)
class EntrantModel:
    """`stack` is as of his last finished hand. `place` is null while he is in."""

    player: int
    name: str
    bot: str | None
    table: int | None
    stack: int
    place: int | None
    prize: int | None
    away: bool
    removed: bool
    moved: TableMove | None
    may_re_enter: bool


@dataclass(kw_only=True)
class TournamentModel:
    """The level or the break ends at the `deadline`, or its clock stands with `seconds_left`, or
    it has `hands_left`. `table` is the one in this view, which `waits_for` something or not."""

    has_begun: bool
    level: int
    stakes: LevelModel
    next_stakes: LevelModel
    on_break: bool
    deadline: float | None
    seconds_left: float | None
    hands_left: int | None
    table: int
    waits_for: Wait | None
    hand_for_hand: bool
    takes_entries: bool
    players_left: int
    average_stack: int
    prizes: list[int]
    structure: StructureModel
    entrants: list[EntrantModel]


@dataclass(slots=True)
class Waiter:
    player: int
    name: str


@dataclass(slots=True)
class Removed:
    player: int
    name: str


@dataclass(slots=True)
class TransferModel:
    payer: int
    payee: int
    amount: int


@dataclass(kw_only=True)
class TableView:
    turn: int
    status: Status
    trouble: str | None
    last_hand: bool
    called_off: int | None
    has_players: bool
    hints_allowed: bool
    you: int | None
    notice: NoticeModel | None
    settings: Settings
    mix: Mix | None
    pot: int
    seats: list[TableSeat]
    options: OptionsModel | None
    hand: HandModel | None
    may_show: bool
    from_next_hand: bool
    standings: list[StandingModel]
    transfers: list[TransferModel]
    waiting: list[Waiter]
    next_stakes: StakesModel | None
    next_timer: float | None
    tournament: TournamentModel | None
    host: int | None
    club: str | None
    next_game: str | None
    muted: list[int]
    removed: list[Removed]
    announcements: list[Announcement]
    chat: list[ChatLine]


@dataclass(slots=True)
class Log:
    hands: list[HandModel]


@dataclass(slots=True)
class ChatLog:
    lines: list[ChatLine]
