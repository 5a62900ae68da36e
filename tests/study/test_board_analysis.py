from dataclasses import replace

import numpy as np
import pytest
from support.advice import check_advice, solving_coach  # noqa: F401
from support.board import BLUFF_CATCHER, RIVER, followed

from sevenstud import Action, StudError, bots, parse_cards
from sevenstud.study import advise
from sevenstud.study.board import analysis
from sevenstud.study.board.answers import RangeEdit, WhatIf

pytestmark = pytest.mark.usefixtures("solving_coach")
FOLD, CALL, CHECK = Action.fold(), Action.call(), Action.check()


def analysed(cards, moves, at=None, *, bluffs=None, never_folds=False, ranges=(), **settings):
    found = followed(cards, moves, **settings)
    what_if = WhatIf(bluffs=bluffs, never_folds=never_folds, ranges=list(ranges))
    answer = analysis.analyse(found, len(found.moves) if at is None else at, 0, what_if)
    street = answer.pictures[-1].street
    return replace(answer, pictures=[each for each in answer.pictures if each.street == street])


def share_of(picture, stage=-1, **fields):
    fitting = [h for h in picture.holdings if all(v in getattr(h, k) for k, v in fields.items())]
    return sum([each.shares[stage] for each in fitting])


@pytest.mark.parametrize("at", [1, 5, 7, 11])
def test_the_advice_is_the_coachs_own_and_solved_only_on_the_late_streets(at):
    found = followed(*RIVER)
    answer = analysed(*RIVER, at)
    assert answer.advice.ratings == advise(found.hands[at].view(0)).ratings
    assert (answer.exploitability is not None) == answer.advice.solved == (at >= 7)


@pytest.mark.parametrize("variant", ["high", "hilo", "razz"])
@pytest.mark.parametrize("street", [3, 4, 5, 6, 7])
def test_each_picture_has_every_holding_once_and_adds_up(variant, street):
    moves = "1b-2c" + "-2k-1k" * 4 if variant == "razz" else "2b-1c" + "-1k-2k" * 4
    answer = analysed(RIVER[0], moves, 2 * street - 5, variant=variant)
    unseen = 52 - 2 * (min(street, 6) - 2)
    for picture, left in zip(answer.pictures, (unseen, unseen - 2 - (street == 7)), strict=True):
        ways = left * (left - 1) // 2 if street < 7 else left * (left - 1) * (left - 2) // 6
        assert sum([each.ways for each in picture.holdings]) == ways
        assert sum(picture.live.values()) == left
        totals = np.sum([each.shares for each in picture.holdings], axis=0)
        assert totals == pytest.approx([1] * (len(picture.moves) + 1), abs=1e-3)
    (acting,) = [each for each in answer.pictures if each.holdings[0].mix]
    mixes = np.array([each.mix for each in acting.holdings])
    assert mixes.sum(axis=1) == pytest.approx(1, abs=0.01)
    shares = [each.shares[-1] for each in acting.holdings]
    assert shares @ mixes == pytest.approx(list(answer.frequencies.values()), abs=0.01)


def test_the_grid_is_the_pros_play_with_flush_draws_apart():
    found = followed("xxxxKs-xxxx2c-xxxx9d", "2b-3r")
    (picture, *_) = analysis.analyse(found, 2, 0, WhatIf()).pictures
    by_cards = {"".join(each.cards): each for each in picture.holdings}
    suited, plain = by_cards["7s4s"], by_cards["7x4x"]
    assert (suited.cell, suited.ways, suited.kind) == ("74s", 1, "start.three_flush")
    assert (plain.cell, plain.ways, plain.kind) == ("74", 15, "start.other")
    assert (by_cards["9x9x"].ways, picture.live["9"], picture.live["A"]) == (3, 3, 4)
    chances = bots.create("pro").chances_by_holding(found.hands[2].view(0), [parse_cards("4s7s")])
    assert suited.mix == pytest.approx([each[0] for each in chances.values()], abs=1e-3)


def test_a_raise_narrows_his_range_toward_strong_hands():
    _, his = analysed("3s4d9c-xxxxKh-xxxx2c", "3b-1c-2r-3f").pictures
    assert his.moves == [2]
    assert share_of(his, 1, kind="big_pair") > 1.5 * share_of(his, 0, kind="big_pair")


def test_each_move_is_shown_with_the_hands_that_he_could_have_had_then():
    answer = analysis.analyse(followed(*RIVER), 11, 0, WhatIf())
    his = [each for each in answer.pictures if each.player == 1]
    stages = [(each.street, each.moves) for each in his]
    assert stages == [(3, [0, 2]), (4, [4]), (5, [6]), (6, [8]), (7, [10])]
    assert his[0].kinds[0] == "start.trips" and "class.full_house" not in his[2].kinds
    assert share_of(his[2], 0) == pytest.approx(share_of(his[2], 1), abs=1e-3)


def test_what_the_opponent_showed_later_changes_nothing():
    cards, moves = RIVER
    shown = cards.replace("xxxx5h8hQhTc", "Ah3h5h8hQhTc7s")
    for at in (4, 5, 10, 11):
        assert analysed(shown, moves, at) == analysed(cards, moves, at)


def test_if_he_never_bluffs_a_bluff_catcher_folds_and_if_he_bluffs_more_it_calls():
    plain, never, twice = [analysed(*BLUFF_CATCHER, bluffs=how) for how in (None, "never", "twice")]
    values = [each.advice.ratings[CALL].value for each in (never, plain, twice)]
    assert values == sorted(values) and values[0] == pytest.approx(-1, abs=0.02)
    assert never.advice.best == FOLD != twice.advice.best and values[-1] > 0.2
    assert never.advice.equity < 0.005


