import re
import subprocess
import sys
from dataclasses import asdict
from pkgutil import resolve_name

import pytest
from support.histories import BOTH, LOWS
from support.serving import refused, serving

from sevenstud.equity import calculate
from sevenstud.plumbing.sources import source_files
from sevenstud.server import limits
from sevenstud.server.views.study_review import odds
from sevenstud.wire.study import OddsQuestion


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as site:
        yield site


def test_every_job_that_the_server_names_is_there():
    sources = "".join(path.read_text("utf-8") for path in source_files("server/**/*.py"))
    jobs = re.findall(r'"(sevenstud[\w.]*:[\w.]+)"', sources)
    assert len(jobs) > 20 and all(callable(resolve_name(job)) for job in jobs)


@pytest.mark.slow
def test_the_routes_and_a_librarys_jobs_load_no_compiler():
    modules = "server.http.library_routes", "server.views.study_hands", "study.library.receiving"
    imports = "".join(f"import sevenstud.{module};" for module in modules)
    code = f"{imports} import sys; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"


def test_an_upload_is_listed_reviewed_and_not_kept(site):
    changes = site.lobby.database._db.total_changes
    listed = site.post("/histories", content=BOTH.encode("utf-16")).json()["hands"]
    assert [hand["status"] for hand in listed].count("verified") == 5
    assert (listed[0]["net"], listed[0]["cards"][1]) == (
        [-300, -1650, 1950, -150],
        ["??", "??", "9c"],
    )
    moments = site.post("/reviews", content=listed[0]["phh"].encode()).json()["moments"]
    assert moments[1]["move"] == {"player": 0, "kind": "complete", "amount": 200, "all_in": False}
    assert moments[-1]["hand"]["over"]
    assert site.lobby.database._db.total_changes == changes


def test_a_listed_hand_says_its_game_and_can_be_reviewed(site):
    listed = site.post("/histories", content=LOWS.encode()).json()["hands"]
    assert [hand["stakes"]["variant"] for hand in listed] == ["hilo", "razz"] * 2
    for hand in listed:
        moments = site.post("/reviews", content=hand["phh"].encode()).json()["moments"]
        assert moments[-1]["hand"]["over"]


def test_the_odds_route_answers_as_the_library_does(site):
    answer = site.post("/odds", json={"hands": ["AsAhKd7c7d", "QcJcTc9c2h"]}).json()
    assert answer["players"][0]["wins"] == 363_001
    assert refused(site.post("/odds", json={"hands": ["AAx", "*"]})) == (400, "bad_range")


def test_the_odds_route_takes_a_game(site):
    hands = ["As2s3d7c9d", "4h5h6cKdKs"]
    for variant in ("high", "hilo", "razz"):
        answer = site.post("/odds", json={"hands": hands, "variant": variant}).json()
        same = calculate(hands, variant=variant)
        assert (answer["variant"], answer["players"]) == (variant, [*map(asdict, same.players)])
    assert (
        refused(site.post("/odds", json={"hands": hands, "variant": "omaha"}))[1] == "bad_request"
    )


def test_uploads_and_work_are_limited(site, monkeypatch, tmp_path):
    assert refused(site.post("/histories", content=b" " * 5_000_001)) == (413, "too_large")
    many = b"[1]\nvariant = 'FR'\n" * 5001
    assert refused(site.post("/histories", content=many)) == (413, "too_large")
    assert refused(site.post("/reviews", content=bytes(range(256)))) == (400, "bad_history")
    monkeypatch.setattr(limits, "WAITING_JOBS", 0)
    with serving(tmp_path) as busy:
        assert refused(busy.post("/odds", json={"hands": ["*", "*"]})) == (429, "busy")


def test_a_question_that_is_too_slow_gets_the_estimate_so_far(monkeypatch):
    whole = odds(OddsQuestion(hands=["AA", "KK", "QQ"]))
    monkeypatch.setattr(limits, "ODDS_SECONDS", 0)
    short = odds(OddsQuestion(hands=["AA", "KK", "QQ"]))
    assert (short.cut_short, whole.cut_short) == (True, False) and 0 < short.deals < whole.deals
    for guess, known in zip(short.players, whole.players, strict=True):
        assert guess.error > known.error and abs(guess.equity - known.equity) < 4 * guess.error
