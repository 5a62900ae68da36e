"""The summary that ends a hand at PokerStars, and at the sites that followed its layout."""

import re
from collections.abc import Sequence
from decimal import Decimal

from sevenstud.history.sites.builder import HandBuilder
from sevenstud.history.sites.ledger import ZERO
from sevenstud.history.sites.wording import cards_in, name_at, pattern

_TOTAL = pattern(
    r"total pot <amount>(?P<parts>[^|]*)(?:\| rake <rake>)?(?: \| jp fee <fee>)?(?: ?\|.*)?"
)
_PART = pattern(r"pot(?:[- ]#?\d+)? <amount>\.(?: |$)")
_SEAT = pattern(r"seat \d+: +")
_CARDS = pattern(r"(?:showed|mucked) <cards>")
_WIN = pattern(r"(?:won|collected) \(<amount>\)")
_BARE_WIN = pattern(r" won <amount>")
_LOSS = pattern(r" folded | and lost")


def read_summary(hand: HandBuilder, names: Sequence[str], text: str) -> None:
    """The total is before the rake."""
    if total := _TOTAL.fullmatch(text):
        parts = list(map(hand.value, _PART.findall(total["parts"])))
        hand.ledger.total(hand.value(total["amount"]), _rake(hand, total), parts)
    elif seat := _seat(hand, names, text):
        name, rest = seat
        wins = _WIN.findall(rest)
        if (wins or _LOSS.search(rest)) and sum(map(hand.value, wins)) != hand.ledger.won[name]:
            hand.ledger.contradict(f"the summary and the hand differ on what {name} won")


def read_net_summary(hand: HandBuilder, names: Sequence[str], text: str) -> None:
    """The total is after the rake. A pot that nobody contested may be awarded only here."""
    if total := _TOTAL.fullmatch(text):
        rake = _rake(hand, total)
        hand.ledger.total(hand.value(total["amount"]) + rake, rake)
    elif seat := _seat(hand, names, text):
        name, rest = seat
        if not hand.ledger.won[name]:
            hand.ledger.win(name, sum(map(hand.value, _BARE_WIN.findall(rest)), ZERO))


def _rake(hand: HandBuilder, total: re.Match[str]) -> Decimal:
    return sum([hand.value(total[part]) for part in ("rake", "fee") if total[part]], ZERO)


def _seat(hand: HandBuilder, names: Sequence[str], text: str) -> tuple[str, str] | None:
    """Take note of any cards, and return the name and what is said of him."""
    if not (seat := _SEAT.match(text)) or not (name := name_at(text, seat.end(), names)):
        return None
    rest = text[seat.end() + len(name) :]
    if shown := _CARDS.search(rest):
        hand.peek(name, cards_in(shown["cards"]))
    return name, rest
