from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from support.advice import QUICK, check_advice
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

from sevenstud import Action, Hand, StudError, history, study
from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit
from sevenstud.rules import Limit
from sevenstud.study.coach.advice import Graded
from sevenstud.study.coach.coach import Coach, Effort
from sevenstud.study.coach.deals import draw_deals
from sevenstud.study.coach.pot_odds import pot_odds
from sevenstud.study.coach.practice import deal_spot
from sevenstud.study.coach.recorded import decisions_of, judge
from sevenstud.study.coach.totals import Totals

# All of the deals for an equity, and a few for a value.
ONE_ROUND = Effort(work=1, work_in_doubt=1, updates=0)
NAMES = [f"P{seat}" for seat in range(8)]
FOLD, CHECK, CALL = Action.fold(), Action.check(), Action.call()
FAULTS = ("mistake", "blunder")


def advice_on(hand, move=None):
    return Coach(ONE_ROUND).advise(hand.view(hand.to_act), move)


@pytest.fixture(
    params=[False, pytest.param(True, marks=pytest.mark.slow)], ids=["estimated", "solved"]
)
def late_advice(request):
    """What is certain holds however the values are worked out."""

    def advise(hand):
        advice = Coach(Effort() if request.param else ONE_ROUND).advise(hand.view(hand.to_act))
        assert advice.solved == request.param
        return advice

    return advise


def words(advice, move):
    return advice.why(move, ["Ada", "Ben", "Noa"])


@pytest.mark.parametrize("rules", [LIMIT, NO_LIMIT, limit(variant="hilo")])
def test_folding_the_best_possible_hand_is_a_blunder(late_advice, rules):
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
    advice = late_advice(play(rules, story))
    assert (advice.equity, advice.ratings[FOLD].grade) == (1, "blunder")
    assert words(advice, FOLD) == "Nobody can have a better hand than yours."


@pytest.mark.parametrize("variant", ["high", "hilo"])
def test_calling_on_the_end_when_beaten_by_the_board_is_a_blunder(late_advice, variant):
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
    advice = late_advice(play(limit(variant=variant), story))
    call = advice.ratings[CALL]
    assert (advice.equity, call.value, call.grade) == (0, -1, "blunder")
    assert words(advice, CALL).startswith("You cannot win a showdown: Ben's up cards beat")
    assert advice.ratings[FOLD].grade == "good"


def test_paying_a_big_bet_with_a_dead_draw_is_a_fault(late_advice):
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
    advice = late_advice(play(LIMIT, story))
    assert advice.ratings[CALL].grade in FAULTS
    assert (advice.outs.live, set(advice.outs.dead)) == ([], {"7c", "7d", "7h", "7s"})
    said = words(advice, CALL)
    assert said.startswith("A call needs 15%, and you have only about 0%.")
    assert "Ben is sure to have two pair or better, and none of your 4 good outs is live" in said


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        (lambda hand: hand, "not_a_view"),
        (lambda hand: hand.view(None), "not_your_turn"),
        (lambda hand: hand.view(0), "not_your_turn"),
    ],
)
def test_advice_is_only_for_the_view_of_the_seat_to_act(asked, code):
    with pytest.raises(StudError) as refusal:
        study.advise(asked(play(LIMIT, "Ada brings in")))
    assert refusal.value.code == code


@pytest.mark.parametrize("street", [4, 7])
@pytest.mark.parametrize("whose", ["own hole card", "opponent's up card"])
def test_advice_needs_his_own_cards_and_the_up_cards(street, whose):
    view = deal_spot(LIMIT, 2, street, Random(1))
    seat, place = (view.seat, 0) if whose == "own hole card" else (1 - view.seat, 3)
    seats, cards = list(view.seats), list(view.seats[seat].cards)
    cards[place] = None
    seats[seat] = replace(seats[seat], cards=tuple(cards))
    with pytest.raises(StudError, match="The coach needs") as refusal:
        study.advise(replace(view, seats=tuple(seats)))
    assert refusal.value.code == "unknown_card"


def test_a_fold_where_a_check_is_free_is_told_so():
    advice = advice_on(play(LIMIT, "Ada brings in, Ben calls, Noa calls"))
    assert advice.ratings[FOLD].grade in FAULTS
    assert words(advice, FOLD).startswith("Checking costs nothing")


