"""From what each move gained in the same deals, to its value, its loss and its grade."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from sevenstud.engine.actions import Action
from sevenstud.kernels.tables import Array
from sevenstud.rules import FixedLimit, Rules, big_bet
from sevenstud.study.coach.clauses import Grade, Verdict

# The least loss for each grade, in big bets. Worst first.
LEAST_LOSS: dict[Grade, float] = {"blunder": 0.75, "mistake": 0.2, "inaccuracy": 0.05}
CLEAR = 2.5  # standard errors, which luck alone exceeds about once in a hundred
OFTEN = 0.1  # The pro's chance of a move, from which it is never blamed.
_SAME_SIZE = 0.1  # A raise within this share of one of the pro's counts as that one, for blame.


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating:
    """Amounts are in big bets, or no limit's bring-ins. `error` is the loss's standard error."""

    move: Action
    chance: float  # that the pro makes it
    value: float
    loss: float
    error: float
    grade: Grade
    is_usual: bool  # for the pro
    is_in_doubt: bool  # More deals might show it to be a fault.
    is_close: bool  # No move seems to be worth much more.
    is_outdone: bool  # Another move is clearly worth much more, whatever the pro does.

    @property
    def verdict(self) -> Verdict:
        """The grade as people are shown it."""
        is_in_question = self.is_in_doubt or self.is_outdone
        return "not_blamed" if self.grade == "good" and is_in_question else self.grade


def rate(rules: Rules, mix: Mapping[Action, float], gains: Array) -> list[Rating]:
    """`gains` has a row for each move of the `mix`, and a column for each deal."""
    values, scale = gains / big_bet(rules), _big_bets_worth(rules)
    by_the_pro = np.array(list(mix.values())) @ values
    rows = [row for move, row in zip(mix, values, strict=True) if _is_sensible(move, mix)]
    by_the_best = max(rows, key=lambda row: row.mean())
    ratings = []
    for (move, chance), own in zip(mix.items(), values, strict=True):
        loss, error = _mean_and_error(by_the_pro - own)
        gap, gap_error = _mean_and_error(by_the_best - own)
        is_usual = sum([mix[other] for other in mix if _is_much_the_same(move, other)]) >= OFTEN
        grade, is_clear = _grade(loss / scale), loss > CLEAR * error
        rating = Rating(
            move=move,
            chance=chance,
            value=float(own.mean()),
            loss=loss,
            error=error,
            grade=grade if is_clear and not is_usual else "good",
            is_usual=is_usual,
            is_in_doubt=grade != "good" and not is_clear and not is_usual,
            is_close=gap <= LEAST_LOSS["mistake"] * scale,
            is_outdone=gap > max(LEAST_LOSS["mistake"] * scale, CLEAR * gap_error),
        )
        ratings.append(rating)
    return ratings


def best_of(ratings: Collection[Rating]) -> Rating:
    moves = [each.move for each in ratings]
    sensible = [each for each in ratings if _is_sensible(each.move, moves)]
    return max(sensible, key=lambda each: each.value)


def _is_sensible(move: Action, moves: Collection[Action]) -> bool:
    """A fold can seem to beat a free check, but only as the pro may go on to play badly."""
    return move != Action.fold() or Action.check() not in moves


def _grade(loss: float) -> Grade:
    for grade, least in LEAST_LOSS.items():
        if loss >= least:
            return grade
    return "good"


def _big_bets_worth(rules: Rules) -> float:
    """In no limit, take the big bet to be what would go with such an ante and bring-in."""
    if isinstance(rules, FixedLimit):
        return 1
    return 2 * (rules.ante + rules.bring_in) / rules.bring_in


def _is_much_the_same(move: Action, other: Action) -> bool:
    if move.to and other.to:
        return abs(move.to - other.to) <= _SAME_SIZE * other.to
    return move == other


def _mean_and_error(values: Array) -> tuple[float, float]:
    return float(values.mean()), float(values.std(ddof=1) / len(values) ** 0.5)
