from collections import Counter
from itertools import combinations
from random import Random

import pytest
from support.notation import limit, play

from sevenstud import Action, NoLimit, arena, bots
from sevenstud.bots.rookie.low_draws import draw_to, has_lock, low_ranks
from sevenstud.bots.rookie.situation import situation_of
from sevenstud.cards import DECK, parse_cards
from sevenstud.lows import EIGHT, SEVEN, low_rank
from sevenstud.rules import Limit
from sevenstud.stakes import parse_stakes

RAZZ, HILO = limit(variant="razz"), limit(variant="hilo")
FOLD, CALL = Action.fold(), Action.call()


def move_in(rules, story):
    hand = play(rules, story)
    return bots.create("rookie").act(hand.view(hand.to_act), Random(0))


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        ("[As 2d] 4c", Action.raise_to(40)),
        ("[8s 3d] 4c", CALL),
        ("[As Ad] 4c", FOLD),
        ("[Js 2d] 4c", FOLD),
    ],
)
def test_razz_starting_hands(cards, move):
    story = f"""
        third  Ada [?? ??] Kc   Ben [?? ??] 6c   Noa {cards}   Eli [?? ??] 9s
               Ada brings in, Ben completes to 20
    """
    assert move_in(RAZZ, story) == move


@pytest.mark.parametrize(
    ("doors", "move"), [("As 2s 3s", CALL), ("Ah Ad Ac", CALL), ("4s 5s 6s", Action.raise_to(40))]
)
def test_razz_slows_down_when_the_cards_it_needs_are_dead(doors, move):
    story = """
        third  Ada [?? ??] Kc   Ben [?? ??] {}   Noa [6d 5d] 4c   Eli [?? ??] {}   Gal [?? ??] {}
               Ada brings in, Ben completes to 20
    """
    assert move_in(RAZZ, story.format(*doors.split())) == move


@pytest.mark.parametrize(("behind", "move"), [("Qs Js", Action.raise_to(20)), ("5s 2s", FOLD)])
def test_razz_steals_with_the_only_low_door_card(behind, move):
    story = """
        third  Ada [?? ??] Kc   Ben [Kd Th] 4c   Noa [?? ??] {}   Eli [?? ??] {}
               Ada brings in
    """
    assert move_in(RAZZ, story.format(*behind.split())) == move


FIFTH_STREET = """
    third   Ada [?? ??] 5c   Ben [As 3h] 7h
            Ben brings in, Ada calls
    fourth  Ada 4s           Ben {}
            Ada checks, Ben checks
    fifth   Ada {}           Ben {}
"""


def test_razz_gives_up_after_two_bad_cards_against_a_good_board():
    assert move_in(RAZZ, FIFTH_STREET.format("Kd", "2c", "Qd") + "Ada bets 40") == FOLD


def test_razz_raises_a_made_seven_against_a_board_that_is_still_drawing():
    story = FIFTH_STREET.format("2d", "Tc", "6d") + "Ben checks, Ada bets 40"
    assert move_in(RAZZ, story) == Action.raise_to(80)


@pytest.mark.parametrize(("his", "is_lock"), [("9c Tc Jc", True), ("2c Tc Jc", False)])
def test_a_razz_lock_is_read_from_the_board_and_never_stops_raising(his, is_lock):
    story = """
        third    Ada [?? ??] 5c   Ben [As 3h] 8h
                 Ben brings in, Ada calls
        fourth   Ada {}           Ben Kd
                 Ada checks, Ben checks
        fifth    Ada {}           Ben 4d
                 Ada checks, Ben checks
        sixth    Ada {}           Ben 7d
                 Ada checks, Ben checks
        seventh  Ada ??           Ben Ks
                 Ada bets 40, Ben raises to 80, Ada raises to 120
    """.format(*his.split())
    assert has_lock(situation_of(play(RAZZ, story).view(1))) == is_lock
    assert move_in(RAZZ, story) == (Action.raise_to(160) if is_lock else CALL)


