"""What is counted of how a player plays. docs/study.md defines every rate."""

from collections.abc import Iterator
from itertools import pairwise

from sevenstud.engine.events import Moved
from sevenstud.engine.hand import Hand
from sevenstud.engine.pots import Pot
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import variant_of
from sevenstud.history import Replay
from sevenstud.rules import Seat

RATES = (
    "voluntary",
    "completions",
    "steals",
    "defence",
    *(f"aggression_{street}" for street in STREETS.values()),
    *(f"folds_{street}" for street in STREETS.values()),
    "showdowns",
    "showdowns_won",
)
SPLIT_RATES = ("scoops", "high_halves", "low_halves")  # only where pots are halved
STEAL_SEATS = 2  # the most players, besides the bring-in, who may be left to act
_AGGRESSION = {street: f"aggression_{name}" for street, name in STREETS.items()}
_FOLDS = {street: f"folds_{name}" for street, name in STREETS.items()}


def decisions(replay: Replay) -> Iterator[tuple[Hand, Moved]]:
    """Yield each move, with the hand as it was just before."""
    for before, after in pairwise(replay.hands):
        if before.options and len(after.events) > len(before.events):
            move = after.events[len(before.events)]
            assert isinstance(move, Moved)
            yield before, move


def chances_taken(replay: Replay) -> Iterator[tuple[Seat, str, bool]]:
    """Yield each chance to do something that is counted, and whether the player did it."""
    last = replay.hands[-1]
    assert last.result
    entered: set[Seat] = set()
    folded_on: dict[Seat, int] = {}
    forced, raises = None, 0
    for before, move in decisions(replay):
        assert before.options
        seat, is_forced = move.seat, move.kind == "bring_in" and not before.options.may_fold
        if not is_forced:
            yield seat, _AGGRESSION[move.street], move.is_raise
        if move.kind == "fold":
            folded_on[seat] = move.street
        if move.street > 3:
            continue
        if not raises and before.options.raise_to:
            yield seat, "completions", move.is_raise
            behind = len(before.live) - 2
            if forced is not None and not entered and behind <= STEAL_SEATS:
                yield seat, "steals", move.is_raise
        elif seat == forced and raises == 1 and seat not in entered:
            yield seat, "defence", move.kind != "fold"
        if is_forced:
            forced = seat
        elif move.paid:
            entered.add(seat)
        raises += move.is_raise

    contenders = last.result.pots[0].seats
    winners = {award.seat for pot in last.result.pots for award in pot.awards}
    for seat in range(len(last.stacks)):
        yield seat, "voluntary", seat in entered
        for street in range(3, folded_on.get(seat, last.street) + 1):
            yield seat, _FOLDS[street], folded_on.get(seat) == street
        is_showdown = len(contenders) > 1 and seat in contenders
        yield seat, "showdowns", is_showdown
        if is_showdown:
            yield seat, "showdowns_won", seat in winners
    if len(contenders) > 1 and variant_of(last.rules).has_halves:
        yield from _halves(last.result.pots[0])


def _halves(main: Pot) -> Iterator[tuple[Seat, str, bool]]:
    """Judge a split game's showdown by the main pot, which is the one that they all play for."""
    for seat in main.seats:
        scoops = all(award.seat == seat for award in main.awards)
        won = set() if scoops else {award.half for award in main.awards if award.seat == seat}
        yield seat, "scoops", scoops
        yield seat, "high_halves", bool(won & {"high", "both"})
        yield seat, "low_halves", bool(won & {"low", "both"})
