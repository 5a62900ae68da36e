from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from support.histories import RAKED, replays
from support.notation import LIMIT, NO_LIMIT, limit, play
from support.random_play import (
    ANY_STACKS,
    SEEDS,
    any_rules,
    deck_changed_but_for,
    eight_handed,
    random_hand,
)

from sevenstud import Action, Hand, StudError, history, parse_cards
from sevenstud.bots.pro import Pro
from sevenstud.cli.console.coaching import why
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit
from sevenstud.study.coach.advice import Coach, Effort
from sevenstud.study.coach.deals import draw_deals
from sevenstud.study.coach.grades import rate
from sevenstud.study.coach.practice import deal_spot
from sevenstud.study.coach.ranges import RangeTracker
from sevenstud.study.coach.recorded import decisions_of, judge
from sevenstud.study.coach.totals import Graded, Totals

QUICK = Effort(deals=64, at_a_time=64)
NAMES = [f"P{seat}" for seat in range(8)]
FOLD, CHECK, CALL = Action.fold(), Action.check(), Action.call()
FAULTS = ("mistake", "blunder")


def advice_on(hand, move=None):
    return Coach().advise(hand.view(hand.to_act), move)


def words(advice, move):
    return why(advice.reasons[move], advice.background, ["Ada", "Ben", "Noa"])


@pytest.mark.parametrize("rules", [LIMIT, NO_LIMIT, limit(variant="hilo")])
def test_folding_the_best_possible_hand_is_a_blunder(rules):
    story = """
        third    Ada [As 2s] 3s    Ben [?? ??] Kd
                 Ada brings in, Ben calls
        fourth   Ada 4s            Ben Kh
                 Ben checks, Ada checks
        fifth    Ada 5s            Ben 9c
                 Ben checks, Ada checks
        sixth    Ada Qd            Ben 4h
                 Ben checks, Ada checks
        seventh  Ada 8h            Ben ??
                 Ben bets 40
    """
    advice = advice_on(play(rules, story))
    assert (advice.equity, advice.ratings[FOLD].grade) == (1, "blunder")
    assert words(advice, FOLD) == "Nobody can have a better hand than yours."


@pytest.mark.parametrize("variant", ["high", "hilo"])
def test_calling_on_the_end_when_beaten_by_the_board_is_a_blunder(variant):
    story = """
        third    Ada [9c 9d] 2c    Ben [?? ??] Kd
                 Ada brings in, Ben calls
        fourth   Ada 5h            Ben Kh
                 Ben bets 20, Ada calls
        fifth    Ada Qs            Ben 8c
                 Ben bets 40, Ada calls
        sixth    Ada Jd            Ben 4s
                 Ben bets 40, Ada calls
        seventh  Ada 3h            Ben ??
                 Ben bets 40
    """
    advice = advice_on(play(limit(variant=variant), story))
    call = advice.ratings[CALL]
    assert (advice.equity, call.value, call.grade) == (0, -1, "blunder")
    assert words(advice, CALL).startswith("You cannot win a showdown: Ben's up cards beat")
    assert advice.ratings[FOLD].grade == "good"


def test_paying_a_big_bet_with_a_dead_draw_is_a_fault():
    """Ada needs a seven, and all four are out."""
    story = """
        third    Ada [5c 6d] 8h    Ben [?? ??] Ks    Noa [?? ??] 7c    Eli [?? ??] 7d
                 Noa brings in, Eli folds, Ada calls, Ben completes to 20, Noa folds, Ada calls
        fourth   Ada 9s            Ben Kh
                 Ben bets 20, Ada calls
        fifth    Ada 2d            Ben 7h
                 Ben bets 40, Ada calls
        sixth    Ada Qc            Ben 7s
                 Ben bets 40
    """
    advice = advice_on(play(LIMIT, story))
    assert advice.ratings[CALL].grade in FAULTS
    assert (advice.outs.live, set(advice.outs.dead)) == ((), set(parse_cards("7c 7d 7h 7s")))
    said = words(advice, CALL)
    assert said.startswith("A call needs 15%, and you have only about 0%.")
    assert "Ben is sure to have two pair or better, and your 4 good outs are all dead" in said


def test_a_fold_where_a_check_is_free_is_told_so():
    advice = advice_on(play(LIMIT, "Ada brings in, Ben calls, Noa calls"))
    assert advice.ratings[FOLD].grade in FAULTS
    assert words(advice, FOLD).startswith("Checking costs nothing")


def test_a_move_that_is_spared_but_much_worse_than_another_is_not_called_good():
    gains = np.array([[0, 0], [-40, -40]])
    assert [each.verdict for each in rate(LIMIT, {FOLD: 0.5, CALL: 0.5}, gains)] == [
        "good",
        "not_blamed",
    ]
    assert rate(LIMIT, {FOLD: 0, CHECK: 1}, gains)[1].verdict == "good"