@pytest.mark.parametrize(("cards", "top"), [("As 2d 7c Kh Qh", SEVEN), ("8s 2d 3c 4h 4d", EIGHT)])
def test_counting_outs_agrees_with_dealing_every_card(cards, top):
    mine = parse_cards(cards)
    unseen = [card for card in DECK if card not in mine + parse_cards("5c 5d 5h 6s Jc")]
    live = Counter(map(low_rank, unseen))
    finals = [low_ranks(mine + last) for last in combinations(unseen, 2)]
    made = sum(len(ranks) >= 5 and ranks[4] <= top for ranks in finals) / len(finals)
    counted = draw_to(low_ranks(mine), [[live[rank] for rank in range(13)]] * 2)
    assert counted[top] == pytest.approx(made, abs=0.01)


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        ("[Ah 3h] 4h", Action.raise_to(40)),
        ("[As Ad] 5c", Action.raise_to(40)),
        ("[7s 2d] 4c", CALL),
        ("[Ts Td] Jc", FOLD),
        ("[Ks Qd] Jc", FOLD),
    ],
)
def test_hilo_starts_with_hands_that_can_scoop(cards, move):
    story = f"""
        third  Ada [?? ??] 2c   Ben [?? ??] Ac   Noa {cards}   Eli [?? ??] 9s
               Ada brings in, Ben completes to 20
    """
    assert move_in(HILO, story) == move


# Ada's board cannot make a low, and beats any high that Ben has.
AGAINST_TRIPS = """
    third    Ada [?? ??] Kc   Ben [As 3h] 8h
             Ben brings in, Ada calls
    fourth   Ada Kd           Ben 7d
             Ada checks, Ben checks
    fifth    Ada Kh           Ben Qd
             Ada checks, Ben checks
    sixth    Ada 9c           Ben {}
             {}
"""


@pytest.mark.parametrize(("bet", "move"), [(10, CALL), (30, FOLD)])
def test_hilo_pays_for_a_draw_to_half_only_what_half_is_worth(bet, move):
    # It hits four times in ten, which would pay for a bet of the pot if it won it all.
    story = AGAINST_TRIPS.format("Jc", f"Ada bets {bet}")
    rules = NoLimit(ante=10, bring_in=10, variant="hilo")
    assert move_in(rules, story) == move


def test_hilo_never_folds_a_locked_low_and_does_not_raise_for_half_on_the_end():
    story = AGAINST_TRIPS.format("2c", "Ada checks, Ben checks\nseventh Ada ?? Ben Js\n")
    rules = NoLimit(ante=5, variant="hilo")
    assert move_in(rules, story + "Ada bets 400") == CALL


def test_hilo_raises_a_locked_low_when_a_third_player_pays():
    story = """
        third    Ada [?? ??] Kc   Ben [?? ??] Qc   Noa [As 3h] 8h
                 Noa brings in, Ada calls, Ben calls
        fourth   Ada Kd           Ben Qd           Noa 7d
                 Ada checks, Ben checks, Noa checks
        fifth    Ada Kh           Ben Jd           Noa 2c
                 Ada bets 40, Ben calls
    """
    assert move_in(HILO, story) == Action.raise_to(80)


def test_hilo_bets_the_best_low_draw():
    story = """
        third   Ada [?? ??] Qc   Ben [As 7h] 2h
                Ben brings in, Ada calls
        fourth  Ada 9d           Ben 4d
                Ada checks
    """
    assert move_in(HILO, story) == Action.raise_to(20)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["razz", "hilo"])
@pytest.mark.parametrize("no_limit", [False, True])
@pytest.mark.parametrize(("opponent", "hands"), [("random", 1400), ("caller", 400)])
def test_it_beats_bots_that_do_not_look_at_their_cards(variant, hands, no_limit, opponent):
    rules = parse_stakes(limit=Limit.of(no_limit=no_limit), variant=variant).rules
    match = arena.run(["rookie", opponent], hands=hands, seed=7, rules=rules)
    assert match.standings[0].ci95[0] > 0
