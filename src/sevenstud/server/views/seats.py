"""A player's part in a hand."""

from dataclasses import replace
from typing import NamedTuple

from sevenstud.cards import CODES, RANKS, Cards
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import face_down_places
from sevenstud.engine.view import View, can_make
from sevenstud.history.judge import UNKNOWN_STACK
from sevenstud.lows import telling_ranks, without_pairs
from sevenstud.ranking import Category, kickers
from sevenstud.rules import Seat
from sevenstud.wire.views import LowModel, MoveModel, RankingModel, SeatModel


class PlayerLabel(NamedTuple):
    """What a view calls a seat."""

    player: int
    name: str
    bot: str | None = None


def seat_not_dealt(who: PlayerLabel, stack: int) -> SeatModel:
    return SeatModel(
        **who._asdict(),
        stack=stack,
        cards=[],
        face_down=(),
        bet=0,
        folded=False,
        all_in=False,
        last_move=None,
        ranking=None,
        low=None,
    )


def seat_model(view: View, number: Seat, who: PlayerLabel, show_dead: bool = True) -> SeatModel:
    seat = view.seats[number]
    face_down = face_down_places(len(seat.cards))
    is_shown = view.result is not None and number in view.result.shown
    is_turned_over = seat.folded and not (show_dead or is_shown) and number != view.seat
    is_open = is_shown or (not seat.folded and any(seat.cards[place] for place in face_down))
    return SeatModel(
        player=who.player,
        name=who.name,
        bot=who.bot,
        stack=seat.stack,
        cards=card_codes((None,) * len(seat.cards) if is_turned_over else seat.cards),
        face_down=face_down,
        bet=seat.bet,
        folded=seat.folded,
        all_in=seat.all_in and not view.result,
        last_move=_last_move(view, number),
        ranking=ranking_model(view, number) if is_open else None,
        low=low_model(view, number) if is_open else None,
    )


def recorded_seat(view: View, seat: int, who: PlayerLabel) -> SeatModel:
    model = seat_model(view, seat, who)
    return replace(model, stack=None) if view.starting_stacks[seat] == UNKNOWN_STACK else model


def card_codes(cards: Cards) -> list[str]:
    return [CODES[card] for card in cards]


def ranking_model(view: View, seat: Seat) -> RankingModel | None:
    ranking = view.ranking(seat)
    if ranking is None:
        return None
    rivals = filter(None, map(view.ranking, _shown_with(view, seat)))
    return RankingModel(
        ranking.category.name.lower(),
        [RANKS[rank] for rank in dict.fromkeys(ranking.ranks)],
        card_codes(ranking.best_five),
        [RANKS[rank] for rank in kickers(ranking, rivals)],
    )


def low_model(view: View, seat: Seat) -> LowModel | None:
    low = view.low(seat)
    if low is None:
        return None
    rivals = filter(None, map(view.low, _shown_with(view, seat)))
    hides_a_draw = low.category is not Category.HIGH_CARD and view.street < 7
    return LowModel(
        category=low.category.name.lower(),
        ranks=[RANKS[rank] for rank in dict.fromkeys(low.ranks)],
        best_five=card_codes(low.best_five),
        telling=len(set(telling_ranks(low, rivals))),
        made=low.is_made,
        draw=not low.is_made and can_make(view, low),
        unpaired=[RANKS[rank] for rank in without_pairs(low).ranks] if hides_a_draw else [],
    )


def _shown_with(view: View, seat: Seat) -> tuple[Seat, ...]:
    shown = view.result.shown if view.result else ()
    rivals = tuple([each for each in shown if each in view.live])
    return rivals if seat in rivals else ()


def amount_of(move: Moved) -> int:
    """Players name a raise by its total, and a call by its cost."""
    return move.total if move.is_raise else move.paid


def _last_move(view: View, seat: Seat) -> MoveModel | None:
    """His latest move on this street, or his fold."""
    for event in reversed(view.events):
        if isinstance(event, Moved) and event.seat == seat:
            if event.street == view.street or event.kind == "fold":
                return MoveModel(event.kind, amount_of(event), event.all_in)
            break
    return None
