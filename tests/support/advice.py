"""Holding the coach to its own figures: each grade, and each sentence as it is shown."""

from dataclasses import replace
from typing import get_args

import pytest

from sevenstud.study.coach.advice import Grade
from sevenstud.study.coach.coach import Effort

GRADES = get_args(Grade)
QUICK = Effort(deals=96, at_a_time=48, work=200, work_in_doubt=2000, updates=12_000_000)


@pytest.fixture
def quick_coach(monkeypatch):
    """Have every coach in this process play out only a few deals."""
    monkeypatch.setattr("sevenstud.study.coach.coach.USUAL_EFFORT", QUICK)


@pytest.fixture
def solving_coach(monkeypatch):
    """The same, but with all the time that it needs to solve."""
    monkeypatch.setattr(
        "sevenstud.study.coach.coach.USUAL_EFFORT", replace(QUICK, updates=90_000_000)
    )
    monkeypatch.setattr("sevenstud.study.board.analysis._idle", [])


def shown(share):
    return int(100 * share + 0.5)


class Said:
    """A reason, and the figures that are shown beside it."""

    def __init__(self, view, advice, made):
        self.advice, self.made, self.clause = advice, made, advice.reasons[made.move]
        self.view, ratings = view, advice.ratings.values()
        self.stay = advice.ratings[self.view.options.stay]
        self.raises = [each for each in ratings if each.move.to]
        self.good = [each for each in ratings if each.grade == "good"]
        self.is_good = made.grade == "good"
        self.only_raises_are_good = all(each.move.to for each in self.good)
        right = made if self.is_good else advice.ratings[advice.best]
        self.some_raise_is_right = right.move.to and (self.is_good or not made.move.to)
        self.no_raise_is_good = self.raises and not any(each.move.to for each in self.good)
        self.equity, self.even = shown(advice.equity), shown(1 / len(self.view.live))
        self.needed = shown(self.clause.shares.get("needed", 0))
        self.calling_loses = self.stay.value < 0 and self.stay.grade != "good"
        self.calling_pays = self.stay.value > 0 and all(e.move.kind != "fold" for e in self.good)
        top = max(seat.paid for seat in self.view.seats)
        others = [self.view.seats[seat] for seat in self.view.live if seat != self.view.seat]
        top = min(top, self.view.seats[self.view.seat].paid + self.view.options.to_call)
        self.all_have_paid = all(seat.paid >= top for seat in others)

    def others_named(self):
        """The moves that "a call" or "another size" could mean."""
        name = self.clause.terms["other"].removeprefix("why.by_")
        kind = "raise" if name in ("other_size", self.view.raise_kind) else name
        ratings = self.advice.ratings.values()
        return [each for each in ratings if each.move.kind == kind and each is not self.made]

    def share(self, name):
        return shown(self.clause.shares[name])


CLAIMS = {
    "value_bet": lambda s: s.share("called") > 50 and s.some_raise_is_right,
    "bluff": lambda s: s.equity < 50 and s.share("folds") > 0 and s.some_raise_is_right,
    "bluff_catcher": lambda s: (
        s.view.street == 7
        and s.equity > 0
        and not s.made.move.to
        and (s.advice.equity - s.advice.pot_odds) * s.stay.value > -1e-4
    ),
    "mixed": lambda s: (
        s.is_good
        and s.clause.shares["chance"] == s.made.chance >= 0.1
        and any(each in s.good and each.chance >= 0.1 for each in s.others_named())
    ),
    "ahead": lambda s: s.equity > s.even and s.only_raises_are_good,
    "many_folds": lambda s: s.share("folds") >= 12 and s.only_raises_are_good,
    "size": lambda s: s.made.move.to and not s.is_good and s.only_raises_are_good,
    "behind": lambda s: s.equity < s.even and s.no_raise_is_good,
    "few_folds": lambda s: s.equity < s.even and s.share("folds") <= 25 and s.no_raise_is_good,
    "behind_if_called": lambda s: s.share("called") < min(s.equity, 50) and s.no_raise_is_good,
    "drives_out": lambda s: s.equity > s.even and s.share("folds") >= 25 and s.no_raise_is_good,
    "short_of_price": lambda s: s.equity < s.needed and s.calling_loses,
    "bets_to_come": lambda s: s.equity >= s.needed and s.calling_loses and s.view.street < 7,
    "over_price": lambda s: s.equity > s.needed and s.calling_pays,
    "later_bets_pay": lambda s: s.equity < s.needed and s.calling_pays and s.view.street < 7,
    "earns_less": lambda s: (
        not s.is_good and any(each.value > s.made.value for each in s.others_named())
    ),
    "earns_most": lambda s: s.good == [s.made],
    "as_good": lambda s: s.is_good and any(each in s.good for each in s.others_named()),
    "free_check": lambda s: s.made.move.kind == "fold" and s.stay.value >= 0 and not s.is_good,
    "needless_fold": lambda s: s.is_good and not s.view.options.to_call,
    "beaten_by_board": lambda s: s.advice.equity == 0 and s.view.street == 7,
    "cannot_lose": lambda s: s.equity >= s.even and s.view.street == 7,
    "best_so_far": lambda s: (
        s.equity > s.even
        and not any(way.ahead for each in s.advice.opponents for way in each.spreads.values())
    ),
    "sure_high": lambda s: not any(each.spreads["high"].ahead for each in s.advice.opponents),
    "sure_low": lambda s: not any(each.spreads["low"].ahead for each in s.advice.opponents),
}


