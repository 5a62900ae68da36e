"""How each player plays, and what he wins. docs/study.md defines every figure."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from hashlib import blake2b
from itertools import pairwise
from typing import Any, NamedTuple

from sevenstud.cards import Cards
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import dealt_on
from sevenstud.engine.hand import Hand
from sevenstud.engine.pots import Pot
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import variant_of
from sevenstud.history import Record, Replay
from sevenstud.intervals import Mean
from sevenstud.rules import Seat, VariantName, big_bet
from sevenstud.study.starting_hands import group_names, starting_hand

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


class Who(NamedTuple):
    """Results are only added up within one of these."""

    name: str
    currency: str
    no_limit: bool
    variant: VariantName


@dataclass(slots=True)
class Results:
    net: Decimal = Decimal(0)
    per_100: Mean = field(default_factory=Mean)

    def add(self, net: Decimal, big_bets: float) -> None:
        self.net += net
        self.per_100.add(100 * big_bets)

    def as_json(self) -> dict[str, Any]:
        return {
            "hands": self.per_100.count,
            "net": f"{self.net:f}",
            "big_bets_per_100": self.per_100.mean,
            "ci95": self.per_100.ci95,
        }


@dataclass(slots=True)
class Profile:
    results: Results = field(default_factory=Results)
    starts: dict[str, Results] = field(default_factory=dict)
    chances: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)

    def as_json(self, variant: VariantName) -> dict[str, Any]:
        rates = {
            rate: {
                "count": self.taken[rate],
                "of": self.chances[rate],
                "rate": self.taken[rate] / self.chances[rate] if self.chances[rate] else None,
            }
            for rate in (*RATES, *SPLIT_RATES)
        }
        kinds = [kind for kind in group_names(variant) if kind in self.starts]
        starts = {kind: self.starts[kind].as_json() for kind in kinds}
        return self.results.as_json() | rates | {"starting_hands": starts}


class Statistics:
    def __init__(self, only: VariantName | None = None) -> None:
        self.only = only
        self.profiles: dict[Who, Profile] = defaultdict(Profile)
        self.repeats = self.left_out = 0
        self._seen: set[bytes] = set()

    def add(self, replay: Replay) -> None:
        """Count a hand, if it is verified and has not been counted already."""
        record = replay.record
        if replay.status != "verified" or not isinstance(record, Record) or not replay.net:
            return
        if self.only not in (None, record.variant):
            self.left_out += 1
            return
        if (mark := fingerprint(replay)) in self._seen:
            self.repeats += 1
            return
        self._seen.add(mark)
        game = currency_of(record), not record.limits, record.variant
        profiles = [self.profiles[Who(name, *game)] for name in record.players]
        unit = record.unit.value(big_bet(replay.hands[0].rules))
        for profile, net, cards in zip(profiles, replay.net, first_cards(record), strict=True):
            profile.results.add(net, float(net / unit))
            # Cards that were only shown later would make every kind of hand look like a winner.
            if kind := starting_hand(cards, record.variant):
                profile.starts.setdefault(kind, Results()).add(net, float(net / unit))
        for seat, rate, did in _chances(replay):
            profiles[seat].chances[rate] += 1
            profiles[seat].taken[rate] += did

    def rows(self) -> Iterator[dict[str, Any]]:
        """Yield each profile as JSON, those with the most hands first."""
        for who in sorted(
            self.profiles, key=lambda w: (-self.profiles[w].results.per_100.count, w)
        ):
            yield who._asdict() | self.profiles[who].as_json(who.variant)


def fingerprint(replay: Replay) -> bytes:
    """Identify a hand by what the whole table saw, so that two players' copies of it match."""
    record, hand = replay.record, replay.hands[-1]
    assert isinstance(record, Record)
    stacks = [float(stack) for stack in record.starting_stacks]
    facts = record.variant, record.hand, record.players, stacks, hand.events
    return blake2b(ascii(facts).encode(), digest_size=12).digest()


def currency_of(record: Record) -> str:
    chips = "tournament chips" if record.details.get("_tournament") else "chips"
    return record.unit.symbol.strip() or chips


def first_cards(record: Record) -> list[Cards]:
    """Return each player's first three cards, as far as the record knew them at the deal."""
    cards: list[Cards] = [() for _ in record.players]
    for step in record.steps:
        if step.kind == "deal":
            cards[step.seat] += step.cards
    return [tuple(dealt_on(3, own)) for own in cards]


def decisions(replay: Replay) -> Iterator[tuple[Hand, Moved]]:
    """Yield each move, with the hand as it was just before."""
    for before, after in pairwise(replay.hands):
        if before.options and len(after.events) > len(before.events):
            move = after.events[len(before.events)]
            assert isinstance(move, Moved)
            yield before, move


def _chances(replay: Replay) -> Iterator[tuple[Seat, str, bool]]:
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
            yield seat, f"aggression_{STREETS[move.street]}", move.is_raise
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
            yield seat, f"folds_{STREETS[street]}", folded_on.get(seat) == street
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
