"""What a history says happened, in no format's own words and not yet judged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from sevenstud.cards import CODES, Cards, known
from sevenstud.engine.faces import HOLE, dealt_on
from sevenstud.errors import StudError
from sevenstud.history.causes import Cause, of_reading
from sevenstud.money import Unit
from sevenstud.rules import Limit, Seat, VariantName

MAX_FILE_BYTES = 50_000_000
MAX_STEPS = 5000
MAX_HAND_TEXT = 250_000
MOST_UNSTATED_RAKE = Decimal("0.1")  # of a pot. If more is missing, that is a fault.

# Keys of `Record.details`. phh/__init__.py says what each holds.
ANONYMOUS = "_anonymous"
CLUB_CHIPS = "_club_chips"
FORCED = "_forced"
NO_BOARDS = "_no_boards"
NO_SUITS = "_no_suits"
RAISES_FROM_BRING_IN = "_raises_from_bring_in"
STAKES_GUESSED = "_stakes_guessed"
TOURNAMENT = "_tournament"
ZONE_UNKNOWN = "_zone_unknown"

# `stay` is a check or a call, which PHH does not tell apart. `peek` gives a player's cards
# without his having shown them to claim the pot, as a site's summary does. A `note` has only a
# comment.
StepKind = Literal[
    "deal", "common", "bring_in", "raise", "stay", "fold", "show", "muck", "peek", "note"
]
HandNumber = int | str | None


class Step(NamedTuple):
    """One thing that happened. `place` says where the file has it, for messages."""

    kind: StepKind
    seat: Seat = 0
    cards: Cards = ()
    to: Decimal | None = None
    place: str = ""
    comment: str | None = None


class Contradiction(NamedTuple):
    """How a history's own figures disagree. `place` is as in `Step`, if this file has it."""

    reason: str
    place: str = ""


class CashOut(NamedTuple):
    """The house paid an all-in player `amount`, `instead_of` what he then won from the pot."""

    seat: Seat
    amount: Decimal
    instead_of: Decimal


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One hand. Amounts are in the file's own unit, and an unknown stack is infinite."""

    file: str = ""
    line: int = 1
    hand: HandNumber = None
    is_numbered: bool = True  # If not, `hand` is only its place in a file that we wrote.
    variant: VariantName = "high"
    players: tuple[str, ...]
    unit: Unit
    starting_stacks: tuple[Decimal, ...]
    antes: tuple[Decimal, ...]
    bring_in: Decimal
    limits: tuple[Decimal, Decimal] | None  # the small and big bet; None in no limit
    are_stakes_stated: bool = True  # If not, they were taken from the play.
    house_rules: Mapping[str, Any] = field(default_factory=dict)  # those that the file states
    short_ante_wins_all: bool = False
    steps: tuple[Step, ...] = field(repr=False)
    finishing_stacks: tuple[Decimal, ...] | None = None
    winnings: tuple[Decimal, ...] | None = None
    cash_outs: tuple[CashOut, ...] = ()  # The finishing stacks have them, and not the winnings.
    rake: Decimal = Decimal(0)
    is_rake_known: bool = True  # If not, the payout may show it.
    is_cut_off: bool = False  # so that its payout is unknown, even if the play is all there
    contradiction: Contradiction | None = None
    details: Mapping[str, Any] = field(default_factory=dict)  # other PHH fields, such as `event`
    text: str = field(default="", repr=False, compare=False)  # from which it can be read again


@dataclass(frozen=True, slots=True, kw_only=True)
class Unread:
    """A hand of another game, or text that could not be read as a hand."""

    file: str
    line: int = 1
    hand: HandNumber = None
    status: Literal["skipped", "unreadable"] = "unreadable"
    reason: str
    cause: Cause = field(default=Cause("bad_history"), repr=False, compare=False)
    label: str = field(default="", repr=False, compare=False)  # as in identity.py
    text: str = field(default="", repr=False, compare=False)


class Source(NamedTuple):
    """Where a hand was found, and what is known of it before it is read."""

    file: str
    line: int = 1
    hand: HandNumber = None
    label: str = ""
    text: str = ""

    def unreadable(self, error: StudError, at: int | None = None) -> Unread:
        """`at` is the line of the fault."""
        if at is None:
            return self._unread("unreadable", error.message, of_reading(error.code))
        cause = of_reading(error.code, f"line {at}")
        return self._replace(line=at)._unread("unreadable", f"At line {at}: {error}", cause)

    def skipped(self, game: str) -> Unread:
        reason = f"This is {game}, not seven card stud high, hi-lo or razz."
        return self._unread("skipped", reason, Cause("other_game", game=game))

    def cancelled(self) -> Unread:
        return self._unread("skipped", "The site cancelled this hand.", Cause("cancelled"))

    def _unread(
        self, status: Literal["skipped", "unreadable"], reason: str, cause: Cause
    ) -> Unread:
        return Unread(**self._asdict(), status=status, reason=reason, cause=cause)


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // 1_000_000
        raise StudError("too_long", f"A file may have at most {limit} MB. Split it up.")


def check_size(text: str) -> None:
    if len(text) > MAX_HAND_TEXT:
        raise StudError("too_long", f"A hand may have at most {MAX_HAND_TEXT:,} characters.")


def check_steps(count: int) -> None:
    if count > MAX_STEPS:
        raise StudError("too_long", f"A hand may have at most {MAX_STEPS:,} actions.")


def dealt_cards(record: Record) -> list[Cards]:
    """Return each player's cards, as far as the record knew them when they were dealt."""
    cards: list[Cards] = [()] * len(record.players)
    for step in record.steps:
        if step.kind == "deal":
            cards[step.seat] += step.cards
    return cards


def made_up_suits(record: Record) -> list[str]:
    """Return the cards that were told with no suit, as they are written now."""
    listed = str(record.details.get(NO_SUITS, "")).split()
    return [code for code in CODES.values() if code in listed]


def first_cards(record: Record) -> list[Cards]:
    return [tuple(dealt_on(3, own)) for own in dealt_cards(record)]


def hero_of(first: list[Cards]) -> Seat | None:
    """Return the hero, whose history it is: the one player whose hole cards the deal gives."""
    seats = [seat for seat, cards in enumerate(first) if known(cards[HOLE])]
    return seats[0] if len(seats) == 1 else None


def limit_of(record: Record) -> Limit:
    return Limit.FIXED_LIMIT if record.limits else Limit.NO_LIMIT


def currency_of(record: Record) -> str:
    if symbol := record.unit.symbol.strip():
        return symbol
    if record.details.get(TOURNAMENT) is True:
        return "tournament chips"
    return "club chips" if record.details.get(CLUB_CHIPS) is True else "chips"
