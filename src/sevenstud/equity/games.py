"""All that differs between the odds of stud high, hi-lo and razz."""

from dataclasses import dataclass

from sevenstud.engine.variants import VARIANTS, Variant
from sevenstud.equity.counting import Method
from sevenstud.errors import StudError, quote
from sevenstud.kernels import exact, exact_hilo, exact_razz
from sevenstud.kernels.lows import LOW_KINDS
from sevenstud.kernels.tally import KINDS, LOWS
from sevenstud.ranking import Category
from sevenstud.rules import VARIANT_NAMES, VariantName


@dataclass(frozen=True, slots=True)
class GameOdds:
    variant: Variant
    method: Method
    categories: dict[str, int]  # the kinds of hand that are reported, and their columns in a tally


_HIGHS = {kind.name.lower(): KINDS + kind for kind in Category}
_LOWS = {name: LOWS + kind for kind, name in enumerate(LOW_KINDS)}

_GAMES: dict[VariantName, GameOdds] = {
    "high": GameOdds(
        VARIANTS["high"], Method(exact.count_deals, exact.work, always_heads_up=True), _HIGHS
    ),
    "hilo": GameOdds(VARIANTS["hilo"], Method(exact_hilo.count_deals, exact_hilo.work), _HIGHS),
    "razz": GameOdds(
        VARIANTS["razz"], Method(exact_razz.count_deals, exact_razz.work, ignores_suits=True), _LOWS
    ),
}


def game_named(name: VariantName) -> GameOdds:
    if name not in VARIANT_NAMES:
        message = f"{quote(str(name))} is not a game. Choose high, hilo or razz."
        raise StudError("bad_rules", message)
    return _GAMES[name]