HOPELESS = """
    third    Ada [Jh Jc] 3s    Ben [?? ??] Ad
             Ada brings in, Ben raises to 50, Ada calls
    fourth   Ada 7d            Ben 5c
             Ben bets 50, Ada calls
    fifth    Ada 9s            Ben Ah
             Ben bets 80, Ada calls
    sixth    Ada Kc            Ben 8h
             Ben bets 120, Ada calls
    seventh  Ada 4d            Ben ??
             Ben bets {}
"""
LOCKED_LOW = """
    third    Ada [Ah 2h] 4h    Ben [?? ??] Ks
             Ada brings in, Ben calls
    fourth   Ada 8d            Ben Kd
             Ben checks, Ada checks
    fifth    Ada Tc            Ben Kc
             Ben checks, Ada checks
    sixth    Ada 7c            Ben 9s
             Ben checks, Ada checks
    seventh  Ada Qd            Ben ??
             Ben bets 985
"""


@pytest.mark.parametrize(("bet", "grade"), [(1, "inaccuracy"), (10, "mistake")])
def test_a_call_that_cannot_win_is_blamed_however_small_and_whatever_the_pro_does(
    late_advice, bet, grade
):
    """A bet of 1 is all that Ben has left."""
    advice = late_advice(play(NO_LIMIT, HOPELESS.format(bet), [1000, 305 + bet]))
    call = advice.ratings[CALL]
    assert (call.loss, call.grade, advice.best) == (pytest.approx(bet / 10), grade, FOLD)
    assert words(advice, CALL).startswith("You cannot win a showdown")


def test_folding_a_low_that_is_sure_of_half_is_blamed(late_advice):
    advice = late_advice(hand := play(replace(NO_LIMIT, variant="hilo"), LOCKED_LOW, [1000, 1000]))
    fold = advice.ratings[FOLD]
    assert (fold.loss, fold.grade, advice.best) == (pytest.approx(1.5), "mistake", CALL)
    assert words(advice, FOLD).startswith("Nobody can have a better low than yours")
    check_advice(hand.view(0), advice)


def test_folding_a_high_that_is_sure_of_half_is_blamed(late_advice):
    story = """
        third    Ada [Ks Qs] Js    Ben [?? ??] 2d
                 Ben brings in, Ada calls
        fourth   Ada Ts            Ben 3c
                 Ada checks, Ben checks
        fifth    Ada As            Ben 7h
                 Ada checks, Ben checks
        sixth    Ada 9d            Ben 5c
                 Ada checks, Ben checks
        seventh  Ada 9h            Ben ??
                 Ada checks, Ben bets 40
    """
    advice = late_advice(hand := play(limit(variant="hilo"), story))
    assert advice.ratings[FOLD].grade in FAULTS
    assert words(advice, FOLD).startswith("Nobody can have a higher hand than yours")
    check_advice(hand.view(0), advice)


def test_pot_odds_beside_an_equity_against_everyone_take_everyone_to_pay():
    hand = play(LIMIT, "Ada brings in, Ben completes to 20")
    assert pot_odds(hand.view(2)) == (20 / 75, True)
    hand = hand.act(FOLD)
    assert pot_odds(hand.view(0)) == (10 / 55, False)


def test_a_call_that_plays_for_two_pots_has_no_one_price():
    hand = play(LIMIT, "Ada brings in, Ben completes to 20, Noa calls", [500, 500, 15])
    assert pot_odds(hand.view(0)) is None


def test_a_door_card_that_was_folded_and_forgotten_hardly_moves_an_equity():
    def equity(door):
        deal = f"d dh p1 ????2c, d dh p2 ????Qs, d dh p3 Ks7dKh, d dh p4 ????{door}"
        third = "p1 pb, p2 cbr 20, p3 cbr 40, p4 f, p1 f, p2 cc"
        fourth = "d dh p2 Qd, d dh p3 3c, p2 cbr 20, p3 f"
        (replay,) = replays(
            "variant = 'F7S'\nantes = [5, 5, 5, 5]\nbring_in = 10\nsmall_bet = 20\nbig_bet = 40\n"
            "starting_stacks = [1000, 1000, 1000, 1000]\n"
            f"actions = {', '.join([deal, third, fourth]).split(', ')}"
        )
        return Coach(ONE_ROUND).advise(decisions_of(replay, 2)[-1].view).equity

    known = [equity(door) for door in ("4s", "9d", "Ad")]
    assert equity("??") == pytest.approx(np.mean(known), abs=0.015)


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


