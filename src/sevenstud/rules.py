"""The stakes and house rules that a hand is played under."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import Enum
from operator import index
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from sevenstud.errors import BadValue, StudError, quote

Chips = int
Seat = int
BoardTie = Literal["position", "suit"]
VariantName = Literal["high", "hilo", "razz"]
VARIANT_NAMES: tuple[VariantName, ...] = get_args(VariantName)

MIN_PLAYERS = 2
MAX_PLAYERS = 8
# Far above any table, and low enough that eight such stacks add up exactly in JavaScript.
MAX_CHIPS = 10**15
_FROM_THE_OTHERS: Any = None  # the default of an amount that the other amounts decide


def whole(value: Any, what: str, least: int) -> int:
    """Return `value` as an int, refusing fractions, booleans and anything out of range."""
    if type(value) is int and least <= value <= MAX_CHIPS:
        return value
    try:
        number = None if isinstance(value, bool) else int(index(value))
    except TypeError:
        number = None
    if number is None:
        message = f"{what} must be a whole number, not {quote(value)}."
        raise BadValue("bad_amount", message, "not_an_amount")
    if number < least:
        raise BadValue("bad_amount", f"{what} must be at least {least}.", "too_small")
    if number > MAX_CHIPS:
        raise BadValue("bad_amount", f"{what} must be at most {MAX_CHIPS:,}.", "too_large")
    return number


def half_up(amount: int, divisor: int) -> int:
    """Divide, rounding half up, to at least one (R1)."""
    return max(1, (2 * amount + divisor) // (2 * divisor))


class Limit(Enum):
    """Fixed limit or no limit, and what follows from that outside the engine."""

    FIXED_LIMIT = "fixed limit", "big bets", 25
    NO_LIMIT = "no limit", "bring-ins", 100

    def __init__(self, words: str, bet_units: str, usual_stack: int) -> None:
        self.words = words
        self.bet_units = bet_units  # what win rates are counted in
        self.usual_stack = usual_stack  # in those units

    @staticmethod
    def of(*, no_limit: bool) -> "Limit":
        return Limit.NO_LIMIT if no_limit else Limit.FIXED_LIMIT

    @property
    def no_limit(self) -> bool:
        """As the API, the flags and our files spell it."""
        return self is Limit.NO_LIMIT


@dataclass(frozen=True, slots=True, kw_only=True)
class _EitherLimit:
    """A field that is added here or to `FixedLimit` is a house rule: see `HOUSE_RULES`."""

    ante: Chips
    bring_in: Chips = _FROM_THE_OTHERS
    board_tie: BoardTie = "position"
    variant: VariantName = "high"
    muck: bool = False

    def _settle(self, **amounts: int | None) -> None:
        for name, choices in _CHOICES.items():
            if hasattr(self, name) and not _is_one_of(getattr(self, name), choices):
                *others, last = [repr(choice).lower() for choice in choices]
                raise StudError("bad_rules", f"{name} must be {', '.join(others)} or {last}.")
        for name, amount in amounts.items():
            object.__setattr__(self, name, amount)


@dataclass(frozen=True, slots=True, kw_only=True)
class FixedLimit(_EitherLimit):
    """Bets of one small bet on third and fourth street, and one big bet after.

    The ante defaults to a quarter of the small bet, and the bring-in to half of it.
    """

    limit: ClassVar[Limit] = Limit.FIXED_LIMIT
    ante: Chips = _FROM_THE_OTHERS
    small_bet: Chips
    big_bet: Chips
    cap: int | None = 4
    open_pair: bool = False

    def __post_init__(self) -> None:
        small_bet = whole(self.small_bet, "The small bet", 1)
        big_bet = whole(self.big_bet, "The big bet", 1)
        bring_in = _amount(self.bring_in, "The bring-in", 1, usually=half_up(small_bet, 2))
        if big_bet < small_bet:
            message = "The big bet cannot be less than the small bet."
            raise BadValue("bad_rules", message, "big_below_small")
        if bring_in > small_bet:
            message = "The bring-in cannot be more than the small bet."
            raise BadValue("bad_rules", message, "above_small_bet")
        self._settle(
            small_bet=small_bet,
            big_bet=big_bet,
            ante=_amount(self.ante, "The ante", 0, usually=half_up(small_bet, 4)),
            bring_in=bring_in,
            cap=None if self.cap is None else whole(self.cap, "The cap", 1),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class NoLimit(_EitherLimit):
    """Bets of any size from the bring-in up. The bring-in defaults to twice the ante."""

    limit: ClassVar[Limit] = Limit.NO_LIMIT

    def __post_init__(self) -> None:
        ante = whole(self.ante, "The ante", 0)
        bring_in = _amount(self.bring_in, "The bring-in", 1, usually=max(1, 2 * ante))
        self._settle(ante=ante, bring_in=bring_in)


Rules = FixedLimit | NoLimit


def _amount(value: Chips | None, what: str, least: int, *, usually: Chips) -> Chips:
    return usually if value is None else whole(value, what, least)


def _is_one_of(value: object, choices: tuple[object, ...]) -> bool:
    return isinstance(value, type(choices[0])) and value in choices


def bet_unit(rules: Rules) -> Chips:
    """Return one of the limit's `bet_units` in chips."""
    return rules.big_bet if isinstance(rules, FixedLimit) else rules.bring_in


class HouseRule(NamedTuple):
    """One that has no `choices` is a number from 1 up, or None for no such number."""

    name: str
    usual: object
    choices: tuple[object, ...]
    is_fixed_limit_only: bool

    def allows(self, value: object) -> bool:
        if self.choices:
            return _is_one_of(value, self.choices)
        return value is None or (type(value) is int and 1 <= value <= MAX_CHIPS)


_CLASSES: dict[Limit, type[Rules]] = {kind.limit: kind for kind in (FixedLimit, NoLimit)}
FIELDS = tuple(field.name for field in fields(FixedLimit))
FIXED_LIMIT_ONLY = FIELDS[len(fields(NoLimit)) :]
_CHOICES = {
    field.name: (False, True) if field.type is bool else get_args(field.type)
    for field in fields(FixedLimit)
    if isinstance(field.default, bool | str)
}
# Stored games, histories, the host's form and the tests' random rules all follow this list.
HOUSE_RULES = tuple(
    HouseRule(each.name, each.default, _CHOICES.get(each.name, ()), each.name in FIXED_LIMIT_ONLY)
    for each in fields(FixedLimit)
    if each.name not in ("ante", "bring_in", "small_bet", "big_bet", "variant")
)


def rules_to_dict(rules: Rules) -> dict[str, Any]:
    """Return each of the `FIELDS`, with None for those that this limit lacks."""
    return {name: getattr(rules, name, None) for name in FIELDS}


def rules_from_dict(limit: Limit, values: Mapping[str, Any]) -> Rules:
    """What is left out takes its default, and what this limit lacks is ignored."""
    lacks = FIXED_LIMIT_ONLY if limit.no_limit else ()
    return _CLASSES[limit](**{name: value for name, value in values.items() if name not in lacks})
