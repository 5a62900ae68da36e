"""Why a move is right or wrong, in one sentence.

The grade comes from the values alone. A reason is given only if its own figures point the same
way, and otherwise the coach says no more than the values do.
"""

from typing import Any

from sevenstud.engine.actions import Action
from sevenstud.study.coach.advice import Rating
from sevenstud.study.coach.clauses import Clause
from sevenstud.study.coach.facts import MARGIN, DecisionFacts
from sevenstud.study.coach.grades import MIXED, Ratings

_MANY_FOLDS = 0.25
_NEARLY_ALL = 0.95
# Against several players, an equity means little without their number.
_BY_FIELD = ("ahead", "behind", "few_folds", "earns_less", "earns_most", "as_good")


def reason_for(move: Action, ratings: Ratings, facts: DecisionFacts) -> Clause:
    made = ratings.by_move[move]
    if move == Action.fold() and Action.check() in ratings.by_move:
        return _say("free_check" if made.loss else "needless_fold", facts)
    right = ratings.by_move[ratings.best] if made.loss else made
    return (
        _certainty(made, right, facts)
        or (_from_the_solver(made, right, ratings, facts) if facts.is_solved else None)
        or _argument(made, right, list(ratings.by_move.values()), facts)
        or _by_the_values(made, ratings, facts)
    )


def remark_on(ratings: Ratings) -> Clause | None:
    """Say so where the values go against the pro's play, since both are shown."""
    usual = max(ratings.by_move.values(), key=lambda each: each.chance)
    if not usual.loss:
        return None
    is_untried = ratings.best.to and not ratings.by_move[ratings.best].chance
    return Clause("why.exploits_the_pro" if is_untried else "why.pro_errs")


def _certainty(made: Rating, right: Rating, facts: DecisionFacts) -> Clause | None:
    # A bluff can still win, so this is no reason to bluff, nor to fold where a bluff is better.
    is_beside_the_point = right.move.to and made.move.kind != "call"
    if facts.sure_winner is not None and not is_beside_the_point:
        if made.loss or made.move.kind != "call":
            return Clause("why.beaten_by_board", player=facts.sure_winner)
        return None
    is_wrong_fold = made.move.kind == "fold" and made is not right
    is_too_meek = right.move.to and not made.move.to
    if facts.is_unbeaten and (is_wrong_fold or is_too_meek):
        if facts.is_last_card:
            return _say("cannot_lose", facts)
        return _say("best_so_far", facts) if facts.is_ahead else None
    return Clause(f"why.sure_{facts.sure_half}") if facts.sure_half and is_wrong_fold else None


def _from_the_solver(
    made: Rating, right: Rating, ratings: Ratings, facts: DecisionFacts
) -> Clause | None:
    """Name the part that his hand plays in his range, and say so if the solver mixes its moves."""
    name, shares = _part_played(made, right, facts)
    mixed = [each for each in ratings.by_move.values() if each.chance >= MIXED and not each.loss]
    if made not in mixed or len(mixed) < 2:
        return _say(name, facts, **shares) if name else None
    other = max([each for each in mixed if each is not made], key=lambda each: each.chance)
    shares["chance"] = made.chance
    name = f"{name}_mixed" if name else "mixed"
    return _say(name, facts, other=_name(other.move, made.move, facts), **shares)


def _part_played(
    made: Rating, right: Rating, facts: DecisionFacts
) -> tuple[str | None, dict[str, Any]]:
    if facts.beats_only_bluffs and facts.price and not (made.move.to or right.move.to):
        return "bluff_catcher", {"needed": facts.price.needed}
    if right.move.to and (made is right or not made.move.to):
        folds, called = facts.folds[right.move], facts.when_called[right.move]
        if called > facts.even + MARGIN and folds < _NEARLY_ALL:
            return "value_bet", {"called": called}
        if facts.is_behind and called < facts.even - MARGIN and folds >= MARGIN:
            return "bluff", {"folds": folds}
    return None, {}


