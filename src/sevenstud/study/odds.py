"""The Odds page's question, answered within a time."""

from collections.abc import Sequence
from time import thread_time

from sevenstud.equity import Equity, calculate
from sevenstud.equity.sampling import StopSampling
from sevenstud.rules import VARIANT_NAMES, VariantName
from sevenstud.study.pausing import pause

# Each is small, and takes another way through the calculator.
_WARM_UP_QUESTIONS = (
    ["AsAhKd7c7d2c", "QcJcTc9c2h3h"],
    ["AsAhKd7c7d2c", "QcJcTc9c2h3h", "8s8h4d5d6d9s"],
    ["20%Ks", "(AA,QQ@50)Ts", "*"],
)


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
