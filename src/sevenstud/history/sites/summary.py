"""The summary that ends a hand at PokerStars, and at the sites that followed its layout."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from sevenstud.history.sites.builder import HandBuilder, Names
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


class _Outcome(NamedTuple):
    """What a seat's line says of its player. Amounts and cards are as written."""

    name: str
    cards: str | None
    wins: tuple[str, ...]
    bare_wins: tuple[str, ...]
    has_lost: bool
    has_cashed_out: bool


def read_summary(hand: HandBuilder, text: str) -> None:
    """The total is before the rake."""
    if total := _TOTAL.fullmatch(text):
        parts = list(map(hand.value, _PART.findall(total["parts"])))
        hand.ledger.total(hand.value(total["amount"]), _rake(hand, total), parts)
    elif seat := _seat(hand, text):
        name, wins = seat.name, seat.wins
        ledger, won = hand.ledger, sum(map(hand.value, wins), ZERO)
        if name in ledger.cashed_out:
            # He does not collect what he wins, so only the summary has it.
            ledger.won[name] = max(won, ledger.won[name])
        elif seat.has_cashed_out:
            ledger.contradict(f"{name} cashed out, but the hand does not say for how much")
        if (wins or seat.has_lost) and won != ledger.won[name]:
            ledger.contradict(f"the summary and the hand differ on what {name} won")


def read_net_summary(hand: HandBuilder, text: str) -> None:
    """The total is after the rake. A pot that nobody contested may be awarded only here."""
    if total := _TOTAL.fullmatch(text):
        rake = _rake(hand, total)
        hand.ledger.total(hand.value(total["amount"]) + rake, rake)
    elif (seat := _seat(hand, text)) and not hand.ledger.won[seat.name]:
        hand.ledger.win(seat.name, sum(map(hand.value, seat.bare_wins), ZERO))


def _rake(hand: HandBuilder, total: re.Match[str]) -> Decimal:
    return sum([hand.value(total[part]) for part in ("rake", "fee") if total[part]], ZERO)


def _seat(hand: HandBuilder, text: str) -> _Outcome | None:
    """Read a seat's line, and take note of any cards in it."""
    seat = _outcome_in(hand.names, text)
    if seat and seat.cards is not None:
        hand.peek(seat.name, cards_in(seat.cards))
    return seat


@lru_cache(maxsize=1024)  # Most lines say only that a player folded, as he did in other hands.
def _outcome_in(names: Names, text: str) -> _Outcome | None:
    if not (seat := _SEAT.match(text)) or not (name := name_at(text, seat.end(), names)):
        return None
    rest = text[seat.end() + len(name) :]
    shown = _CARDS.search(rest)
    return _Outcome(
        name,
        cards=shown["cards"] if shown else None,
        wins=tuple(_WIN.findall(rest)),
        bare_wins=tuple(_BARE_WIN.findall(rest)),
        has_lost=bool(_LOSS.search(rest)),
        has_cashed_out="cashed out" in rest.lower(),
    )
