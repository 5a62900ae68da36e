"""Equities: each live player's at a moment of a hand, and those that the Odds page asks for."""

from collections.abc import Sequence
from time import thread_time

from sevenstud.cards import Cards, spell
from sevenstud.equity import Equity, calculate
from sevenstud.equity.sampling import StopSampling
from sevenstud.plumbing.pausing import pause
from sevenstud.rules import VARIANT_NAMES, Seat, VariantName

TRIALS = 40_000  # which gives a standard error of a quarter of a point or less
# Each is small, and takes another way through the calculator.
_WARM_UP_QUESTIONS = (
    ["AsAhKd7c7d2c", "QcJcTc9c2h3h"],
    ["AsAhKd7c7d2c", "QcJcTc9c2h3h", "8s8h4d5d6d9s"],
    ["20%Ks", "(AA,QQ@50)Ts", "*"],
)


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


def odds_within(
    seconds: float, hands: Sequence[str], *, variant: VariantName, dead: str = "", common: str = ""
) -> tuple[Equity, bool]:
    """Return the odds, and whether they are only the estimate so far, as the time ran out."""
    spent, then, is_cut_short = 0.0, thread_time(), False

    def keep_time(done: int, planned: int) -> None:
        nonlocal spent, then, is_cut_short
        pause()
        # A long gap is the compiler's, which is no fault of this question.
        spent, then = spent + min(thread_time() - then, 0.5), thread_time()
        is_cut_short = spent > seconds and 0 < done < planned
        if is_cut_short:
            raise StopSampling

    found = calculate(
        hands, variant=variant, dead=dead, common=common, seed=0, threads=1, progress=keep_time
    )
    return found, is_cut_short


def warm_up() -> None:
    """Load and compile the calculator, so that the first question need not wait for that."""
    for variant in VARIANT_NAMES:
        for hands in _WARM_UP_QUESTIONS:
            odds_within(1, hands, variant=variant)
