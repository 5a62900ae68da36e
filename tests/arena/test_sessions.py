"""A bot's life in the arena: what it is told, and for how long it remembers."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from support import ROOT
from support.listening import listeners
from support.notation import LIMIT, NO_LIMIT

from sevenstud import StudError, arena, history

ADAPTING = f"{ROOT / 'examples' / 'adapting_bot.py'}:AdaptingBot"
TIRING = """
class Tiring:
    won = 0

    def act(self, view, rng):
        print("thinking", len(view.events))
        return view.options.stay

    def hand_ended(self, view, players):
        print("ended")
        self.won += view.result.net[view.seat] > 0
        assert self.won < 19
"""


def test_each_rotation_has_its_own_instances_for_a_session():
    Listener = listeners()
    arena.run([Listener, "rookie", "rookie"], hands=3 * 10, session=4, seed=1)
    assert [len(each.ended) for each in Listener.made] == [4] * 6 + [2] * 3
    names = ["Listener", "rookie #2", "rookie #3"]
    for each in Listener.made:
        ((seat, players),) = {(view.seat, players) for view, players in each.ended}
        assert [*players[seat:], *players[:seat]] == names
        deals = [tuple(other.board[0] for other in view.seats) for view, _ in each.ended]
        assert len(set(deals)) == len(deals)


@pytest.mark.parametrize("stack", [500, [LIMIT.ante, 500, 500]])
def test_a_bot_is_shown_its_own_last_view_of_every_hand(tmp_path, stack):
    Listener, path = listeners("rookie"), tmp_path / "match.phhs"
    rules = replace(LIMIT, muck=True)
    arena.run([Listener, "random", "caller"], hands=60, seed=1, rules=rules, stack=stack, save=path)
    told = [each.ended[deal][0] for deal in range(20) for each in Listener.made]
    for view, record in zip(told, history.read(path), strict=True):
        assert view.seat == record.players.index("Listener")
        assert list(view.result.net) == list(history.replay(record).net)
        for seat, other in enumerate(view.seats):
            assert (other.cards[0] is not None) == (seat in (view.seat, *view.result.shown))
    assert any(view.seats[view.seat].folded for view in told)
    assert (stack == 500) == all(each.turns for each in Listener.made)


@pytest.mark.parametrize("session", [7, 26])
def test_a_bot_that_learns_gets_one_result_however_the_work_is_shared(session):
    def match(**options):
        return arena.run([ADAPTING, "rookie"], hands=110, seed=5, session=session, **options)

    with ThreadPoolExecutor(3) as threads:
        assert match() == match(jobs=3, executor=threads)


def test_the_example_gains_by_adapting_and_loses_nothing_by_it():
    def won(opponent, session):
        match = arena.run([ADAPTING, opponent], hands=300, seed=1, session=session)
        return match.standings[0].big_bets_per_100

    assert won("rookie", 25) > won("rookie", 1) + 10
    assert won("caller", 25) == won("caller", 1) > 30


def test_a_fault_that_comes_of_earlier_hands_is_repeated(sevenstud, tmp_path):
    (tmp_path / "bot.py").write_text(TIRING, "utf-8")
    command = "arena", "caller", "bot.py:Tiring", "--session=30", "--jobs=1"
    *_, fault, advice = sevenstud(*command, "--seed=1", status=1).stderr.splitlines()
    assert int(advice.split()[-1]) > 60 and "bot.py:Tiring failed" in fault
    again = sevenstud(*command, *advice.partition("add ")[2].split(), status=1).stderr
    assert again.splitlines()[-1] == fault and "in hand_ended" in again
    assert again.splitlines().count("ended") == 1


def test_one_long_session_has_no_interval_and_the_command_says_why(sevenstud):
    command = "arena", "random", "caller", "--session=30", "--jobs=1"
    assert "two sessions: 120 hands or more" in sevenstud(*command, "--hands=118").stdout
    assert json.loads(sevenstud(*command, "--hands=120", "--json").stdout)["standings"][0]["ci95"]


def test_a_stack_goes_with_its_seat_so_equal_bots_break_even():
    Listener, stacks = listeners("rookie"), (30, 2000, 400)
    match = arena.run([Listener, "rookie", "rookie"], hands=90, rules=NO_LIMIT, stack=stacks)
    assert {view.starting_stacks for each in Listener.made for view, _ in each.ended} == {stacks}
    assert {won for each in match.standings for _, won in each.curve} == {0}


@pytest.mark.parametrize(
    "wrong", [{"stack": [500]}, {"stack": [500, 0]}, {"stack": "500"}, {"session": 0}]
)
def test_bad_stacks_and_sessions_are_refused(wrong):
    with pytest.raises(StudError, match=r"stack|session"):
        arena.run(["caller", "caller"], **wrong)
