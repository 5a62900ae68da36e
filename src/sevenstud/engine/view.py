"""All that one seat, or a spectator, may know about a hand."""

from dataclasses import dataclass, field

from sevenstud.cards import Card, Cards, known
from sevenstud.engine.actions import Options
from sevenstud.engine.dealing import runs_short
from sevenstud.engine.events import Dealt, Event, MoveKind
from sevenstud.engine.faces import BOARD
from sevenstud.engine.order import showing_order
from sevenstud.engine.pots import Pot, cut_pots
from sevenstud.engine.showdown import Result
from sevenstud.engine.variants import variant_of
from sevenstud.errors import IllegalAction, StudError
from sevenstud.lows import Low
from sevenstud.ranking import Ranking, rank_so_far
from sevenstud.rules import Chips, Rules, Seat


@dataclass(frozen=True, slots=True)
class SeatView:
    """One player, as the viewer sees him.

    `bet` is his total on this street, and `paid` in the whole hand, ante and `bet` included.
    `cards` are in dealing order, with None for each that the viewer cannot see.
    """

    stack: Chips
    bet: Chips
    paid: Chips
    folded: bool
    all_in: bool
    cards: Cards = field(repr=False)

    @property
    def board(self) -> tuple[Card, ...]:
        """His up cards, door card first."""
        return known(self.cards[BOARD])


@dataclass(frozen=True, slots=True)
class View:
    """A hand as `seat` sees it. `options` and `raise_kind` are None unless it is his turn."""

    rules: Rules
    seat: Seat | None
    street: int
    starting_stacks: tuple[Chips, ...]
    seats: tuple[SeatView, ...]
    common: Card | None
    to_act: Seat | None
    options: Options | None
    raise_kind: MoveKind | None
    events: tuple[Event, ...] = field(repr=False)
    result: Result | None

    @property
    def pot(self) -> Chips:
        """All chips not in a stack, this street's bets included."""
        return 0 if self.result else sum([seat.paid for seat in self.seats])

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and side pots, without the bets of a round that is still going."""
        if self.result:
            return self.result.pots
        gathered = [seat.paid - seat.bet for seat in self.seats]
        all_in = [
            seat for seat in self.live if self.seats[seat].all_in and not self.seats[seat].bet
        ]
        return tuple([Pot(*pot) for pot in cut_pots(gathered, self.live, all_in)])

    @property
    def live(self) -> tuple[Seat, ...]:
        """The seats that have not folded."""
        return tuple([number for number, seat in enumerate(self.seats) if not seat.folded])

    @property
    def dead(self) -> tuple[Card, ...]:
        """The up cards of the players who folded, highest first."""
        cards = [card for seat in self.seats if seat.folded for card in seat.board]
        return tuple(sorted(cards, reverse=True))

    @property
    def seen(self) -> tuple[Card, ...]:
        """Every card that the viewer has seen."""
        return known([self.common, *[card for seat in self.seats for card in seat.cards]])

    def ranking(self, seat: Seat) -> Ranking | None:
        """The best high hand among the cards of `seat` that the viewer can see, if he sees any."""
        cards = self._visible(seat)
        return rank_so_far(cards) if cards else None

    def low(self, seat: Seat) -> Low | None:
        """The best low among those cards, in a game where lows count."""
        read = variant_of(self.rules).low
        return read(cards) if read and (cards := self._visible(seat)) else None

    def _visible(self, seat: Seat) -> tuple[Card, ...]:
        has_common = self.common is not None and any(
            isinstance(event, Dealt) and event.common and seat in event.seats
            for event in self.events
        )
        return known((*self.seats[seat].cards, self.common if has_common else None))


def ante_of(view: View, seat: Seat) -> Chips:
    """A short stack antes what it has (R4)."""
    return min(view.rules.ante, view.starting_stacks[seat])


def check_is_view(view: object) -> None:
    if not isinstance(view, View):
        message = f"This takes a View, not a {type(view).__name__}. Use hand.view(seat)."
        raise StudError("not_a_view", message)


def seat_in_turn(view: View) -> Seat:
    """Return the viewer's seat, once sure that this is a view and that it is his turn."""
    check_is_view(view)
    if view.options is None or view.seat is None:
        raise IllegalAction("not_your_turn", "It is not this seat's turn.")
    return view.seat


def showing(view: View, seat: Seat) -> tuple[Card, ...]:
    """Return a player's up cards, with the common card if there is one."""
    return known((*view.seats[seat].board, view.common))


def lacks_a_board(view: View) -> bool:
    """Whether an up card of a player who is still in is unknown, as it may be in a record."""
    return any(None in view.seats[seat].cards[BOARD] for seat in view.live)


def lacks_a_needed_card(view: View) -> bool:
    """Whether an unknown up card makes the viewer's decision impossible to judge.

    On third street the other players' door cards can be guessed at, since most of them will fold.
    """
    is_own = view.seat is not None and not view.seats[view.seat].board
    return is_own if view.street == 3 else lacks_a_board(view)


def at_showdown(view: View) -> tuple[Seat, ...]:
    """The seats that reached the showdown, in their order, whether they showed or mucked."""
    seats = view.result.pots[0].seats if view.result else ()  # One who has mucked is not live.
    return showing_order(view.events, seats) if len(seats) > 1 else ()


def will_run_short(view: View) -> bool:
    """Whether a common card is still to come, if nobody else folds."""
    dead = sum([len(seat.cards) for seat in view.seats if seat.folded])
    return view.street < 7 and runs_short(len(view.live), dead)


def can_make(view: View, low: Low) -> bool:
    """Whether enough cards are still to come for a low to be made."""
    return len(low.ranks) + 7 - view.street >= 5