def check_advice(view, advice):
    """Return the claims that it made."""
    check_grades(view, advice)
    for clause in advice.background:
        check_background(advice, clause)
    return {check_reason(Said(view, advice, made)) for made in advice.ratings.values()}


def check_grades(view, advice):
    ratings = sorted(advice.ratings.values(), key=lambda each: -each.value)
    for each in ratings:
        gap = ratings[0].value - each.value
        assert each.loss == (pytest.approx(gap) if gap >= advice.tolerance else 0)
        assert (each.grade == "good") == (each.loss == 0)
        assert each.move.kind != "fold" or each.value == 0
    grades = [GRADES.index(each.grade) for each in ratings]
    assert grades == sorted(grades)
    assert advice.ratings[advice.best].loss == 0
    assert advice.ratings[advice.best].value >= 0 or not view.options.may_fold
    usual = max(advice.ratings.values(), key=lambda each: each.chance)
    assert advice.solved or bool(advice.remark) == (usual.grade != "good")
    assert sum(each.chance for each in ratings) == pytest.approx(1)
    if advice.remark and advice.remark.key == "why.exploits_the_pro":
        assert advice.best.to and advice.ratings[advice.best].chance == 0
    assert advice.best.kind != "fold" or view.options.to_call


def check_reason(said):
    clause, advice = said.clause, said.advice
    words = advice.why(said.made.move)
    name, is_of_field = clause.key[len("why.") :].removesuffix("_field"), "_field" in clause.key
    if name.endswith("_mixed"):
        assert CLAIMS["mixed"](said), (words, advice.ratings)
        name = name.removesuffix("_mixed")
    assert CLAIMS[name](said), (words, advice.ratings)
    assert advice.solved or name not in ("value_bet", "bluff", "bluff_catcher", "mixed")
    assert clause.shares.get("equity", advice.equity) == advice.equity
    assert not is_of_field or len(said.view.live) > 2
    if "needed" in clause.shares:
        assert clause.shares["needed"] == advice.pot_odds
        assert is_of_field != said.all_have_paid, words
    return name


def check_background(advice, clause):
    name, counts = clause.key.removeprefix("why."), clause.counts
    if "kind" in clause.terms:
        (reading,) = [each for each in advice.opponents if each.seat == clause.player]
        kind = clause.terms["kind"].removeprefix("at_least.")
        (kinds,) = [way.kinds for way in reading.spreads.values() if kind in way.kinds]
        share = sum(list(kinds.values())[: list(kinds).index(kind) + 1])
        assert clause.shares["share"] == pytest.approx(share)
        assert share >= {"always": 1 - 1e-9, "nearly_always": 0.95, "usually": 0.6}.get(name, 0)
    elif name.startswith("better_"):
        (reading,) = [each for each in advice.opponents if each.seat == clause.player]
        assert clause.shares["share"] == reading.spreads[name.removeprefix("better_")].ahead
    elif "out" in name:
        live, dead = len(advice.outs.live), len(advice.outs.dead)
        assert counts in ({}, {"live": live, "all": live + dead})
        assert (not live) == (name in ("no_outs", "only_out_dead", "outs_all_dead"))
