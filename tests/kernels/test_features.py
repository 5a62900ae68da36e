from random import Random

import numpy as np
import pytest
from hypothesis import assume
from support.notation import limit, play
from support.random_play import any_hand, fewer_examples

from sevenstud import Hand, batch
from sevenstud.cards import spell
from sevenstud.encoding.states import state_of
from sevenstud.equity import calculate
from sevenstud.kernels.features.layout import ROW
from sevenstud.kernels.features.rows import features
from sevenstud.rules import VARIANT_NAMES


def row_of(hand):
    return features(state_of(hand.view(hand.to_act))).view(ROW)[0, 0]


@fewer_examples
@any_hand
def test_training_sees_just_what_a_view_gives(rules, stacks, seed):
    """The simulator's table has every card, so this also shows that no hidden one is used."""
    assume(sum(stack > rules.ante for stack in stacks) > 1)
    tables, rng = batch.Batch(rules, stacks=stacks, size=1, seed=seed), Random(seed)
    deck = tables.deck(0)
    hand = deck.deal(Hand.start(rules, stacks))
    while hand.options:
        view, row = hand.view(hand.to_act), features(tables._states)
        assert np.array_equal(row, features(state_of(view)))
        assert np.abs(row).max() < 15
        number = rng.choice([*np.flatnonzero(tables.mask[0]), 1, 1, 1, 1, 1, 1])
        tables.step([number])
        hand = deck.deal(hand.act(batch.moves(view)[number]))


@pytest.mark.parametrize("variant", VARIANT_NAMES)
def test_the_share_of_the_pot_is_near_the_true_equity(variant):
    rules, stacks, errors = limit(variant=variant), [500] * 6, []
    tables = batch.Batch(rules, stacks=stacks, size=12, seed=1)
    for table in range(12):
        deck = tables.deck(table)
        hand = deck.deal(Hand.start(rules, stacks))
        while hand.options:
            view = hand.view(hand.to_act)
            folds = len(view.live) > 2 and view.options.may_fold
            if len(view.live) == 2 and view.seat == view.live[0]:
                hands = [spell(view.seats[seat].cards) for seat in view.live]
                odds = calculate(
                    hands, dead=spell(view.dead), variant=variant, trials=20_000, seed=1, threads=1
                )
                errors.append(abs(row_of(hand)["shares"]["rival"][0] - odds.players[0].equity))
            hand = deck.deal(hand.act(batch.moves(view)[not folds]))
    # The worst are on the end, where a board can crowd a player's likely hands into one grade.
    assert len(errors) > 40 and np.mean(errors) < 0.012 and max(errors) < 0.1


def test_dead_cards_count_against_a_draw():
    story = """
        third  Ada [?? ??] 2c   Ben [Jh 4h] 9h   Noa [?? ??] {}   Eli [?? ??] {}
               Ada brings in
    """
    live, dead = (row_of(play(limit(), story.format(*up))) for up in (("Ks", "8s"), ("Kh", "8h")))
    # Two or more of ten hearts in four cards of 46, and then of eight.
    assert live["hand"]["flush_chance"] == pytest.approx(32_880 / 163_185)
    assert dead["hand"]["flush_chance"] == pytest.approx(21_882 / 163_185)


def test_the_rival_is_whoever_raised_last():
    story = """
        third  Ada [?? ??] 2c   Ben [?? ??] 5d   Noa [?? ??] As   Eli [Jh 4h] 9h
               Ada brings in, Ben completes to 20, Noa calls
    """
    row = row_of(play(limit(), story))
    assert row["rivals_board"]["ranks"][0] == pytest.approx(4 / 13)
    assert row["this_street"]["rivals"].tolist() == [0, 0, 1]
    assert (row["seats"]["yet_to_act"][0], row["seats"]["callers"]) == (1, 1)
