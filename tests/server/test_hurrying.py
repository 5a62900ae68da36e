"""A master that would keep its table waiting makes the pro's move."""

import pytest
from support.late_streets import checked_to
from support.notation import limit

from sevenstud.bots import master
from sevenstud.bots.pro import Pro
from sevenstud.server import limits
from sevenstud.server.tables import hurrying, table_jobs


@pytest.fixture
def who_moves(monkeypatch):
    monkeypatch.setattr(Pro, "act", lambda *_: "the pro")
    monkeypatch.setattr(limits, "SOLVING_WAIT", 0.01)
    monkeypatch.setattr(limits, "SOLVING_SECONDS", 1000)
    master._solution.cache_clear()

    def who_moves(street):
        hand, _ = checked_to(street, limit(variant="razz"))
        move = table_jobs.act("game", 1, "master", [], hand.view(hand.to_act))
        return move if move == "the pro" else "the master"

    yield who_moves
    table_jobs.forget_bots("game")


def test_it_waits_only_so_long_for_another_that_solves(who_moves):
    with hurrying._solving:
        assert (who_moves(5), who_moves(6)) == ("the master", "the pro")
    assert who_moves(6) == "the master"
    with hurrying._solving:  # It has its solution now.
        assert who_moves(6) == "the master"


def test_it_gives_up_when_its_time_is_out_and_leaves_the_turn_to_others(who_moves, monkeypatch):
    monkeypatch.setattr(limits, "SOLVING_SECONDS", -1)
    assert who_moves(6) == "the pro"
    assert not hurrying._solving.locked()
    monkeypatch.setattr(limits, "SOLVING_SECONDS", 1000)
    assert who_moves(7) == "the pro"  # It does not keep the table waiting again in that hand.
