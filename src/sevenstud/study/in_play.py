"""Telling whether a hand that is asked about is being played right now, at a table with no hints.

Ranks count for most, so that to change the suits, the seats or the stakes is no way round it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from sevenstud.cards import Card
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.errors import StudError

Boards = Sequence[tuple[Card, ...]]  # of the players who are still in
_TOO_MANY_FOR_CHANCE = 4  # up cards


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
    """Every board of the one that has fewer must be in the other. If players have been left out or
    added, that proves little unless there are many cards, or the suits are the same too."""
    told = [board for board in asked if board]
    shared = _by_ranks(told) & _by_ranks(real)
    if shared.total() < max(2, min(len(told), len(real))):
        return False
    is_many = shared.total() * len(real[0]) >= _TOO_MANY_FOR_CHANCE
    return len(asked) == len(real) or is_many or len(set(told) & set(real)) == shared.total()


def _by_ranks(boards: Boards) -> Counter[tuple[int, ...]]:
    return Counter([tuple(sorted([card.rank for card in board])) for board in boards])
