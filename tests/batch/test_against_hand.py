"""The batch is a second copy of the rules, so it is played move by move against `Hand`."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import assume
from support.random_play import any_hand, fewer_examples, random_move

from sevenstud import FixedLimit, Hand, NoLimit, Returned, batch
from sevenstud.encoding.states import state_of
from sevenstud.engine.pots import halves_of, odd_chip_winners
from sevenstud.kernels.simulator import steps
from sevenstud.rules import VARIANT_NAMES

TABLES = 4


def random_rules(rng, variant, no_limit):
    shared = {"variant": variant, "board_tie": rng.choice(["position", "suit"])}
    if no_limit:
        return NoLimit(ante=rng.randint(0, 5), bring_in=rng.randint(1, 9), **shared)
    small = rng.randint(1, 12)
    return FixedLimit(
        small_bet=small,
        big_bet=rng.choice([small, 2 * small, small + rng.randint(1, 20)]),
        ante=rng.randint(0, 5),
        bring_in=rng.randint(1, small),
        cap=rng.choice([1, 2, 4, None]),
        open_pair=rng.random() < 0.5,
        **shared,
    )


def random_stacks(rng, rules):
    deepest = rng.choice([15, 60, 400, 10**15])
    stacks = [rng.randint(1, deepest) for _ in range(rng.choice([2, 2, 3, 4, 5, 6, 7, 8, 8]))]
    for seat in rng.sample(range(len(stacks)), 2):
        stacks[seat] = max(stacks[seat], rules.ante + 1)
    return stacks


def what_happened(hand):
    view, pots = hand.view(None), hand.result.pots
    facts = {
        "side pot": len(pots) > 1,
        "common card": view.common is not None,
        "uncalled bet": any(isinstance(event, Returned) for event in hand.events),
        "odd chip": any(
            odd_chip_winners(awards) for pot in pots for awards in halves_of(pot).values()
        ),
        "hand": True,
    }
    return [fact for fact, is_so in facts.items() if is_so]


def play_both(rules, stacks, rng, turns, weights=None):
    """Return what came up in the hands."""
    tables = batch.Batch(rules, stacks=stacks, size=TABLES, seed=rng.getrandbits(32))
    start, seen = Hand.start(rules, stacks), Counter()
    decks = [tables.deck(i) for i in range(TABLES)]
    hands = [deck.deal(start) for deck in decks]
    weights = weights or [rng.choice([0.02, 1]), rng.choice([1, 30]), 3, 2, 0.5, 0.3, 0.3]
    for _ in range(turns):
        rows, actions = tables.observe(), []
        for i, hand in enumerate(hands):
            view = hand.view(hand.to_act)
            moves = batch.moves(view)
            assert tables.to_act[i] == hand.to_act
            assert tables.mask[i].tolist() == [move is not None for move in moves]
            # A view holds no hidden card, so neither does an equal row.
            assert np.array_equal(rows[i], batch.observe(view))
            legal = np.flatnonzero(tables.mask[i])
            actions += rng.choices(legal, [weights[number] for number in legal])
            hands[i] = decks[i].deal(hand.act(moves[actions[-1]]))
        nets = tables.step(actions)
        for i, hand in enumerate(hands):
            assert tables.done[i] == (hand.result is not None)
            assert tuple(nets[i]) == (hand.result.net if hand.result else (0,) * len(stacks))
            if hand.result:
                seen.update(what_happened(hand))
                decks[i] = tables.deck(i)
                hands[i] = decks[i].deal(start)
    return seen


@pytest.mark.parametrize("games", [6, pytest.param(50, marks=pytest.mark.slow)])
@pytest.mark.parametrize("no_limit", [False, True])
@pytest.mark.parametrize("variant", VARIANT_NAMES)
def test_the_same_turns_moves_and_payouts(variant, no_limit, games):
    rng, seen = Random(f"{variant} {no_limit} {games}"), Counter()
    for _ in range(games):
        rules = random_rules(rng, variant, no_limit)
        seen += play_both(rules, random_stacks(rng, rules), rng, turns=50)
    seen += play_both(rules, [400] * 8, rng, turns=50, weights=[0.001, 1, 0, 0, 0, 0, 0])
    assert seen["hand"] > 5 * games
    assert seen["side pot"] and seen["common card"] and seen["uncalled bet"]


@pytest.mark.parametrize("variant", VARIANT_NAMES)
def test_odd_chips_go_to_the_same_players(variant):
    """Ties are rare, so the batch finds them, and `Hand` plays only those hands."""
    rules, stacks = NoLimit(ante=1, bring_in=2, variant=variant), [3, 3, 3, 3, 3, 3, 3]
    tables = batch.Batch(rules, stacks=stacks, size=16_000, seed=1)
    first, seen = batch.Batch(rules, stacks=stacks, size=16_000, seed=1), Counter()
    for _ in stacks:
        nets = tables.step(np.ones(16_000, int))
    for i in np.flatnonzero((nets > -3).sum(axis=1) > (2 if variant == "hilo" else 1)):
        deck = first.deck(i)
        hand = deck.deal(Hand.start(rules, stacks))
        while hand.options:
            hand = deck.deal(hand.act(hand.options.stay))
        assert tuple(nets[i]) == hand.result.net
        seen.update(what_happened(hand))
    assert seen["odd chip"] > 10


@fewer_examples
@any_hand
def test_the_kernels_take_a_raise_of_any_size(rules, stacks, seed):
    """Training makes raises that no action stands for."""
    assume(sum(stack > rules.ante for stack in stacks) > 1)
    tables, rng = batch.Batch(rules, stacks=stacks, size=1, seed=seed), Random(seed)
    deck, done = tables.deck(0), np.zeros(1, bool)
    hand, nets = deck.deal(Hand.start(rules, stacks)), np.zeros((1, len(stacks)), np.int64)
    while hand.options:
        offered, move = state_of(hand.view(hand.to_act))["totals"], random_move(hand.options, rng)
        assert not done[0] and np.array_equal(tables._states["totals"], offered)
        number = np.array([move.kind != "fold"], np.int64)
        total = np.array([move.to or offered[0, 1]])
        steps.step(tables._states, tables._setups, number, total, nets, done)
        hand = deck.deal(hand.act(move))
    assert done[0] and tuple(nets[0]) == hand.result.net
