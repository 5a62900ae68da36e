"""What a history says happened, in no format's own words and not yet judged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from sevenstud.cards import Cards
from sevenstud.money import Unit
from sevenstud.rules import Seat, VariantName

MAX_STEPS = 5000
MAX_HAND_TEXT = 250_000
FORCED = "_forced"  # among the details: the moves that a table made for a player, counted from 0

# `stay` is a check or a call, which PHH does not tell apart. `peek` gives a player's cards
# without his having shown them to claim the pot, as a site's summary does.
StepKind = Literal["deal", "common", "bring_in", "raise", "stay", "fold", "show", "muck", "peek"]
HandNumber = int | str | None


class Step(NamedTuple):
    """One thing that happened. `place` says where the file has it, for messages."""

    kind: StepKind
    seat: Seat = 0
    cards: Cards = ()
    to: Decimal | None = None
    place: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One hand. Amounts are in the file's own unit, and an unknown stack is infinite."""

    file: str = ""
    line: int = 1
    hand: HandNumber = None
    variant: VariantName = "high"
    players: tuple[str, ...]
    unit: Unit
    starting_stacks: tuple[Decimal, ...]
    antes: tuple[Decimal, ...]
    bring_in: Decimal
    limits: tuple[Decimal, Decimal] | None  # the small and big bet; None in no limit
    house_rules: Mapping[str, Any] = field(default_factory=dict)  # those that the file states
    short_ante_wins_all: bool = False
    steps: tuple[Step, ...] = field(repr=False)
    finishing_stacks: tuple[Decimal, ...] | None = None
    winnings: tuple[Decimal, ...] | None = None
    rake: Decimal = Decimal(0)
    is_cut_off: bool = False  # so that its rake is unknown, even if the play is all there
    contradiction: str | None = None  # where its own figures disagree
    details: Mapping[str, Any] = field(default_factory=dict)  # other PHH fields, such as `event`


@dataclass(frozen=True, slots=True, kw_only=True)
class Unread:
    """A hand of another game, or text that could not be read as a hand."""

    file: str
    line: int = 1
    hand: HandNumber = None
    status: Literal["skipped", "unreadable"] = "unreadable"
    reason: str


def skipped(game: str, file: str, line: int, hand: HandNumber) -> Unread:
    reason = f"This is {game}, not seven card stud high, hi-lo or razz."
    return Unread(file=file, line=line, hand=hand, status="skipped", reason=reason)
