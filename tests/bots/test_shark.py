from random import Random

import pytest
from sparring import Raiser
from support.notation import LIMIT, NO_LIMIT, limit, play
from support.random_play import eight_handed

from sevenstud import Action, arena, bots, parse_cards
from sevenstud.bots.shark import outlook
from sevenstud.bots.shark.reading import read_opponents
from sevenstud.bots.shark.style import STYLES
from sevenstud.kernels.lookups import key_and_mask
from sevenstud.kernels.rollouts import deal_out


def moves_of(hand, tries=20):
    view = hand.view(hand.to_act)
    return [bots.create("shark").act(view, Random(seed)) for seed in range(tries)]


def weight_of(hand, cards):
    """How much of Ben's range, as Ada reads it, holds these cards."""
    view = hand.view(0)
    reads = read_opponents(view, STYLES[view.rules.limit], Random(1))
    holdings = reads[1].holdings
    mask = key_and_mask(parse_cards(cards))[1]
    return holdings.weights[holdings.masks & mask == mask].sum() / holdings.weights.sum()


def test_a_range_drops_seen_cards_and_narrows_with_the_betting():
    deal = "third  Ada [Qs Qd] 2c   Ben [?? ??] 9h   Noa [?? ??] 9c\n Ada brings in,"
    called = play(LIMIT, deal + "Ben calls")
    raised = play(
        LIMIT, deal + "Ben completes to 20, Noa raises to 40, Ada calls, Ben raises to 60"
    )
    assert weight_of(called, "Qs") == weight_of(called, "9c") == 0
    assert weight_of(raised, "As Ad") > 3 * weight_of(called, "As Ad")
    assert weight_of(raised, "3d 6s") < weight_of(called, "3d 6s")


def test_a_call_of_a_capped_bet_may_hide_a_big_hand():
    # The bring-in is the first bet here, so the one raise is the second.
    story = """
        third  Ada [Qs Qd] 2c   Ben [?? ??] Ah   Noa [?? ??] 9c   Eli [?? ??] 8c
               Ada brings in, Ben calls, Noa raises to 40, Eli folds, Ada calls, Ben calls
        fourth Ada 3d           Ben 7s           Noa 4h
    """
    capped, still_open = (play(limit(bring_in=20, cap=cap), story) for cap in (2, None))
    assert weight_of(capped, "As Ad") > 2 * weight_of(still_open, "As Ad")


@pytest.mark.parametrize(("folds", "is_short"), [({3: 1}, False), ({5: 2}, False), ({6: 2}, True)])
def test_it_counts_folded_hole_cards_when_it_asks_if_the_deck_is_short(
    folds, is_short, monkeypatch
):
    asked = []

    def spy(players, seen, needs_common, trials, seed):
        asked.append(needs_common)
        return deal_out(players, seen, needs_common, trials, seed)

    monkeypatch.setattr(outlook, "deal_out", spy)
    hands = eight_handed(folds)
    moves_of([hand for hand in hands if hand.street == 6][-1], tries=1)
    assert asked == [hands[-1].view(None).common is not None] == [is_short]


def test_it_steals_the_antes_with_a_high_door_card():
    hand = play(LIMIT, "third  Ada [?? ??] 2c   Ben [9d 4s] Ah\n Ada brings in")
    assert Action.raise_to(20) in moves_of(hand)


@pytest.mark.parametrize(("cards", "folds"), [("[7d 3s]", True), ("[Ad 2d]", False)])
def test_it_defends_its_bring_in_only_with_a_hand(cards, folds):
    story = f"""
        third  Ada {cards} 2c   Ben [?? ??] Kh   Noa [?? ??] 7s   Eli [?? ??] 3h
               Ada brings in, Ben completes to 20, Noa folds, Eli folds
    """
    assert {move == Action.fold() for move in moves_of(play(LIMIT, story))} == {folds}


RIVER = """
    third    Ada {} 2c     Ben [?? ??] 4h
             Ada brings in, Ben calls
    fourth   Ada Ks        Ben 8d
             Ada checks, Ben checks
    fifth    Ada Js        Ben 3c
             Ada checks, Ben checks
    sixth    Ada As        Ben 9h
             Ada checks, Ben checks
    seventh  Ada 6d        Ben ??
"""


@pytest.mark.parametrize("rules", [LIMIT, NO_LIMIT])
def test_it_always_bets_a_big_hand_and_bluffs_only_sometimes(rules):
    assert {move.kind for move in moves_of(play(rules, RIVER.format("[Qs Ts]")))} == {"raise"}
    nothing = RIVER.format("[7d 5h]")
    # In no limit it gives the bluff up by seventh street, against a player who never bet or folded.
    stories = [nothing.partition("Ada checks")[0], *[nothing] * (rules is LIMIT)]
    for story in stories:
        assert {move.kind for move in moves_of(play(rules, story), 60)} == {"raise", "check"}


def test_it_does_not_call_off_its_stack_with_a_small_pair():
    hand = play(NO_LIMIT, RIVER.format("[2d 5h]") + "Ada checks, Ben bets 485")
    assert set(moves_of(hand)) == {Action.fold()}


@pytest.mark.slow
@pytest.mark.parametrize("rules", [LIMIT, NO_LIMIT], ids=["fixed", "none"])
@pytest.mark.parametrize(
    ("opponent", "hands"), [("rookie", 1200), ("random", 1200), ("caller", 250), (Raiser, 600)]
)
def test_it_beats_simple_bots(rules, opponent, hands):
    assert arena.run(["shark", opponent], hands=hands, seed=7, rules=rules).standings[0].ci95[0] > 0