def _argument(
    made: Rating, right: Rating, ratings: list[Rating], facts: DecisionFacts
) -> Clause | None:
    """Make the case for `right`, which is the move made or a better one, if the values bear it."""
    stay = next(each for each in ratings if each.move.kind not in ("fold", "raise"))
    raises = [each for each in ratings if each.move.to]
    good = {each.move.kind for each in ratings if not each.loss}
    if right.move.to and good == {"raise"}:
        is_wrong_size = made.move.to and made is not right
        return _say("size", facts) if is_wrong_size else _for_raising(right.move, facts)
    if made.move.to:
        return None if "raise" in good else _against_raising(made.move, facts)
    if stay.move.kind == "call" and right.move.kind == "fold":
        return _for_folding(facts) if stay.loss and stay.value < 0 else None
    if stay.move.kind == "call":
        is_beside_the_point = made is stay and made.loss
        pays = "fold" not in good and stay.value > 0
        return _for_calling(facts) if pays and not is_beside_the_point else None
    if not raises or "raise" in good:
        return None
    return _say("behind", facts) if facts.is_behind else _against_raising(raises[0].move, facts)


def _for_raising(move: Action, facts: DecisionFacts) -> Clause | None:
    if facts.is_ahead:
        return _say("ahead", facts)
    if facts.folds[move] >= _MANY_FOLDS / 2:
        return _say("many_folds", facts, folds=facts.folds[move])
    return None


def _against_raising(move: Action, facts: DecisionFacts) -> Clause | None:
    folds, called = facts.folds[move], facts.when_called[move]
    if facts.is_behind and folds < _MANY_FOLDS:
        return _say("few_folds", facts, folds=folds)
    if called < min(facts.even, facts.equity) - MARGIN and facts.opponents == 1:
        return _say("behind_if_called", facts, called=called)
    if facts.is_ahead and folds >= _MANY_FOLDS and facts.has_bets_to_come:
        return _say("drives_out", facts, folds=folds)
    return _say("behind", facts) if facts.is_behind else None


def _for_folding(facts: DecisionFacts) -> Clause | None:
    if not (price := facts.price):
        return None
    if facts.equity < price.needed - MARGIN / 2:
        name = "short_of_price_field" if price.others_must_pay else "short_of_price"
        return _say(name, facts, needed=price.needed)
    if facts.equity >= price.needed and facts.has_bets_to_come and not price.others_must_pay:
        return _say("bets_to_come", facts, needed=price.needed)
    return None


def _for_calling(facts: DecisionFacts) -> Clause | None:
    if not (price := facts.price):
        return None
    if facts.equity > price.needed + MARGIN / 2:
        name = "over_price_field" if price.others_must_pay else "over_price"
        return _say(name, facts, needed=price.needed)
    is_short = facts.equity < price.needed - MARGIN / 2
    if is_short and facts.has_bets_to_come and not price.others_must_pay:
        return _say("later_bets_pay", facts, needed=price.needed)
    return None


def _by_the_values(made: Rating, ratings: Ratings, facts: DecisionFacts) -> Clause:
    if made.loss:
        return _say("earns_less", facts, other=_name(ratings.best, made.move, facts))
    others = [each for each in ratings.by_move.values() if not each.loss and each is not made]
    if not others:
        return _say("earns_most", facts)
    if Action.check() in ratings.by_move:  # Then a fold is no choice to speak of.
        others = [each for each in others if each.move != Action.fold()] or others
    other = max(others, key=lambda each: (each.move == ratings.best, each.value))
    return _say("as_good", facts, other=_name(other.move, made.move, facts))


def _name(move: Action, beside: Action, facts: DecisionFacts) -> str:
    if move.to:
        return "other_size" if beside.to else facts.raise_kind or "raise"
    return move.kind


def _say(name: str, facts: DecisionFacts, *, other: str | None = None, **shares: float) -> Clause:
    terms = {"raising": f"why.by_{facts.raise_kind or 'raise'}"}
    if other:
        terms["other"] = f"why.by_{other}"
    if facts.opponents > 1 and name in _BY_FIELD:
        name, shares = f"{name}_field", shares | {"even": facts.even}
    shares = {"equity": facts.equity} | shares
    return Clause(f"why.{name}", shares, {"opponents": facts.opponents}, terms)
