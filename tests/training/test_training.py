import csv
import shutil
from dataclasses import replace

import numpy as np
import pytest
from support.notation import LIMIT, NO_LIMIT
from typer.testing import CliRunner

pytest.importorskip("torch")

import torch

from sevenstud import StudError, arena
from sevenstud.bots.pro import Pro
from sevenstud.bots.pro.network import Network, load
from sevenstud.bots.pro.networks import FILES, WEIGHTS, Networks, networks_in
from sevenstud.kernels.features.layout import ROW, WIDTH
from sevenstud.kernels.features.rows import features, sensible_moves
from sevenstud.rules import Limit
from training import layers, recipe
from training.__main__ import app
from training.duels import alone, duel, player_of
from training.exploiting import exploit
from training.games import all_games, usual_game
from training.huge_bets import hand_out_good_cards
from training.imitating import Imitator
from training.late_run import train_late
from training.rollouts import Window, new_tables, play
from training.run import Run
from training.searching import STARTS, best_rule_bot
from training.sizes import offer_one_size
from training.targets import lessons
from training.trials import try_moves

pytestmark = pytest.mark.training

SMALL = replace(
    recipe.FIXED_LIMIT, steps=6, tables=32, warm_up=2, policy_layers=(32,), critic_layers=(32,)
)


def test_the_command_makes_weights_that_play_and_a_curve(tmp_path):
    done = CliRunner().invoke(app, ["train", str(tmp_path), "--steps=2", "--hands=1", "--spots=5"])
    assert done.exit_code == 0, done.exception
    trained = Pro({limit: networks_in(tmp_path, limit) for limit in Limit})
    for rules in (LIMIT, NO_LIMIT):
        assert arena.run([lambda: trained, "caller"], hands=10, rules=rules).hands == 10
    with (tmp_path / "no-limit-learning" / "curve.csv").open(encoding="utf-8") as file:
        assert [row["variant"] for row in csv.DictReader(file)] == ["high", "hilo", "razz"]
    assert (tmp_path / "fixed-limit-hardening" / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_the_later_stages_alone_go_on_from_the_weights_that_they_are_given(tmp_path):
    flags = ["--steps=2", "--hands=1", "--spots=5", "--fixed-limit", f"--start={WEIGHTS}"]
    flags += ["--skip=learning", "--skip=hardening"]
    done = CliRunner().invoke(app, ["train", str(tmp_path), *flags])
    assert done.exit_code == 0, done.exception
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "fixed-limit-finishing",
        "fixed-limit-late",
        "fixed-limit-late.npz",
        "fixed-limit.npz",
    ]
    before, after = (
        load(folder / FILES[Limit.FIXED_LIMIT]).layers[0][0] for folder in (WEIGHTS, tmp_path)
    )
    assert 0 < np.abs(after - before).max() < 0.01


