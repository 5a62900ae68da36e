"""Why a move is right or wrong, in one sentence.

The grade comes from the values alone. A reason is given only if its own figures point the same
way, and otherwise the coach says no more than the values do.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sevenstud.engine.actions import Action
from sevenstud.engine.events import MoveKind
from sevenstud.rules import Seat
from sevenstud.study.coach.clauses import Clause
from sevenstud.study.coach.grades import CLEAR, Rating, best_of

_MARGIN = 0.02  # Shares that are nearer than this are too close to argue from.
_WELL_AHEAD = 1.1  # times an even share
_MANY_FOLDS = 0.25
_SAME_VALUE = 0.005  # as values are shown to two places
_ALWAYS = 0.995  # The pro's chance of a move, from which it is shown as 100%.
_NEARLY_ALWAYS = 0.9


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    equity: float
    opponents: int
    faces_a_bet: bool
    needed: float | None  # the equity that a call needs
    has_bets_to_come: bool
    is_last_card: bool
    is_unbeaten: bool
    sure_winner: Seat | None
    raise_kind: MoveKind | None
    folds: Mapping[Action, float]  # how often each move wins the pot at once
    when_called: Mapping[Action, float]  # his equity in the other deals

    @property
    def even(self) -> float:
        return 1 / (self.opponents + 1)

    @property
    def is_ahead(self) -> bool:
        return self.equity > max(_WELL_AHEAD * self.even, self.even + _MARGIN)

    @property
    def is_behind(self) -> bool:
        return self.equity < self.even - _MARGIN

    def clause(self, name: str, **shares: float) -> Clause:
        """Against several players, an equity means little without their number."""
        if self.opponents > 1 and name in _BY_FIELD:
            name, shares = f"{name}_field", shares | {"even": self.even}
        counts = {"opponents": self.opponents}
        terms = {"raising": f"why.by_{self.raise_kind or 'raise'}"}
        return Clause(f"why.{name}", {"equity": self.equity} | shares, counts, terms)


_BY_FIELD = ("ahead", "behind", "few_folds")


def reason_for(made: Rating, ratings: Sequence[Rating], facts: Facts) -> Clause:
    if made.move.kind == "fold" and not facts.faces_a_bet:
        return facts.clause("needless_fold" if made.grade == "good" else "free_check")
    if made.grade == "good":
        return _certainty(made.move, made.move, facts) or _in_defence(made, ratings, facts)
    right = pros_best(ratings)
    clause = _certainty(made.move, right.move, facts) or _argument(made, right, ratings, facts)
    return clause or facts.clause("earns_less")


def pros_best(ratings: Iterable[Rating]) -> Rating:
    """A loss means that one of the pro's moves is worth more."""
    return best_of([each for each in ratings if each.chance])


def _in_defence(made: Rating, ratings: Sequence[Rating], facts: Facts) -> Clause:
    if not (made.is_outdone or made.is_in_doubt):
        clause = _argument(made, made, ratings, facts)
        if clause:
            return clause
    best = best_of(ratings)
    if made.is_outdone and not made.is_in_doubt:
        better = facts.raise_kind if best.move.to else best.move.kind
        better_key = "why.by_other_size" if best.move.to and made.move.to else f"why.by_{better}"
        key = "why.outdone" if made.is_usual else "why.outdone_too"
        if made.chance >= _NEARLY_ALWAYS:
            key = "why.outdone_habit"
        return Clause(key, {"equity": facts.equity}, terms={"better": better_key})
    if made.chance >= _NEARLY_ALWAYS:
        return facts.clause("habit" if made.chance >= _ALWAYS else "near_habit")
    if made.is_usual:
        return facts.clause("close" if made.is_close and made is not best else "usual")
    if made.loss < -max(CLEAR * made.error, _SAME_VALUE):
        return facts.clause("beats_pro")
    return facts.clause("not_clearly_worse" if made.is_in_doubt else "costs_little")


def _certainty(made: Action, right: Action, facts: Facts) -> Clause | None:
    if facts.sure_winner is not None and not right.to:
        return Clause("why.beaten_by_board", player=facts.sure_winner)
    is_the_point = right.kind != "fold" and (made.kind == "fold" or (right.to and not made.to))
    if facts.is_unbeaten and is_the_point and (facts.is_last_card or facts.is_ahead):
        return facts.clause("cannot_lose" if facts.is_last_card else "best_so_far")
    return None


def _argument(
    made: Rating, right: Rating, ratings: Sequence[Rating], facts: Facts
) -> Clause | None:
    """Make the case for `right`, which is the move made or a better one, if the values bear it."""
    stay = next(each for each in ratings if each.move.kind not in ("fold", "raise"))
    without_raising = best_of([each for each in ratings if not each.move.to]).value
    if right.move.to:
        if right.value > without_raising - _SAME_VALUE:
            is_wrong_size = made.move.to and made is not right
            return facts.clause("size") if is_wrong_size else _for_raising(right.move, facts)
        is_wrong_fold = made.move.kind == "fold" and made is not right
        return _for_calling(stay.value, facts) if is_wrong_fold else None
    if made.move.to:
        return _against_raising(made.move, facts)
    if right.move.kind == "fold":
        return _for_folding(stay.value, facts)
    if facts.faces_a_bet:
        return _for_calling(stay.value, facts)
    raises = [each for each in ratings if each.move.to]
    if not raises or best_of(raises).value > stay.value + _SAME_VALUE:
        return None
    return facts.clause("behind") if facts.is_behind else _against_raising(raises[0].move, facts)


def _for_raising(move: Action, facts: Facts) -> Clause | None:
    if facts.is_ahead:
        return facts.clause("ahead")
    if facts.folds[move] >= _MANY_FOLDS / 2:
        return facts.clause("many_folds", folds=facts.folds[move])
    return None


def _against_raising(move: Action, facts: Facts) -> Clause | None:
    folds, called = facts.folds[move], facts.when_called[move]
    if facts.is_behind and folds < _MANY_FOLDS:
        return facts.clause("few_folds", folds=folds)
    if called < min(facts.even, facts.equity) - _MARGIN and facts.opponents == 1:
        return facts.clause("behind_if_called", called=called)
    if facts.is_ahead and folds >= _MANY_FOLDS and facts.has_bets_to_come:
        return facts.clause("drives_out", folds=folds)
    return facts.clause("behind") if facts.is_behind else None


def _for_folding(staying: float, facts: Facts) -> Clause | None:
    if staying >= 0 or facts.needed is None:
        return None
    if facts.equity < facts.needed - _MARGIN:
        return facts.clause("short_of_price", needed=facts.needed)
    if facts.has_bets_to_come:
        return facts.clause("bets_to_come", needed=facts.needed)
    return _near_price(facts.needed, facts)


def _for_calling(staying: float, facts: Facts) -> Clause | None:
    if staying <= 0 or facts.needed is None:
        return None
    if facts.equity > facts.needed + _MARGIN:
        return facts.clause("over_price", needed=facts.needed)
    if facts.equity < facts.needed and facts.has_bets_to_come:
        return facts.clause("later_bets_pay", needed=facts.needed)
    return _near_price(facts.needed, facts)


def _near_price(needed: float, facts: Facts) -> Clause | None:
    is_near = abs(facts.equity - needed) <= _MARGIN
    return facts.clause("near_price", needed=needed) if is_near else None
