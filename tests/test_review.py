from random import Random

import pytest
from hypothesis import given, settings
from notation import NAMES
from random_play import ANY_STACKS, SEEDS, any_rules, random_hand
from serving import refused, serving
from test_sites import BOTH, replays

from sevenstud import StudError, history
from sevenstud.equity import calculate
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit
from sevenstud.server import limits, study_jobs
from sevenstud.study.review import review


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as site:
        yield site


def test_a_decision_has_pot_odds_and_equity_with_the_cards_dead_at_that_moment():
    moments = review(replays(BOTH)[0])
    # Ann faces the big bet on fourth street. Bo has folded the deuce of clubs.
    moment = next(m for m in moments if m.move and (m.move.street, m.move.seat) == (4, 0))
    as_known = calculate(["QsQh7d3s", "????9c8c", "????KdKs"], dead="2c", seed=1)
    true = calculate(["QsQh7d3s", "9dAc9c8c", "Kh3dKdKs"], dead="2c", seed=1)
    assert moment.pot_odds == 4 / (4 + 15 + 4)
    assert moment.as_known[0] == pytest.approx(as_known.players[0].equity, abs=0.01)
    assert moment.true[0] == pytest.approx(true.players[0].equity, abs=0.01)
    # While Bo is in, nobody knows the truth or what he knew.
    assert (moments[0].true, sorted(moments[0].as_known)) == ({}, [0, 1, 2])
    assert moments[-1].hand.result


@settings(max_examples=25)
@given(any_rules(), ANY_STACKS, SEEDS)
def test_any_hand_can_be_reviewed_and_shows_only_what_was_seen(rules, stacks, seed):
    hands = random_hand(rules, stacks, Random(seed))[1]
    seen = hands[-1].view(0)
    moments = review(history.replay(record_hand([seen], NAMES[: len(stacks)], Unit(), 1)))
    assert [m.hand.view(0) for m in moments if m.move] == [hand.view(0) for hand in hands[:-1]]
    for moment in moments:
        assert {c for s in range(len(stacks)) for c in moment.hand.view(s).seen} <= set(seen.seen)
        assert not moment.true or sum(moment.true.values()) == pytest.approx(1)


def test_an_upload_is_listed_reviewed_and_not_kept(site):
    changes = site.lobby.store._db.total_changes
    listed = site.post("/histories", content=BOTH.encode("utf-16")).json()["hands"]
    assert [hand["status"] for hand in listed].count("verified") == 5
    assert (listed[0]["net"], listed[0]["cards"][1]) == (
        [-300, -1650, 1950, -150],
        ["??", "??", "9c"],
    )
    moments = site.post("/reviews", content=listed[0]["phh"].encode()).json()["moments"]
    assert moments[1]["move"] == {"player": 0, "kind": "complete", "amount": 200, "all_in": False}
    assert moments[-1]["hand"]["over"]
    assert site.lobby.store._db.total_changes == changes


def test_the_odds_route_answers_as_the_library_does(site):
    answer = site.post("/odds", json={"hands": ["AsAhKd7c7d", "QcJcTc9c2h"]}).json()
    assert answer["players"][0]["wins"] == 363_001
    assert refused(site.post("/odds", json={"hands": ["AAx", "*"]})) == (400, "bad_range")


def test_uploads_and_work_are_limited(site, monkeypatch):
    assert refused(site.post("/histories", content=b" " * 5_000_001)) == (413, "too_large")
    many = b"[1]\nvariant = 'FR'\n" * 5001
    assert refused(site.post("/histories", content=many)) == (413, "too_large")
    assert refused(site.post("/reviews", content=bytes(range(256)))) == (400, "bad_history")
    monkeypatch.setattr(limits, "WAITING_JOBS", 0)
    assert refused(site.post("/odds", json={"hands": ["*", "*"]})) == (429, "busy")
    monkeypatch.setattr(limits, "ODDS_SECONDS", 0)
    with pytest.raises(StudError, match="too long"):
        study_jobs.odds(["AA", "KK", "QQ"], "", "")
