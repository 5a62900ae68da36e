"""What `sevenstud solve` is asked, as people type it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sevenstud.cli.console.prompts import typed_move
from sevenstud.engine.actions import Action
from sevenstud.engine.hand import Hand
from sevenstud.engine.streets import STREETS
from sevenstud.errors import StudError, quote
from sevenstud.history import Record
from sevenstud.rules import Seat
from sevenstud.solver import ALL_IN

_STREETS = {"6": 6, "6th": 6, "sixth": 6, "7": 7, "7th": 7, "seventh": 7, "river": 7}
_MOST_POTS = 10
_WORDS = {"allin": ALL_IN, "all": ALL_IN, "pot": 1.0, "half": 0.5}
_SHARE = re.compile(r"(\d{1,9}/[1-9]\d{0,8}|\d{0,9}\.?\d{1,9})(%?)", re.ASCII)


@dataclass(frozen=True, slots=True)
class SolveFlags:
    street: int | None
    hand: str | None
    ranges: dict[str, str]  # by a player's name as it was typed
    then: list[str] | None
    sizes: list[float] | None
    bets: int | None
    target: float
    threads: int | None

    @staticmethod
    def read(
        street: str | None,
        hand: str | None,
        ranges: Sequence[str],
        then: str | None,
        sizes: str | None,
        bets: int | None,
        target: str,
        threads: int | None,
    ) -> "SolveFlags":
        return SolveFlags(
            None if street is None else _street(street),
            hand and hand.strip().lstrip("#"),
            _named_ranges(ranges),
            None if then is None else re.split(r";|,(?!\d)", then),
            None if sizes is None else _sizes(sizes),
            bets,
            _target(target),
            threads,
        )

    def ranges_by_seat(self, record: Record, start: Hand) -> dict[Seat, str]:
        seats = {record.players[seat].casefold(): seat for seat in start.live}
        seats |= {record.players[seat]: seat for seat in start.live}
        found = {}
        for name, text in self.ranges.items():
            if (seat := seats.get(name, seats.get(name.casefold()))) is None:
                names = " and ".join([quote(record.players[seat]) for seat in start.live])
                message = f"{quote(name)} is not in the pot. The two players are {names}."
                raise StudError("no_such_name", message)
            found[seat] = text
        return found

    def moves_from(self, start: Hand, record: Record) -> list[Action]:
        """Return the moves of `--then`."""
        moves, hand = [], start
        for typed in filter(None, map(str.strip, self.then or ())):
            if not hand.options:
                message = f"The betting is over before {quote(typed)}."
                raise StudError("nobody_to_act", message)
            try:
                moves.append(typed_move(typed, hand.view(hand.to_act), record.unit))
            except StudError as error:
                name, street = record.players[start.to_act or 0], STREETS[start.street]
                where = f"The moves start from {name}'s turn on {street} street; see --street."
                raise StudError(error.code, f"{error} {where}") from None
            hand = hand.act(moves[-1])
            hand = hand.deal([None] * hand.cards_due) if hand.cards_due else hand
        return moves


def _street(typed: str) -> int:
    if street := _STREETS.get(typed.lower().removesuffix("street").strip()):
        return street
    message = f"--street takes 6 or 7, not {quote(typed)}. Earlier streets are too large to solve."
    raise StudError("too_early", message)


def _named_ranges(typed: Sequence[str]) -> dict[str, str]:
    parts = [each.rpartition("=") for each in typed]
    ranges = {name.strip(): text for name, _, text in parts}
    if "" in ranges or len({name.casefold() for name in ranges}) < len(parts):
        message = "--range takes a player's name and his range, as in 'Ann=AA,KK', once for each."
        raise StudError("bad_range", message)
    return ranges


def _share(typed: str) -> float:
    """Read 0.5, 1/2 or 50%, and return 0 for anything else."""
    number = _SHARE.fullmatch(typed)
    return float(Fraction(number[1]) / (100 if number[2] else 1)) if number else 0


def _sizes(typed: str) -> list[float]:
    words = re.findall(r"[^\s,;]+", re.sub(r"all[- ]in", "allin", typed.lower()).replace(" %", "%"))
    sizes = [_WORDS.get(word) or _share(word) for word in words]
    is_unclear = any(_share(word) > _MOST_POTS and "%" not in word for word in words)  # 50%, or 50?
    if not sizes or 0 in sizes or is_unclear:
        message = f"--sizes takes shares of the pot, as in '0.5, 75%, all-in', not {quote(typed)}."
        raise StudError("bad_size", message)
    return sizes


def _target(typed: str) -> float:
    """A bare 0.3 may mean 0.3% or 30%, so it is refused."""
    share = _share(typed.replace(" ", "").replace(",", "."))
    if not share or (share > 0.02 and "%" not in typed):
        message = f"--target takes a share of the pot, as in 0.3% or 0.003, not {quote(typed)}."
        raise StudError("bad_target", message)
    return share
