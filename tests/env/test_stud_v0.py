from functools import partial
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support.notation import LIMIT, LIMPED, NO_LIMIT, limit, play
from support.random_play import (
    all_cards,
    any_hand,
    random_hand,
    with_other_hidden_cards,
)

from sevenstud import Action, Hand, StudError, parse_cards
from sevenstud.env import stud_v0
from sevenstud.rules import VARIANT_NAMES

# PettingZoo asks for plain arrays, except from its own card games, which also have action masks.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each)")


@pytest.mark.parametrize("variant", VARIANT_NAMES)
@pytest.mark.parametrize("no_limit", [False, True])
@pytest.mark.parametrize("players", [2, 5, 8])
def test_pettingzoo_accepts_it(players, no_limit, variant):
    make = partial(stud_v0.env, players=players, no_limit=no_limit, variant=variant)
    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=100)


@pytest.mark.parametrize(
    ("options", "variant"),
    [
        ({}, "high"),
        ({"variant": "razz", "no_limit": True}, "razz"),
        ({"rules": limit(variant="hilo")}, "hilo"),
        ({"rules": limit(variant="hilo"), "variant": "hilo"}, "hilo"),
    ],
)
def test_it_deals_the_game_asked_for_in_a_tensor_of_one_shape(options, variant):
    env = stud_v0.env(**options)
    env.reset(seed=1)
    assert env.view("player_0").rules.variant == variant
    assert env.last()[0]["observation"].shape == (2103,)


def test_the_rewards_are_the_nets_of_one_hand():
    env = stud_v0.env(players=4, rules=limit(open_pair=True), stack=90, render_mode="ansi")
    for seed in range(30):
        env.reset(seed=seed)
        assert env.render().count("??") == 8
        rewards = {}
        for agent in env.agent_iter():
            seen, rewards[agent], is_over, _, _ = env.last()
            env.action_space(agent).seed(seed)
            env.step(None if is_over else env.action_space(agent).sample(seen["action_mask"]))
        result = env.view("player_0").result
        assert tuple(rewards[agent] for agent in env.possible_agents) == result.net


@any_hand
def test_unmasked_actions_are_legal_and_hidden_cards_change_no_observation(rules, stacks, seed):
    rng = Random(seed)
    deck, hands, moves = random_hand(rules, stacks, rng)
    moment = rng.randrange(len(hands))
    hand = hands[moment]
    if hand.options:
        offered = [move for move in stud_v0.moves(hand.view(hand.to_act)) if move]
        assert len(set(map(hand.act, offered))) == len(offered)
        assert not hand.options.raise_to or Action.raise_to(hand.options.raise_to[-1]) in offered
    if hand.result:
        return
    viewer, cards = rng.randrange(len(stacks)), all_cards(hand)
    visible = {hand.view(None).common, *cards[viewer], *(c for own in cards for c in own[2:6])}
    other = with_other_hidden_cards(deck, visible, Hand.start(rules, stacks), moves[:moment])
    seen = stud_v0.observe(hand.view(viewer))
    np.testing.assert_equal(stud_v0.observe(other.view(viewer)), seen)
    assert 0 <= seen["observation"].min() <= seen["observation"].max() <= 1


def test_an_observation_is_laid_out_as_documented():
    hand = play(LIMIT, "Ada brings in, Ben completes to 20, Noa folds, Ada calls, Ada checks")
    seen = stud_v0.observe(hand.view(1))
    part = stud_v0.parts(seen["observation"])
    assert (seen["observation"].shape, seen["action_mask"].tolist()) == ((2103,), [1, 1, 1, 0])
    assert tuple(part["hole"][0].nonzero()[0]) == parse_cards("Kc Kd")
    assert tuple(part["up"][2, :2].argmax(1)) == parse_cards("2c 9h")
    assert tuple(part["dead"].nonzero()[0]) == parse_cards("4c")
    assert part["street"].tolist() == [0, 1, 0, 0, 0]
    assert part["seats"][1] == pytest.approx([1, 1, 0, 0, 1, 495 / 1500, 0, 5 / 1500])
    assert part["betting"][0, 0] == pytest.approx([20 / 1500, 0, 0, 0.25])
    assert part["betting"][:2, 2, 1:].tolist() == [[0, 0.5, 0], [0.25, 0, 0]]


def test_no_limit_actions_are_sized_by_the_pot():
    moves = stud_v0.moves(play(NO_LIMIT, LIMPED + "Ada bets 15").view(1))
    assert [move.to for move in moves] == [None, None, 30, 53, 90, 165, 485]


@pytest.mark.parametrize("action", [0, 3, 9, -1, None, "call"])
def test_a_masked_action_is_refused(action):
    env = stud_v0.env()
    env.reset()
    with pytest.raises(StudError):
        env.step(action)


@pytest.mark.parametrize(
    "options",
    [
        {"players": 1},
        {"players": 9},
        {"stack": 5},
        {"variant": "holdem"},
        {"variant": "razz", "rules": LIMIT},
    ],
)
def test_a_game_that_cannot_be_played_is_refused(options):
    with pytest.raises(StudError):
        stud_v0.env(**options)
