"""Each live player's equity at a moment of a hand."""

from sevenstud.cards import Cards, spell
from sevenstud.equity import calculate
from sevenstud.rules import Seat, VariantName

TRIALS = 40_000  # which gives a standard error of a quarter of a point or less


def chances(
    cards: tuple[Cards, ...],
    live: tuple[Seat, ...],
    common: str = "",
    *,
    variant: VariantName = "high",
    may_count: bool = True,
) -> dict[Seat, float]:
    """`cards` are by seat, those of the folded players too."""
    dead = [card for seat, own in enumerate(cards) if seat not in live for card in own]
    can_count = may_count and len(live) == 2 and all(None not in cards[seat] for seat in live)
    odds = calculate(
        [spell(cards[seat]) for seat in live],
        variant=variant,
        dead=spell(dead),
        common=common,
        trials=None if can_count else TRIALS,
        seed=0,
        threads=1,
    )
    return {seat: player.equity for seat, player in zip(live, odds.players, strict=True)}
