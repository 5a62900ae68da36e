import re
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT
from support.notation import LIMIT, NO_LIMIT, play

from sevenstud import IllegalAction, StudError, batch, parse_cards
from sevenstud.batch import Batch


def tables(size=3, seed=1, rules=LIMIT):
    return Batch(rules, stacks=[500, 300, 400], size=size, seed=seed)


@pytest.mark.parametrize(
    ("actions", "code", "words"),
    [
        ([1, 1], "bad_shape", r"in shape \(3,\), not \(2,\)"),
        ([[1], [1], [1]], "bad_shape", r"not \(3, 1\)"),
        ([[1], [1, 1], 1], "bad_shape", "uneven"),
        (1, "bad_shape", r"not \(\)"),
        (None, "bad_shape", r"not \(\)"),
        ([1.0, 1.0, 1.0], "bad_action", "whole numbers"),
        ([True, True, True], "bad_action", "whole numbers"),
        ([1, 1, 0], "bad_action", "action 0 at table 2, only 1, 2"),
        ([1, 3, 1], "bad_action", "action 3 at table 1"),
        ([1, 6, 1], "bad_action", "action 6 at table 1"),
        ([1, 1, -1], "bad_action", "action -1 at table 2"),
        ([1, 1, 2**32 + 1], "bad_action", "at table 2"),
    ],
)
def test_a_wrong_step_is_refused_and_changes_nothing(actions, code, words):
    refusing, untouched = tables(), tables()
    with pytest.raises(StudError, match=words) as refusal:
        refusing.step(actions)
    assert refusal.value.code == code
    for _ in range(20):
        assert np.array_equal(refusing.observe(), untouched.observe())
        assert np.array_equal(refusing.step([1, 1, 1]), untouched.step(np.ones(3, np.uint8)))


def test_writing_in_the_mask_does_not_make_a_move_legal():
    some = tables()
    some.mask[:] = True
    assert not some.mask[:, 0].any()
    with pytest.raises(IllegalAction, match="only 1, 2"):
        some.step([0, 0, 0])


@pytest.mark.parametrize(
    "wrong",
    [
        {"stacks": [500]},
        {"stacks": 500},
        {"stacks": [500, 5, 5]},
        {"stacks": [500, 0]},
        {"stacks": np.full((2, 2), 500)},
        {"size": 0},
        {"size": 2.5},
        {"size": 10**9},
        {"seed": "one"},
        {"rules": "20/40"},
    ],
)
def test_a_batch_that_cannot_be_played_is_refused(wrong):
    with pytest.raises(StudError):
        Batch(**{"rules": LIMIT, "stacks": [500, 500], "size": 2, "seed": 1} | wrong)


@pytest.mark.parametrize("table", [-1, 3, 1.0, None])
def test_there_is_no_deck_without_a_table(table):
    with pytest.raises(StudError, match="0 to 2"):
        tables().deck(table)


def test_a_tables_cards_depend_on_the_seed_and_not_on_the_play_or_the_size():
    def second_deck(some, action):
        while not some.done[0]:
            some.step(np.where(some.mask[:, action], action, 1))
        return some.deck(0)

    assert second_deck(tables(), 0) == second_deck(tables(size=9), 2) != tables().deck(0)
    assert len({tables().deck(0), tables().deck(1), tables(seed=2).deck(0)}) == 3


def test_every_card_is_as_likely_in_every_place():
    some = tables(size=2600)
    counts = np.zeros((52, 52))
    for table in range(2600):
        counts[np.arange(52), list(some.deck(table).cards)] += 1
    freedom = 51 * 52
    assert abs(((counts - 50) ** 2 / 50).sum() - freedom) < 4 * (2 * freedom) ** 0.5


def test_what_was_handed_out_outlives_later_steps():
    some = tables(rules=NO_LIMIT)
    kept = [some.step([6, 6, 6]), some.to_act, some.mask, some.done, some.observe()]
    copies = [array.copy() for array in kept]
    some.step([1, 1, 1])
    some.step([1, 1, 1])
    assert some.done.all()
    np.testing.assert_equal(kept, copies)


def test_an_observation_is_laid_out_as_documented():
    hand = play(LIMIT, "Ada brings in, Ben completes to 20, Noa folds, Ada calls, Ada bets 20")
    part = batch.parts(batch.observe(hand.view(1)))
    numbers = [part[name].tolist() for name in ("street", "seat", "pot", "to_call", "common")]
    assert numbers == [4, 1, 75 / 40, 0.5, -1]
    assert part["cards"].tolist() == [
        [*parse_cards("Kc Kd 3c 8h"), -1, -1, -1],
        [-1, -1, *parse_cards("4c"), -1, -1, -1, -1],
        [-1, -1, *parse_cards("2c 9h"), -1, -1, -1],
    ]
    assert part["seats"].tolist() == [[1, 11.875, 0.625], [0, 12.375, 0.125], [1, 11.375, 1.125]]
    assert part["betting"][2, :3].tolist() == [[0.5, 0, 2, 0], [0.5, 0, 0, 1], [0, 0, 0, 0]]
    assert batch.parts(tables().observe())["cards"].shape == (3, 3, 7)
    with pytest.raises(StudError, match="shape"):
        batch.parts(np.zeros(7))
    with pytest.raises(IllegalAction, match="turn"):
        batch.observe(hand.view(0))


@pytest.mark.slow
def test_the_example_agent_learns_to_beat_caller_and_random(sevenstud, tmp_path):
    command = [sys.executable, ROOT / "examples" / "train_agent.py", "300"]
    told = subprocess.check_output(command, text=True, cwd=tmp_path)
    lows = dict(re.findall(r"(\w+): .*\((\S+) to", told))
    assert float(lows["caller"]) > 0 and float(lows["random"]) > 0

    agent = f"{command[1]}:Agent"
    assert f"sevenstud arena {agent} " in told and f"sevenstud seat {agent} " in told
    match = "arena", agent, "caller", "--seed=1", "--jobs=1"
    assert f"{lows['caller']} to" in sevenstud(*match, "--hands=4000").stdout
    assert "fixed limit only" in sevenstud(*match, "--no-limit", status=1).stderr


@pytest.mark.slow
def test_the_example_agent_has_help_and_does_not_play_untrained(sevenstud):
    example = ROOT / "examples" / "train_agent.py"
    assert "steps" in subprocess.check_output([sys.executable, example, "--help"], text=True)
    done = sevenstud("arena", f"{example}:Agent", "caller", "--hands=2", status=1)
    assert "Train first" in done.stderr