def test_a_raise_narrows_a_range_but_empties_no_part_of_it():
    def pairs_of_aces(story):
        start = "third  Ada [9c 9d] 2c  Ben [?? ??] 8s  Noa [?? ??] Kh\nAda brings in, "
        held = RangeTracker(Pro()).ranges(play(LIMIT, start + story).view(0))[1]
        assert held.weights.min() > 0 and len(held.cards) == 47 * 46 // 2
        return held.weights[(held.cards >> 2 == 12).all(axis=1)].sum()

    assert pairs_of_aces("") == pytest.approx(6 / (47 * 46 / 2))
    assert (
        pairs_of_aces("Ben completes to 20, Noa raises to 40, Ada calls, Ben raises to 60") > 0.02
    )


def test_in_no_limit_an_odd_size_is_rated_beside_the_usual_ones():
    hand = play(NO_LIMIT, "Ada brings in")
    usual, odd = Pro().chances(hand.view(1)), Action.raise_to(37)
    assert odd not in usual
    ratings = advice_on(hand, odd).ratings
    assert (set(ratings), ratings[odd].chance, ratings[FOLD].value) == ({*usual, odd}, 0, 0)


def check_words_against_figures(advice, made):
    clause, ratings = advice.reasons[made.move], advice.ratings.values()
    key, shares = clause.key.removeprefix("why.").removesuffix("_field"), clause.shares
    stay = advice.ratings[advice.view.options.stay].value
    raises = [each.value for each in ratings if each.move.to]
    passive = max(each.value for each in ratings if not each.move.to) + 0.005
    if key in ("ahead", "many_folds", "size"):
        assert (made.value if made.grade == "good" else max(raises)) > passive - 0.01
    if key in ("behind", "few_folds", "behind_if_called", "drives_out"):
        assert (made.value if made.move.to else max(raises)) < passive
    if key in ("short_of_price", "bets_to_come"):
        assert stay < 0
    if key in ("over_price", "later_bets_pay"):
        assert stay > 0
    if key in ("over_price", "short_of_price", "later_bets_pay"):
        assert (shares["equity"] > shares["needed"]) == (key == "over_price")
    if key == "best_so_far":
        assert advice.equity > 1 / len(advice.view.live)
    if key in ("usual", "close", "outdone", "costs_little", "beats_pro", "needless_fold"):
        assert made.grade == "good"
    if key in ("habit", "near_habit", "outdone_habit"):
        assert made.grade == "good" and made.chance >= (0.995 if key == "habit" else 0.9)
    if key in ("usual", "close", "outdone"):
        assert made.chance < 0.9
    if key in ("earns_less", "size", "free_check"):
        assert made.grade != "good"
    if key == "beaten_by_board":
        assert advice.equity == 0


@pytest.mark.parametrize("rules", [LIMIT, NO_LIMIT, limit(variant="hilo"), limit(variant="razz")])
def test_in_the_pros_own_spots_no_reason_contradicts_the_figures(rules):
    keys = set()
    for seed in range(20):
        advice = Coach(QUICK).advise(deal_spot(rules, 2 + seed % 2, 3 + seed % 5, Random(seed)))
        for rating in advice.ratings.values():
            check_words_against_figures(advice, rating)
        assert not advice.ratings[advice.suggestion].is_outdone
        assert advice.view.options.to_call or FOLD not in (advice.suggestion, advice.instead)
        keys |= {clause.key for clause in advice.reasons.values()}
    assert len(keys) > 6


def test_many_wild_raises_still_leave_room_for_a_bluff():
    war = "Ben bets {0}, Ada raises to {1}, Ben raises to {2}, Ada calls"
    story = f"""
        third    Ada [Ac Ad] 2c    Ben [?? ??] 8s
                 Ada brings in, Ben completes to 20, Ada raises to 40, Ben raises to 60, Ada calls
        fourth   Ada 4h            Ben 3d
                 {war.format(20, 40, 60)}
        fifth    Ada 6s            Ben Jh
                 {war.format(40, 80, 120)}
        sixth    Ada 9d            Ben Qc
                 Ben bets 40, Ada raises to 80, Ben raises to 120
    """
    (ben,) = Coach(QUICK).advise(play(LIMIT, story, [1000] * 2).view(0)).opponents
    assert ben.spreads["high"].ahead < 0.99


