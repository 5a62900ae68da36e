"""What is counted of how a player plays. docs/players/review.md defines the rates.

In hi-lo, a scoop or a half is of the main pot. A half counts if he wins or ties it without
scooping, so he can have both. With no low, a tie for high counts as a high half.
"""

from dataclasses import dataclass
from functools import cache

from sevenstud.engine.pots import Pot
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import variant_of
from sevenstud.history import Replay
from sevenstud.history.judge import moves_in
from sevenstud.rules import Seat

SPLIT_RATES = ("scoops", "high_halves", "low_halves")  # only where pots are halved
STEAL_SEATS = 2  # the most players, besides the bring-in, who may be left to act
_AGGRESSION = {street: f"aggression_{name}" for street, name in STREETS.items()}
_FOLDS = {street: f"folds_{name}" for street, name in STREETS.items()}

Chance = tuple[str, bool]  # a rate, and whether he did it


@dataclass(slots=True)
class Rate:
    """He did it `count` times, out `of` so many chances."""

    name: str
    count: int
    of: int


def chances_taken(replay: Replay) -> list[list[Chance]]:
    """Return, by seat, each chance to do something that is counted, and whether he did it."""
    last = replay.hands[-1]
    assert last.result
    chances: list[list[Chance]] = [[] for _ in last.stacks]
    entered: set[Seat] = set()
    folded_on: dict[Seat, int] = {}
    forced, raises = None, 0
    for before, move in moves_in(replay):
        seat, options, is_raise = move.seat, before.options, move.is_raise
        assert options
        own, is_forced = chances[seat], move.kind == "bring_in" and not options.may_fold
        if not is_forced:
            own.append((_AGGRESSION[move.street], is_raise))
        if move.kind == "fold":
            folded_on[seat] = move.street
        if move.street > 3:
            continue
        if not raises and options.raise_to:
            own.append(("completions", is_raise))
            if forced is not None and not entered and len(before.live) - 2 <= STEAL_SEATS:
                own.append(("steals", is_raise))
        elif seat == forced and raises == 1 and seat not in entered:
            own.append(("defence", move.kind != "fold"))
        if is_forced:
            forced = seat
        elif move.paid:
            entered.add(seat)
        raises += is_raise

    pots = last.result.pots
    contenders = pots[0].seats if len(pots[0].seats) > 1 else ()
    for seat, own in enumerate(chances):
        own += ("voluntary", seat in entered), ("showdowns", seat in contenders)
        own += _folds(folded_on.get(seat), last.street)
    for seat in contenders:
        has_won = any(award.seat == seat for pot in pots for award in pot.awards)
        chances[seat].append(("showdowns_won", has_won))
        if variant_of(last.rules).has_halves:
            chances[seat] += _halves(pots[0], seat)
    return chances


@cache
def _folds(folded_on: int | None, last_street: int) -> tuple[Chance, ...]:
    streets = range(3, (folded_on or last_street) + 1)
    return tuple([(_FOLDS[street], street == folded_on) for street in streets])


def _halves(main: Pot, seat: Seat) -> list[Chance]:
    """Judge a split game's showdown by the main pot, which is the one that they all play for."""
    scoops = all(award.seat == seat for award in main.awards)
    won = set() if scoops else {award.half for award in main.awards if award.seat == seat}
    return [
        ("scoops", scoops),
        ("high_halves", bool(won & {"high", "both"})),
        ("low_halves", bool(won & {"low", "both"})),
    ]
