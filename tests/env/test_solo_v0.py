from random import Random

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from support.listening import listeners

from sevenstud import Action, StudError, bots
from sevenstud.env import solo_v0, stud_v0
from sevenstud.rules import VARIANT_NAMES


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", VARIANT_NAMES)
@pytest.mark.parametrize("no_limit", [False, True])
@pytest.mark.parametrize("opponents", [["random"], ["rookie", "pro", "caller"]])
def test_gymnasium_accepts_it(opponents, no_limit, variant):
    made = gymnasium.make(
        "sevenstud.env:sevenstud/Solo-v0", opponents=opponents, no_limit=no_limit, variant=variant
    )
    check_env(made.unwrapped)


def test_the_reward_is_the_agents_net_from_whichever_seat():
    env, rookie, seats = solo_v0.env(opponents=["caller", "random"]), bots.create("rookie"), set()
    for seed in range(30):
        seen, _ = env.reset(seed=seed)
        is_over, rewards = False, []
        while not is_over:
            assert seen["action_mask"].tolist() == env.action_masks().tolist()
            assert (
                seen["observation"].tolist() == stud_v0.observe(env.view())["observation"].tolist()
            )
            seen, reward, is_over, _, _ = env.step(rookie.act(env.view(), Random(0)))
            rewards.append(reward)
        view = env.view()
        assert rewards == [0] * (len(rewards) - 1) + [view.result.net[view.seat]]
        seats.add(view.seat)
    assert seats == {0, 1, 2}
    with pytest.raises(StudError, match="reset"):
        env.step(1)


def test_the_opponents_sit_clockwise_from_the_agent():
    class Folder:
        def act(self, view, rng):
            return Action.fold() if view.options.may_fold else view.options.stay

    env = solo_v0.env(opponents=[Folder, "caller"])
    for seed in range(6):
        env.reset(seed=seed)
        while not env.step(1)[2]:
            pass
        assert set(range(3)) - set(env.view().live) == {(env.view().seat + 1) % 3}


def test_a_masked_action_is_played_as_the_nearest_and_says_so():
    env = solo_v0.env(opponents="caller")
    for seed in range(8):
        may_fold = env.reset(seed=seed)[0]["action_mask"][0]
        assert env.step(0)[4] == {"action": 0 if may_fold else 1}
        env.reset(seed=seed)
        assert env.step(3)[4] == {"action": 2}
    with pytest.raises(StudError, match="0 to 3"):
        env.step(4)


def test_each_opponent_is_one_instance_that_is_told_how_each_episode_ended():
    Listener = listeners("rookie")
    env, finished = solo_v0.env(opponents=[Listener, Listener]), []
    for seed in range(6):
        env.reset(seed=seed)  # This one is abandoned.
        env.reset()
        while not env.step(1)[2]:
            pass
        finished.append(env.view())
    assert len(Listener.made) == 2
    for place, bot in enumerate(Listener.made, 1):
        for (view, players), agents in zip(bot.ended, finished, strict=True):
            assert (view.seat, view.result) == ((agents.seat + place) % 3, agents.result)
            assert (players[agents.seat], players[view.seat]) == ("agent", f"Listener #{place}")
            assert bool(view.seats[agents.seat].cards[0]) == (agents.seat in view.result.shown)


@pytest.mark.parametrize("method", ["act", "hand_ended"])
def test_an_opponents_fault_is_not_put_on_the_agent(method):
    Faulty = type("Faulty", (listeners(),), {method: lambda self, view, _: Action.raise_to(-1)})
    env = solo_v0.env(opponents=["caller", Faulty, "caller"])
    with pytest.raises(StudError, match="opponent Faulty"):
        env.reset(seed=1)
        while not env.step(1)[2]:
            pass


@pytest.mark.parametrize("opponents", [[], ["caller"] * 8, ["wizard"], [3], 3, "lbr", ["shark"]])
def test_a_bad_line_up_is_refused(opponents):
    with pytest.raises(StudError):
        solo_v0.env(opponents=opponents, variant="razz")