@settings(max_examples=settings.default.max_examples // 20)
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
        (decision,) = [each for each in decisions_of(replay, seat) if each.number == number]
        return Coach(QUICK).advise(decision.view, decision.made)

    advice, view = advice_in(deck), hands[number].view(seat)
    assert advice_in(deck_changed_but_for(deck, set(view.seen))) == advice
    check_advice(view, advice)
    for opponent in advice.opponents:
        for spread in opponent.spreads.values():
            assert sum(spread.kinds.values()) == pytest.approx(1)


def test_following_a_hand_gives_what_coming_to_it_late_does():
    *_, last = decisions_of(replay := replays(RAKED)[0], 0)
    *_, followed = judge(replay, 0, QUICK).judgements
    assert followed.advice == Coach(QUICK).advise(last.view, last.made)


@pytest.mark.parametrize("folds", [{}, {3: 1}, {3: 2, 5: 1}])
def test_no_deal_has_a_card_twice_or_one_that_is_out(folds):
    for hand in eight_handed(folds)[-2::-14]:
        view = hand.view(hand.to_act)
        for plan in draw_deals(view, RangeTracker(Pro()).ranges(view), 16).plans:
            cards = [card for seat in view.live for card in plan[seat].tolist() if 0 <= card < 52]
            assert len(cards) == len(set(cards)) and set(cards).isdisjoint(view.dead)


@pytest.mark.parametrize(
    ("text", "seat", "code"),
    [
        (RAKED, 2, "unknown_hole_cards"),
        (RAKED, 1, "shown_cards_only"),
        (RAKED.replace("Ann collected", "Bob collected"), 0, "not_verified"),
        (RAKED[: RAKED.index("*** 3rd")], 0, "not_verified"),
    ],
)
def test_a_hand_that_cannot_be_judged_says_why(text, seat, code):
    with pytest.raises(StudError) as refusal:
        decisions_of(replays(text)[0], seat)
    assert refusal.value.code == code


def test_a_hand_that_is_cut_off_is_judged_as_far_as_it_goes_but_is_in_no_total():
    whole, part = [judge(replays(text)[0], 0, QUICK) for text in (RAKED, RAKED.split("*** 6th")[0])]
    assert part.judgements == whole.judgements[:3] and part.graded() is None


def test_the_leaks_add_up_to_the_total_however_many_there_are():
    totals = Totals(Limit.FIXED_LIMIT)
    for street in range(3, 8):
        faults = [
            Graded(0, street, "call", street / 10, "mistake"),
            Graded(1, 7, "bet", 1, "blunder"),
        ]
        totals.add(f"hand {street}", [*faults, Graded(2, street, "check", 0, "good")])
    totals.add("no decisions", [])
    assert totals.per_100 == pytest.approx(750 / 6)
    assert [(leak.leak, leak.per_100, leak.faults) for leak in totals.leaks] == [
        ("7 bet fixed", pytest.approx(500 / 6), 5),
        *[(f"{n} call fixed", pytest.approx(10 * n / 6), 1) for n in (7, 6, 5, 4, 3)],
    ]
    assert [move.kind for _, move in totals.costliest] == ["bet"] * 5


@pytest.mark.parametrize("worst", [0, 3])
def test_the_interval_of_a_loss_is_never_below_nothing_nor_sure_of_a_perfect_player(worst):
    totals = Totals(Limit.FIXED_LIMIT)
    for loss in [worst, *[0] * 29]:
        totals.add("a hand", [Graded(0, 7, "call", loss, "blunder" if loss else "good")])
    low, high = totals.ci95
    assert low == 0 and high > totals.per_100 + 9


@pytest.mark.parametrize("street", [3, 7])
@pytest.mark.parametrize("rules", [limit(variant="razz"), NO_LIMIT])
def test_a_spot_is_a_turn_on_the_street_that_was_asked_for(rules, street):
    view = deal_spot(rules, 5, street, Random(1))
    assert (view.street, len(view.seats), bool(view.options)) == (street, 5, True)
    assert view == deal_spot(rules, 5, street, Random(1)) != deal_spot(rules, 5, street, Random(2))


def test_asking_why_of_a_move_that_was_not_rated_names_those_that_were():
    view = play(LIMIT, "third  Ada [9c 9d] 2c  Ben [?? ??] 8s").view(0)
    advice = Coach(Effort(deals=64, at_a_time=64)).advise(view)
    with pytest.raises(StudError, match="rated are bring"):
        advice.why(Action.raise_to(999))
