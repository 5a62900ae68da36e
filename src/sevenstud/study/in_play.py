"""Telling whether a hand that is asked about is being played right now, at a table with no hints.

Boards are compared mostly by rank, so changing the suits, seats or stakes does not get round it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from sevenstud.cards import Card
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.errors import StudError

Boards = Sequence[tuple[Card, ...]]  # of the players who are still in
_SUITS_MAY_DIFFER, _ONE_MAY_DIFFER = 4, 6  # from so many up cards


def boards_in(view: View) -> Boards:
    return [view.seats[seat].board for seat in view.live]


def check_not_in_play(hands: Iterable[Hand], tables: Sequence[Boards]) -> None:
    """`hands` are the moments of one hand, in order."""
    turns = [hand.view(None) for hand in hands if hand.options] if tables else []
    for table in tables if turns else ():
        street = min(2 + max(map(len, table)), turns[-1].street)
        real = [board[: street - 2] for board in table]
        if any(_is_alike(boards_in(view), real) for view in turns if view.street == street):
            raise StudError(
                "in_play",
                "These up cards are in play at a table on this server, where hints are off. "
                "Ask again when that hand is over.",
            )


def _is_alike(asked: Boards, real: Boards) -> bool:
    """The fewer the cards, the more exactly they must agree, or chance would often pass for it."""
    told = [board for board in asked if board]
    extra, missing = _by_ranks(told) - _by_ranks(real), _by_ranks(real) - _by_ranks(told)
    shared = min(len(told), len(real))
    if len(told) == len(real):
        differing = (
            Counter(chain(*extra.elements())) - Counter(chain(*missing.elements()))
        ).total()
        is_near = extra.total() == differing == 1 and shared * len(real[0]) >= _ONE_MAY_DIFFER
        return not extra or is_near
    # Players have been left out, or added.
    if shared * len(real[0]) >= _SUITS_MAY_DIFFER:
        return not (extra and missing)
    return shared > 1 and len(set(told) & set(real)) == shared


def _by_ranks(boards: Boards) -> Counter[tuple[int, ...]]:
    return Counter([tuple(sorted([card.rank for card in board])) for board in boards])