def test_his_bluffs_go_or_double_and_his_value_bets_stay():
    def bets(answer, kind):
        his = answer.pictures[1].holdings
        return sum([each.shares[-1] * each.mix[-1] for each in his if kind in each.kind])

    # He goes by what he can see. Your cards block some bluffs, and your range a few per cent.
    cards, hows = "xxxx9c9d2sJcxx-xxxx5h8hAhTc", (None, "never", "twice")
    plain, never, twice = [analysed(cards, BLUFF_CATCHER[1], 9, bluffs=how) for how in hows]
    assert bets(never, "high_card") == 0 < bets(plain, "high_card")
    assert bets(never, "flush") == pytest.approx(bets(plain, "flush"), abs=1e-3)
    (fewer, usual, more) = [list(a.frequencies.values())[-1] for a in (never, plain, twice)]
    assert more - usual == pytest.approx(usual - fewer, rel=0.05) and usual - fewer > 0.01


def test_if_he_never_folds_a_pair_a_bluff_is_worth_less_and_a_value_bet_more():
    cards, moves = BLUFF_CATCHER
    moves = moves.removesuffix("-1k-2r") + "-1r"
    for each in analysed(cards, moves, never_folds=True).pictures[1].holdings:
        assert each.mix[0] == 0 or "high_card" in each.kind
    plain, sticky = [
        analysed(cards.replace("3s4d", "9s9h"), moves, 8, never_folds=it) for it in (0, 1)
    ]
    bet = Action.raise_to(40)
    assert sticky.advice.ratings[bet].value > plain.advice.ratings[bet].value


def test_habits_hold_through_both_late_streets_and_in_no_limit():
    cards, sixth = BLUFF_CATCHER[0], "2b-1c" + "-1k-2k" * 2 + "-1k-2r"
    answer = analysed(cards, sixth, bluffs="never", never_folds=True)
    assert answer.advice.equity < analysed(cards, sixth).advice.equity
    deep = "2b-1c" + "-1k-2k" * 3 + "-1k-2r37"
    answer = analysed(cards, deep, bluffs="never", no_limit=True, stack="200")
    assert answer.advice.best == FOLD and answer.advice.solved


@pytest.mark.parametrize("at", [5, 11])
def test_an_edited_range_is_what_the_advice_and_the_picture_go_by(at):
    answer = analysed(*RIVER, at, ranges=[RangeEdit(player=1, text="AhKh")])
    assert share_of(answer.pictures[1], cards="Ah") == pytest.approx(1)
    assert len(answer.pictures[1].holdings[0].shares) == len(answer.pictures[1].moves) + 2
    assert answer.advice.equity < (0.3 if at == 5 else 1e-6)

    without = analysed(*RIVER, at, ranges=[RangeEdit(player=1, factors={"class.flush": 0})])
    flushes = [each for each in without.pictures[1].holdings if each.kind == "class.flush"]
    assert flushes and not any(each.shares[-1] for each in flushes)
    assert without.advice.equity > analysed(*RIVER, at).advice.equity


@pytest.mark.parametrize(
    ("texts", "code"),
    [(["KsKd"], "empty_range"), (["A!"], "bad_range"), (["AsAh", "AsAd"], "impossible_ranges")],
)
def test_a_range_that_cannot_be_is_refused(texts, code):
    edits = [RangeEdit(player=seat, text=text) for seat, text in enumerate(texts, 1)]
    with pytest.raises(StudError) as refusal:
        analysed("KsKd9c-xxxx2c-xxxx8d", "2b-3c", ranges=edits)
    assert refusal.value.code == code


def test_a_groups_example_is_not_flattered_by_its_suits():
    (yours, _) = analysed(*RIVER, 3).pictures
    (plain,) = [each for each in yours.holdings if each.cards == ["Qx", "4x"]]
    assert {card.suit for card in parse_cards(plain.example + "9c9d")} == {0, 1, 2, 3}


def test_a_holding_that_he_is_supposed_never_to_have_keeps_its_play():
    his = analysed(*RIVER, 10, ranges=[RangeEdit(player=1, factors={"class.flush": 0})]).pictures[1]
    flushes = [each for each in his.holdings if each.kind == "class.flush"]
    assert all(sum(each.mix) > 0.99 and max(each.values) > 3 for each in flushes)


def test_where_he_can_only_be_bluffing_he_cannot_be_supposed_never_to():
    hand = "3s4dAcAdAsAhKd-xxxx5h8dQs2c", BLUFF_CATCHER[1]
    with pytest.raises(StudError, match="would not have played"):
        analysed(*hand, bluffs="never")


def test_habits_are_for_the_tellers_one_opponent():
    hand = "2s3dKc-xxxx9c9d2dJc-xxxx5h8hAhTc", "3b-1f-2c" + "-2k-3k" * 3 + "-2k-3r"
    assert analysed(*hand, bluffs="never") == analysed(*hand)
    assert not analysed(*hand).takes_habits and analysed(*RIVER).takes_habits


def test_another_holding_gets_the_advice_that_it_would_have_had():
    cards, moves = RIVER
    other = analysis.advise_on_holding(followed(cards, moves), 5, parse_cards("7s7d"), WhatIf())
    assert other == advise(followed(cards.replace("KsKd", "7s7d"), moves).hands[5].view(0))


@pytest.mark.parametrize("variant", ["high", "hilo", "razz"])
def test_the_coach_advises_with_door_cards_forgotten(variant):
    found = followed("xxxxxx-AsAd3c-xxxxxx-xxxx8d-xxxxxx", "1b", variant=variant)
    view = found.hands[-1].view(1)
    check_advice(view, advice := advise(view))
    assert [each.seat for each in advice.opponents] == [3]
    assert 0.15 < advice.equity < 0.5