def test_a_wild_seat_raises_anyway_and_the_others_learn_less_from_what_follows():
    games, rng = usual_game("high"), np.random.default_rng(1)
    settings = replace(SMALL, window=2, exploration=0, wildness=1, credence=0.25)
    window, tables = Window.empty(2, 32), new_tables(np.repeat(games, 32), rng)
    openers = tables["to_act"].copy()

    def never_raise(inputs, mask, learns):
        return np.eye(7)[np.ones(len(mask), int)]

    play(tables, games, never_raise, window, settings, rng, one_seat=False)
    rows = np.arange(32)
    is_wild = (rows % 2 == 0) & (openers == rows // 2 % 2)
    assert is_wild.any() and np.array_equal(window.actions[0] > 1, is_wild)
    assert (window.weights[0] == 1).all()
    assert np.array_equal(window.weights[1], np.where(is_wild, 0.25, 1))


@pytest.mark.parametrize(("wild_calls", "moves"), [(False, {2}), (True, {1, 2})])
def test_a_wild_seat_calls_too_if_the_recipe_says_so(wild_calls, moves):
    games, rng = usual_game("high"), np.random.default_rng(1)
    settings = replace(SMALL, window=1, exploration=0, wildness=1, wild_calls=wild_calls)
    window, tables = Window.empty(1, 64), new_tables(np.repeat(games, 64), rng)
    rows = np.arange(64)
    is_wild = (rows % 2 == 0) & (tables["to_act"] == rows // 2 % 2)

    def always_raise(inputs, mask, learns):
        return np.eye(7)[np.full(len(mask), 2)]

    play(tables, games, always_raise, window, settings, rng, one_seat=False)
    assert set(window.actions[0][is_wild]) == moves
    assert set(window.actions[0][~is_wild]) == {2}


def test_the_optimiser_gets_the_working_precision_when_it_asks_for_16_bits(monkeypatch):
    monkeypatch.setattr(layers, "WORKING", torch.float32)
    weights = torch.ones(2)
    with layers.WorkingPrecision():
        weights.bfloat16().mul_(2)
        assert weights.bfloat16().dtype == torch.float32
    assert weights.tolist() == [1, 1]


def test_a_seed_gives_the_same_weights_even_if_the_run_is_stopped(tmp_path, monkeypatch):
    games = all_games(1, limit=Limit.NO_LIMIT, count=100)

    def weights(name, settings=SMALL):
        return Run(tmp_path / name, settings, games).train().layers[0][0]

    def stop_half_way(run, *figures):
        if run.step == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Run, "_log", stop_half_way)
        weights("stopped")
    assert Run(tmp_path / "stopped", SMALL, games).step == 3
    assert np.array_equal(weights("stopped"), weights("whole"))
    assert not np.array_equal(weights("whole"), weights("other", replace(SMALL, seed=2)))
    with pytest.raises(StudError, match="other settings"):
        weights("whole", replace(SMALL, seed=2))


def test_a_run_stops_at_the_first_checkpoint_past_its_time(tmp_path):
    run = Run(tmp_path, SMALL, usual_game("high"))
    run.train(minutes=1e-9)
    assert run.step == 1


def test_the_learner_and_the_shipped_network_give_the_same_chances(tmp_path):
    shipped = load(WEIGHTS / FILES[Limit.FIXED_LIMIT])
    run = Run(tmp_path, SMALL, all_games(1, limit=Limit.FIXED_LIMIT, count=100), start=shipped)
    inputs, mask = np.concatenate(run.window.inputs), np.concatenate(run.window.mask)
    gaps = run.learner.chances(inputs, mask) - shipped.chances(inputs[:, :WIDTH], mask, rarest=0)
    assert np.abs(gaps).mean() < 0.005


def test_an_exploiter_learns_to_rob_a_network_that_moves_at_random(tmp_path):
    start = Run(tmp_path / "start", SMALL, usual_game("razz")).learner.network()
    settings = replace(SMALL, steps=80, tables=64, warm_up=20)
    victim, game = Networks(start), usual_game("razz")
    score, _ = exploit(victim, game, tmp_path / "run", settings, minutes=20, hands=8000)
    assert score.per_100 - score.margin > 50


def test_a_duel_cancels_the_luck_and_counts_big_bets():
    def always(*logits):
        layer = np.zeros((WIDTH, 7), np.float32), np.array([*logits, 0, 0, 0, 0], np.float32)
        return alone(Network(np.zeros(WIDTH), np.ones(WIDTH), (layer,)))

    shipped, game = alone(load(WEIGHTS / FILES[Limit.FIXED_LIMIT])), usual_game("high")
    assert duel(shipped, shipped, game, 1, seed=1) == (0, 0)
    # It wins an ante in one seat, and an ante and a bring-in in the other.
    assert duel(always(0, 0, 99), always(99, 50, 0), game, 1, seed=1) == (25, 0)


def test_heads_up_a_move_is_judged_by_the_opponents_next_decision():
    """Ada bets 40 into 100. Ben, whom the critic gives 30 for calling, calls and loses."""
    window = Window.empty(2, 1)
    window.spots[:, 0] = [
        ([0] * 7, [0, *[10] * 6], 10, 50, 0, 0, 1, 1),
        ([0] * 7, [0, *[10] * 6], 10, 50, 0, 1, 0, 1),
    ]
    window.chances[:, 0] = [[0, 0.5, 0.5, 0, 0, 0, 0], [0.5, 0.5, 0, 0, 0, 0, 0]]
    window.actions[:, 0], window.odds[:], window.done[:, 0] = [2, 1], 1, [False, True]
    window.nets[1, 0, :2] = 90, -90
    guesses = np.array([[0, 4, 6, 0, 0, 0, 0], [0, 3, 0, 0, 0, 0, 0]], np.float32)
    gains, errors = lessons(window, guesses, replace(SMALL, correction=0))
    # Ben's mix is worth 15, so Ada's bet was worth the other 85 of the pot, and not 60.
    assert errors[0].tolist() == [0, 0, 2.5, 0, 0, 0, 0]
    assert gains[0].tolist() == [0, -0.5, 0.5, 0, 0, 0, 0]


@pytest.mark.parametrize("limit", Limit)
def test_training_covers_every_game_and_makes_only_sensible_moves(tmp_path, limit):
    games = all_games(1, limit=limit, count=2000)
    assert len(set(zip(games["variant"], games["players"], strict=True))) == 3 * 7
    depths = games["starting"][:, :2] / games["big_bet"][:, None]
    assert depths.min() < 0.5 and depths.max() > 100
    run = Run(tmp_path, SMALL, games)
    assert np.take_along_axis(run.window.mask, run.window.actions[..., None], 2).all()
    owes = run.window.inputs[..., :WIDTH].copy().view(ROW)[..., 0]["price"]["odds"][..., 1] > 0
    assert owes[run.window.actions == 0].all() and not owes.all()


def test_a_move_is_not_judged_unless_its_sequel_is_known():
    """Three players. Seat 0 moves first, and is all-in at table 1, where the hand outlasts it."""
    window = Window.empty(7, 2)
    window.spots[:] = [0] * 7, [0, *[10] * 6], 10, 50, 0, 0, -1, 2
    window.spots["seat"] = np.transpose([[0, 1, 2, 1, 2, 0, 1], [0, 1, 2, 1, 2, 1, 2]])
    window.chances[:], window.actions[:], window.odds[:] = [0, 1, 0, 0, 0, 0, 0], 1, 1
    window.done[:] = False
    guesses = np.zeros((7, 2, 7), np.float32)
    guesses[5:, :, 1] = 3
    errors = lessons(window, guesses, SMALL)[1].reshape(7, 2, 7)[..., 1]
    assert errors[0].tolist() == [3, 0] and not errors[2:].any()


def test_an_exploiters_folder_serves_for_no_other_victim_or_game(tmp_path):
    victim, other = (networks_in(WEIGHTS, limit) for limit in Limit)
    Run(tmp_path, SMALL, usual_game("high"), start=victim.usual, opponent=victim).train()
    for game, opponent in (("razz", victim), ("high", other)):
        with pytest.raises(StudError, match="another folder"):
            Run(tmp_path, SMALL, usual_game(game), start=opponent.usual, opponent=opponent)


def test_a_player_with_one_size_is_offered_only_it_and_it_may_be_any():
    games = np.repeat(usual_game("high", limit=Limit.NO_LIMIT), 2000)
    rng = np.random.default_rng(1)
    tables = new_tables(games, rng)
    least, most = tables["totals"][0, [2, 6]]
    offer_one_size(tables, 0.5, rng.random(2000))
    raises = tables["totals"][:, 2:]
    has_one = (raises > 0).sum(axis=1) == 1
    sizes = raises[has_one].max(axis=1)
    assert has_one.mean() == pytest.approx(0.25, abs=0.03)  # It is his turn half of the time.
    assert (sizes.min(), sizes.max()) == (least, most) and len(set(sizes)) > 50
    assert (sensible_moves(tables)[has_one, 2:].sum(axis=1) == 1).all()


@pytest.mark.parametrize("limit", Limit)
def test_the_late_network_comes_nearer_the_solver_and_to_the_same_end_if_stopped(
    tmp_path, monkeypatch, limit
):
    usual, settings = load(WEIGHTS / FILES[limit]), [recipe.LateRecipe(spots=6, steps=40, rows=256)]
    learn, gaps = Imitator.learn, []

    def stop_half_way(imitator, step):
        if step == 21 and len(gaps) == 21:
            gaps.append(None)
            raise KeyboardInterrupt
        gaps.append(learn(imitator, step))
        return gaps[-1]

    whole = train_late(tmp_path / "whole", settings, limit, usual, jobs=1)
    shutil.copytree(tmp_path / "whole", tmp_path / "stopped", ignore=lambda *_: ["checkpoint-1.pt"])
    monkeypatch.setattr(Imitator, "learn", stop_half_way)
    with pytest.raises(KeyboardInterrupt):
        train_late(tmp_path / "stopped", settings, limit, usual, jobs=1)
    resumed = train_late(tmp_path / "stopped", settings, limit, usual, jobs=1)
    assert np.array_equal(resumed.layers[0][0], whole.layers[0][0])
    assert len(gaps) == 42 and gaps[-1][0] < gaps[0][0] / 2


def test_a_trial_finds_what_each_move_loses_on_the_same_cards():
    pro = networks_in(WEIGHTS, Limit.FIXED_LIMIT)
    states, losses = try_moves(pro, np.repeat(usual_game("high"), 2000), np.random.default_rng(1))
    assert pro.is_late(states).all() and not losses.min(axis=1).any()
    on_the_end = (states["street"] == 7) & (states["to_call"] > 0)
    # Beside a fold, a call loses the bet, or wins the pot, or splits it.
    gains = ((losses[:, 0] - losses[:, 1]) * states["pot"])[on_the_end]
    pots, calls = states["pot"][on_the_end], states["to_call"][on_the_end]
    outcomes = np.isclose([-calls, pots, (pots - calls) / 2], gains, atol=0.51)
    assert outcomes.any(axis=0).all() and outcomes[:2].any(axis=1).all()


def test_a_run_with_a_rival_comes_to_the_same_end_if_stopped(tmp_path):
    settings, games = replace(SMALL, rivalled=0.5), usual_game("high", limit=Limit.NO_LIMIT)
    start = load(WEIGHTS / FILES[Limit.NO_LIMIT])
    whole = Run(tmp_path / "whole", settings, games, start=start)
    weights = whole.train().layers[0][0]
    rivals_turns = whole.window.weights == 0
    assert rivals_turns[:, 1::2].any() and not rivals_turns[:, ::2].any()
    assert whole.rival.step == settings.steps

    Run(tmp_path / "stopped", settings, games, start=start).train(minutes=1e-9)
    resumed = Run(tmp_path / "stopped", settings, games, start=start)
    assert 0 < resumed.rival.step < settings.steps
    assert np.array_equal(resumed.train().layers[0][0], weights)


def test_the_search_finds_a_rule_bot_that_robs_a_player_who_always_calls():
    caller = player_of(lambda states: np.eye(7)[np.ones(len(states), int)])
    game = usual_game("high", limit=Limit.NO_LIMIT)
    _, found = best_rule_bot(caller, game, STARTS["usual bets"], hands=60_000, seed=1)
    at_first = duel(STARTS["usual bets"], caller, game, 15_000, seed=1)
    assert found.per_100 - found.margin > at_first.per_100 + at_first.margin > 0


def test_a_player_with_only_a_huge_bet_may_be_handed_good_cards_from_the_deck():
    rng = np.random.default_rng(1)
    tables = new_tables(np.repeat(usual_game("high", limit=Limit.NO_LIMIT), 1000), rng)
    tables["totals"][:500, 2:6] = -1
    is_huge, is_handed = hand_out_good_cards(tables, rng)
    assert is_huge.tolist() == [True] * 500 + [False] * 500
    assert 50 < is_handed.sum() < 100 and is_huge[is_handed].all()
    strengths = features(tables).view(ROW)[:, 0]["shares"]["rival"][:, 0]
    assert strengths[is_handed].mean() > strengths[~is_handed].mean() + 0.15
    for table in tables[is_handed]:
        cards = [*table["cards"][:2, :3].flat, *table["deck"][table["dealt"] :]]
        assert sorted(cards) == list(range(52))


def test_what_comes_before_new_cards_are_handed_out_is_not_judged_by_them():
    window = Window.empty(2, 1)
    window.spots[:, 0] = [([0] * 7, [0, *[10] * 6], 10, 50, 0, s, 1 - s, 1) for s in (0, 1)]
    window.chances[:], window.actions[:], window.odds[:] = [0, 1, 0, 0, 0, 0, 0], 1, 1
    window.done[:], guesses = False, np.ones((2, 7), np.float32)
    assert lessons(window, guesses, SMALL)[1][0].any()
    window.is_handed[1] = True
    assert not lessons(window, guesses, SMALL)[1][0].any()
