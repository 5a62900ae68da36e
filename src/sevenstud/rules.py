"""The stakes and house rules that a hand is played under."""

from dataclasses import dataclass
from operator import index
from typing import Any, Literal, get_args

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


def _settle(rules: object, **fields: object) -> None:
    if fields["board_tie"] not in ("position", "suit"):
        raise StudError("bad_rules", "board_tie must be 'position' or 'suit'.")
    if fields["variant"] not in VARIANT_NAMES:
        raise StudError("bad_rules", "variant must be 'high', 'hilo' or 'razz'.")
    if not isinstance(fields["muck"], bool):
        raise StudError("bad_rules", "muck must be true or false.")
    for name, value in fields.items():
        object.__setattr__(rules, name, value)


@dataclass(frozen=True, slots=True, kw_only=True, init=False)
class FixedLimit:
    """Bets of one small bet on third and fourth street, and one big bet after.

    The ante defaults to a quarter of the small bet, and the bring-in to half of it.
    """

    small_bet: Chips
    big_bet: Chips
    ante: Chips
    bring_in: Chips
    cap: int | None
    open_pair: bool
    board_tie: BoardTie
    variant: VariantName
    muck: bool

    def __init__(
        self,
        *,
        small_bet: Chips,
        big_bet: Chips,
        ante: Chips | None = None,
        bring_in: Chips | None = None,
        cap: int | None = 4,
        open_pair: bool = False,
        board_tie: BoardTie = "position",
        variant: VariantName = "high",
        muck: bool = False,
    ) -> None:
        small_bet = whole(small_bet, "The small bet", 1)
        big_bet = whole(big_bet, "The big bet", 1)
        bring_in = half_up(small_bet, 2) if bring_in is None else whole(bring_in, "The bring-in", 1)
        if big_bet < small_bet:
            message = "The big bet cannot be less than the small bet."
            raise BadValue("bad_rules", message, "big_below_small")
        if bring_in > small_bet:
            message = "The bring-in cannot be more than the small bet."
            raise BadValue("bad_rules", message, "above_small_bet")
        if not isinstance(open_pair, bool):
            raise StudError("bad_rules", "open_pair must be true or false.")
        _settle(
            self,
            small_bet=small_bet,
            big_bet=big_bet,
            ante=half_up(small_bet, 4) if ante is None else whole(ante, "The ante", 0),
            bring_in=bring_in,
            cap=None if cap is None else whole(cap, "The cap", 1),
            open_pair=open_pair,
            board_tie=board_tie,
            variant=variant,
            muck=muck,
        )


@dataclass(frozen=True, slots=True, kw_only=True, init=False)
class NoLimit:
    """Bets of any size from the bring-in up. The bring-in defaults to twice the ante."""

    ante: Chips
    bring_in: Chips
    board_tie: BoardTie
    variant: VariantName
    muck: bool

    def __init__(
        self,
        *,
        ante: Chips,
        bring_in: Chips | None = None,
        board_tie: BoardTie = "position",
        variant: VariantName = "high",
        muck: bool = False,
    ) -> None:
        ante = whole(ante, "The ante", 0)
        bring_in = max(1, 2 * ante) if bring_in is None else whole(bring_in, "The bring-in", 1)
        _settle(self, ante=ante, bring_in=bring_in, board_tie=board_tie, variant=variant, muck=muck)


Rules = FixedLimit | NoLimit


def big_bet(rules: Rules) -> Chips:
    """The unit of win rates. No limit has no big bet, so there it is the bring-in."""
    return rules.big_bet if isinstance(rules, FixedLimit) else rules.bring_in
