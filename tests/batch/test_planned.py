"""Playing on from the middle of a hand is held to `Hand`, as the batch is."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from support.notation import NO_LIMIT, play
from support.random_play import (
    ANY_STACKS,
    SEEDS,
    all_cards,
    any_rules,
    eight_handed,
    fewer_examples,
    random_hand,
)

from sevenstud import Moved, parse_cards
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.encoding.states import playable_state_of, total_after
from sevenstud.kernels.move_numbers import FOLD, STAY
from sevenstud.kernels.simulator.planned import play_on, run_out
from sevenstud.kernels.simulator.state import UNKNOWN
from sevenstud.study.coach.deals import draw_deals


def tables_with(hand, seat, final_cards):
    """Return the hand as a table with all its cards, and a plan of those that really came."""
    tables = playable_state_of(hand.view(seat))
    for other, cards in enumerate(all_cards(hand)):
        tables["cards"][0, other, : len(cards)] = cards
    plans = tables["cards"].copy()
    for other in hand.live:
        plans[0, other, : len(final_cards[other])] = final_cards[other]
    return tables, plans


def check_playing_on(hands, start):
    seat, last = hands[start].to_act, hands[-1]
    tables, plans = tables_with(hands[start], seat, all_cards(last))
    if (common := last.view(None).common) is not None and hands[start].street < 7:
        plans[0, last.live[0], 6] = common
    done = np.zeros(1, bool)
    for hand, after in zip(hands[start:], hands[start + 1 :], strict=False):
        assert (tables["to_act"][0], tables["to_call"][0]) == (hand.to_act, hand.options.to_call)
        move = next(e for e in after.events[len(hand.events) :] if isinstance(e, Moved)).action
        action = np.array([FOLD if move.kind == "fold" else STAY])
        total = np.array([total_after(hand.view(hand.to_act), move)])
        play_on(tables, plans, action, total, seat, done, np.zeros(1))
        assert done[0] == (after is last or seat not in after.live)
        if done[0]:
            break
    assert tables["stacks"][0, seat] + tables["won"][0, seat] == last.stacks[seat]


@fewer_examples
@given(any_rules(), ANY_STACKS, SEEDS)
def test_the_same_moves_and_cards_give_the_same_turns_and_chips(rules, stacks, seed):
    rng = Random(seed)
    _, hands, moves = random_hand(rules, stacks, rng)
    if moves:
        check_playing_on(hands, rng.randrange(len(moves)))


@pytest.mark.parametrize("folds", [{}, {3: 1}, {4: 1}, {6: 1}, {6: 4}])
def test_it_holds_where_the_deck_runs_short(folds):
    hands = eight_handed(folds)
    for start in range(len(hands) - 1):
        check_playing_on(hands, start)


def test_a_run_out_shares_the_pot_as_the_engine_does():
    for seed in range(5):
        hands = eight_handed({3: 4}, seed)
        start, last = next(hand for hand in hands if hand.street == 4), hands[-1]
        tables, plans = tables_with(start, start.to_act, all_cards(last))
        assert UNKNOWN not in plans[0, list(start.live)]
        (pot,) = last.result.pots
        for seat in start.live:
            shares = np.zeros(1)
            run_out(tables, plans, seat, shares)
            assert (
                shares[0]
                == sum(each.amount for each in pot.awards if each.seat == seat) / pot.amount
            )


@pytest.mark.parametrize("variant", ["high", "hilo", "razz"])
def test_the_luck_of_the_cards_averages_nothing_and_explains_an_all_in(variant):
    story = """
        third    Ada [4c 5c] 3c    Ben [?? ??] 7d
                 {}
    """.format("Ben bets 500" if variant == "razz" else "Ada brings in, Ben raises to 500")
    hand = play(replace(NO_LIMIT, variant=variant), story, [505, 505])
    view, count = hand.view(0), 4000
    deals = draw_deals(
        view, {1: WeightedHoldings(np.array([parse_cards("7h 2s")]), np.ones(1))}, count
    )
    states, done, luck = deals.states, np.zeros(count, bool), np.zeros(count)
    play_on(states, deals.plans, np.full(count, STAY), np.full(count, 500), 0, done, luck)
    assert done.all() and abs(luck.mean()) < 3 * luck.std() / count**0.5
    assert (states["won"][:, 0] - luck).std() < states["won"][:, 0].std() / 4
