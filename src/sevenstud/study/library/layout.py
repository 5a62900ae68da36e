"""What a library keeps of each hand and seat, so that no question need read a hand again.

All of this is stored. To change a list or a size is to change the format.
"""

from collections.abc import Iterable
from decimal import Decimal
from struct import Struct
from typing import NamedTuple

from sevenstud.cards import CODES, DECK
from sevenstud.history.times import TimeKind
from sevenstud.money import Unit
from sevenstud.rules import Limit, VariantName

# A copy takes the place of one whose status is earlier in this list.
RANKED = "unreadable", "disputed", "unverified", "skipped", "verified"
VERIFIED = RANKED.index("verified")

# A seat begins with its player's id. Then: his net in chips, his role, his starting hand's place
# in its game's list, the last street that he reached, his first three cards, and two counts for
# each of these: his chances, and how many he took. A count stops at 255.
COUNTED = (
    *("voluntary", "completions", "steals", "defence"),
    *("aggression_third", "aggression_fourth", "aggression_fifth"),
    *("aggression_sixth", "aggression_seventh"),
    *("folds_third", "folds_fourth", "folds_fifth", "folds_sixth", "folds_seventh"),
    *("showdowns", "showdowns_won", "scoops", "high_halves", "low_halves"),
)
PLAYER = Struct("<i")
SEAT = Struct("<qBBB3B")
SEAT_FIELDS = [
    ("player", "<i4"),
    ("net", "<i8"),
    ("role", "u1"),
    ("start", "u1"),
    ("street", "u1"),
    ("cards", "u1", 3),
    ("counts", "u1", 2 * len(COUNTED)),
]
OPPONENT, HERO, WATCHED = range(3)  # Roles. Everyone is WATCHED in a hand with no hero.
UNKNOWN = 255  # a card, or a starting hand
SHOWDOWN = 8  # as a street
SEAT_SIZE = PLAYER.size + SEAT.size + 2 * len(COUNTED)

MAIN_NAME, OTHER_NAME = 1, 2  # of those that the owner has joined
# For all but the first, the stored time is the file's own clock, taken as UTC.
TIME_KINDS: tuple[TimeKind, ...] = "instant", "as_written", "day"
INSTANT = TIME_KINDS.index("instant")


class SitePlayer(NamedTuple):
    """`file` is set only for a nameless PHH player: see `nameless.file_called`."""

    name: str
    site: str
    file: str = ""

    @property
    def in_full(self) -> str:
        place = self.file.rpartition(" ")[0] or self.site
        return f"{self.name} ({place})" if place else self.name


ANONYMOUS = SitePlayer("(anonymous)", "")  # all of those who cannot be followed from hand to hand


def players_in(seats: bytes) -> list[tuple[int, int]]:
    """Return each seat's player and role."""
    return [
        (PLAYER.unpack_from(seats, at)[0], role_in(seats[at + PLAYER.size :]))
        for at in range(0, len(seats), SEAT_SIZE)
    ]


def role_in(seat: bytes) -> int:
    return int(SEAT.unpack_from(seat)[1])


def card_codes(cards: Iterable[int]) -> list[str]:
    return [CODES[None if card == UNKNOWN else DECK[card]] for card in cards]


class GameKind(NamedTuple):
    """A game on one site, at one stakes. Amounts are in chips. In no limit the bets are 0."""

    variant: VariantName
    site: str
    currency: str
    symbol: str
    decimals: int
    is_tournament: bool
    ante: int
    bring_in: int
    small_bet: int
    big_bet: int

    @property
    def limit(self) -> Limit:
        return Limit.FIXED_LIMIT if self.big_bet else Limit.NO_LIMIT

    @property
    def unit(self) -> Unit:
        return Unit(self.symbol, self.decimals)

    @property
    def amounts(self) -> tuple[Decimal, Decimal]:
        """The small and big bet, or in no limit the ante and the bring-in."""
        value = self.unit.value
        if self.limit.no_limit:
            return value(self.ante), value(self.bring_in)
        return value(self.small_bet), value(self.big_bet)

    @property
    def stakes(self) -> str:
        """The same amounts are written alike, whatever the size of a chip."""
        texts = [f"{int(a)}" if a == int(a) else f"{a:.2f}" for a in self.amounts]
        return "/".join([self.symbol + text for text in texts])