@settings(max_examples=30)
@given(any_rules(), ANY_STACKS, SEEDS)
def test_any_hand_is_judged_from_what_he_knew_and_the_figures_agree(rules, stacks, seed):
    rng = Random(seed)
    deck, hands, moves = random_hand(rules, stacks, rng)
    if not moves or len(hands[-1].events) > 100:
        return
    number = rng.randrange(len(moves))
    seat = hands[number].to_act

    def advice_in(deck):
        """From a record that has all the cards, the later ones too."""
        hand = deck.deal(Hand.start(rules, stacks))
        for move in moves[:number]:
            hand = deck.deal(hand.act(move))
        hand = deck.deal(hand.act(moves[number]))
        while hand.options:
            hand = deck.deal(hand.act(hand.options.stay))
        views = [hand.view(each) for each in range(len(stacks))]
        replay = history.replay(record_hand(views, NAMES[: len(stacks)], Unit(), 1))
        decision = [each for each in decisions_of(replay, seat) if each.number == number]
        return next(judge(decision, Coach(QUICK))).advice

    advice = advice_in(deck)
    assert advice_in(deck_changed_but_for(deck, set(advice.view.seen))) == advice
    ratings = advice.ratings.values()
    assert sum(each.chance * each.loss for each in ratings) == pytest.approx(0, abs=1e-9)
    for each in ratings:
        assert each.grade == "good" or (each.chance < 0.1 and each.loss > 2.5 * each.error)
        assert why(advice.reasons[each.move], advice.background, NAMES).endswith(".")
        check_words_against_figures(advice, each)
    for opponent in advice.opponents:
        for spread in opponent.spreads.values():
            assert sum(spread.kinds.values()) == pytest.approx(1)


def test_following_a_hand_gives_what_coming_to_it_late_does():
    decisions = decisions_of(replays(RAKED)[0], 0)
    *_, followed = judge(decisions, Coach(QUICK))
    assert [followed] == list(judge(decisions[-1:], Coach(QUICK)))


@pytest.mark.parametrize("folds", [{}, {3: 1}, {3: 2, 5: 1}])
def test_no_deal_has_a_card_twice_or_one_that_is_out(folds):
    for hand in eight_handed(folds)[:-1:7]:
        view = hand.view(hand.to_act)
        for plan in draw_deals(view, RangeTracker(Pro()).ranges(view), 16).plans:
            cards = [card for seat in view.live for card in plan[seat].tolist() if 0 <= card < 52]
            assert len(cards) == len(set(cards)) and set(cards).isdisjoint(view.dead)


def test_a_loss_is_blamed_only_if_it_is_large_clear_and_not_the_pros_own():
    def grade(chance, loss, noise):
        gains = np.array([[0] * 100, [-40 * loss + noise, -40 * loss - noise] * 50])
        return rate(LIMIT, {FOLD: 1 - chance, CALL: chance}, gains)[1].grade

    assert [grade(0, loss, 0) for loss in (-1, 0.04, 0.06, 0.21, 0.8)] == [
        *("good", "good", "inaccuracy", "mistake", "blunder")
    ]
    assert (grade(0, 0.8, 120), grade(0, 0.8, 140)) == ("blunder", "good")
    assert (grade(0.09, 1, 0), grade(0.1, 1, 0)) == ("blunder", "good")


@pytest.mark.parametrize(
    ("text", "seat", "code"),
    [
        (RAKED, 2, "unknown_hole_cards"),
        (RAKED, 1, "shown_cards_only"),
        (RAKED.replace("Ann collected", "Bob collected"), 0, "not_verified"),
        (RAKED[: RAKED.index("*** 6th")], 0, "not_verified"),
    ],
)
def test_a_hand_that_cannot_be_judged_says_why(text, seat, code):
    with pytest.raises(StudError) as refusal:
        decisions_of(replays(text)[0], seat)
    assert refusal.value.code == code


def test_the_totals_count_every_loss_and_list_only_the_blamed():
    judged = list(judge(decisions_of(replays(RAKED)[0], 0), Coach(QUICK)))

    def with_loss(each, loss, grade):
        move = each.decision.move
        return Graded(each.decision.number, move.street, move.kind, loss, grade)

    totals = Totals()
    totals.add("one", [with_loss(judged[0], 0.1, "good"), with_loss(judged[1], 0.3, "mistake")])
    totals.add("two", [with_loss(judged[1], -0.1, "good"), with_loss(judged[2], 1, "blunder")])
    totals.add("three", [])
    assert totals.loss.mean == pytest.approx(1.3 / 3)
    assert [fault.place for fault in totals.costliest] == ["two", "one"]
    leaks = [(kind, round(leak.loss, 9), leak.faults) for kind, leak in totals.leaks]
    assert leaks == [((5, "bet"), 1, 1), ((4, "bet"), 0.2, 1)]


@pytest.mark.parametrize("street", [3, 7])
@pytest.mark.parametrize("rules", [limit(variant="razz"), NO_LIMIT])
def test_a_spot_is_a_turn_on_the_street_that_was_asked_for(rules, street):
    view = deal_spot(rules, 5, street, Random(1))
    assert (view.street, len(view.seats), bool(view.options)) == (street, 5, True)
    assert view == deal_spot(rules, 5, street, Random(1)) != deal_spot(rules, 5, street, Random(2))
