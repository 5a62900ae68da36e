"""What the rookie takes in before it moves, whatever the game."""

from dataclasses import dataclass

from sevenstud.bots.moves import options_of
from sevenstud.cards import DECK, Card, known
from sevenstud.engine.actions import Options
from sevenstud.engine.events import Moved
from sevenstud.engine.view import View


@dataclass(frozen=True, slots=True)
class Opponent:
    board: tuple[Card, ...]
    moves: tuple[Moved, ...]


@dataclass(frozen=True, slots=True)
class Situation:
    view: View
    options: Options
    mine: tuple[Card, ...]
    door: Card
    opponents: tuple[Opponent, ...]  # those still in
    unseen: set[Card]
    raises: int  # the others' completions, bets and raises on this street

    @property
    def boards(self) -> list[tuple[Card, ...]]:
        return [opponent.board for opponent in self.opponents]

    @property
    def to_come(self) -> int:
        return 7 - self.view.street


def situation_of(view: View) -> Situation:
    options = options_of(view)
    assert view.seat is not None
    me = view.seats[view.seat]
    moves = [each for each in view.events if isinstance(each, Moved) and each.seat != view.seat]
    opponents = [
        Opponent(view.seats[seat].board, tuple([move for move in moves if move.seat == seat]))
        for seat in view.live
        if seat != view.seat
    ]
    return Situation(
        view=view,
        options=options,
        mine=known((*me.cards, view.common)),
        door=me.board[0],
        opponents=tuple(opponents),
        unseen=set(DECK) - set(view.seen),
        raises=sum(move.is_raise and move.street == view.street for move in moves),
    )
