"""Data that has been damaged, or cannot be written: what is refused, and what is rescued."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from support.histories import HANDS
from support.serving import eventually, fold, refused, server_process, serving

from sevenstud.server.storage import summaries
from sevenstud.server.storage.database import FILE_NAME, Database
from sevenstud.server.storage.games import StoredGame
from sevenstud.study.library import schema as library

DAMAGES = {
    "the game": "UPDATE games SET state = '{' WHERE id = ?",
    "its table": "UPDATE tables SET state = '[]' WHERE game = ?",
    "no text": "UPDATE tables SET state = CAST(x'ff' AS TEXT) WHERE game = ?",
    "one hand": "UPDATE hands SET hand = substr(hand, 1, 50) WHERE game = ? AND number = 1",
}


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute(statement, values)


def two_hands(site, profile, **settings):
    table = site.table(start=False, timer=0, **settings)
    table.join("Ada", profile), table.join("Ben")
    table.do("host", "start")
    table.finish_hand(fold), table.finish_hand(fold)
    return table


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_game_is_on_the_owners_page_and_his_other_hands_are_copied(tmp_path, damage):
    with serving(tmp_path) as site:
        owner = site.become_owner()
        first, _ = sorted([two_hands(site, owner).id for _ in range(2)])
    sql(tmp_path, DAMAGES[damage], first)
    for _ in range(2):  # The second time there is nothing left to copy.
        with serving(tmp_path) as site:
            site.timeout = 200  # The worker may have to compile.
            assert eventually(lambda: site.read(owner, "/owner").json()["damaged"]) == [first]
            site.call(site.parts.own_hands.catch_up(15))
            count = eventually(lambda: site.read(owner, "/library").json()["count"], 100)
            assert count == (3 if damage == "one hand" else 2)
    with serving(tmp_path) as site:
        assert eventually(lambda: site.read(owner, "/owner").json()["damaged"]) == [first]
        site.ask(owner, "/owner/removal", table=first).raise_for_status()
        assert site.read(owner, "/owner").json()["damaged"] == []


def test_a_hand_that_does_not_fit_its_game_is_skipped_too(tmp_path):
    with serving(tmp_path) as site:
        site.timeout, owner = 200, site.become_owner()
        table = two_hands(site, owner)
        strangers = "json_set(hand, '$.players', json('[0, 9]'))"
        sql(tmp_path, f"UPDATE hands SET hand = {strangers} WHERE number = 1")
        assert eventually(lambda: site.read(owner, "/library").json()["count"], 100) == 1
        assert site.read(owner, "/owner").json()["damaged"] == [table.id]


def test_a_season_rebuilds_a_damaged_summary_and_is_never_short_of_a_game(tmp_path):
    with serving(tmp_path) as site:
        ada, owner = site.profile(), site.become_owner()
        club = site.ask(ada, "/clubs", name="Club").json()["club"]
        table = two_hands(site, ada, club=club)
        before = site.get(f"/clubs/{club}").json()
        sql(tmp_path, "UPDATE summaries SET summary = '{}'")
        assert site.get(f"/clubs/{club}").json() == before
        sql(tmp_path, DAMAGES["the game"], table.id)
        assert site.get(f"/clubs/{club}").json() == before  # The summary has been stored again.
        sql(tmp_path, "UPDATE summaries SET summary = '{}'")
        assert refused(site.get(f"/clubs/{club}")) == (503, "storage_failed")
        assert site.read(ada, "/profile").json()["games"] == []
        assert site.read(owner, "/owner").json()["damaged"] == [table.id]


@pytest.mark.parametrize("damage", DAMAGES)
def test_anothers_damaged_game_is_on_the_owners_page_once_it_is_visited(tmp_path, damage):
    with serving(tmp_path) as site:
        owner, table = site.become_owner(), two_hands(site, None)
    sql(tmp_path, DAMAGES[damage], table.id)
    with serving(tmp_path) as site:
        site.get(f"{table.path}/log")
        assert site.read(owner, "/owner").json()["damaged"] == [table.id]


def test_a_start_loads_only_what_it_must_and_goes_on_after_a_fault(tmp_path, monkeypatch):
    async def load(stored):
        loaded.append(stored.id)
        raise RuntimeError

    with serving(tmp_path) as site:
        running, ended = [site.table("Ada", "Ben", tournament={}) for _ in range(2)]
        ended.do("host", "end", now=True)
        old, missing, _ = [site.table("Ada", "Ben") for _ in range(3)]
    sql(tmp_path, "UPDATE summaries SET format = 2 WHERE game = ?", old.id)
    sql(tmp_path, "DELETE FROM summaries WHERE game = ?", missing.id)
    loaded = []
    monkeypatch.setattr(StoredGame, "load", load)
    monkeypatch.setattr(summaries, "_PAGE", 2)
    with serving(tmp_path):
        eventually(lambda: old.id in loaded)
    assert loaded == [running.id, missing.id, old.id]


@pytest.mark.slow
@pytest.mark.parametrize("size", [0, 100])
def test_an_emptied_database_is_refused_and_left_as_it_is(tmp_path, sevenstud, size):
    data = tmp_path / "data"
    with server_process(data) as site:  # It is killed, so its journal is left.
        site.table("Ada", "Ben")
    os.truncate(data / FILE_NAME, size)
    before = contents(data)
    assert before[data / f"{FILE_NAME}-wal"]
    for command in (["serve", "--no-browser", "--port=0"], ["owner"], ["backup"]):
        done = sevenstud(*command, "--data=data", status=1)
        assert "the file is empty" in done.stderr and not done.stdout
    assert [path.suffix for path in tmp_path.glob("sevenstud-*")] == [".partial"]
    assert {path: text for path, text in contents(data).items() if path.suffix != ".log"} == {
        path: text for path, text in before.items() if path.suffix != ".log"
    }


def test_a_first_start_that_was_cut_short_is_no_emptied_database(tmp_path):
    (tmp_path / f"{FILE_NAME}.partial").touch()
    with Database(tmp_path) as database:
        assert database.games == 0


def run_without_privilege(*arguments):
    """Root writes anywhere, unless it gives that up."""
    command = [sys.executable, "-m", "sevenstud", *map(str, arguments)]
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("as root, it needs setpriv")
        command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *command]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="a folder has no such mode there")
@pytest.mark.parametrize("left", ["by a stop", "by a crash", "with half its journal"])
def test_a_read_only_folder_is_backed_up_whole_and_gives_its_statistics(tmp_path, sevenstud, left):
    data = tmp_path / "data"
    sevenstud("import", "--data=data", HANDS)
    statistics = sevenstud("stats", "--csv", "--data=data").stdout
    with (serving if left == "by a stop" else server_process)(data) as site:
        table = two_hands(site, None)
        view = table.view("Ada")
    if left == "with half its journal":
        (data / f"{FILE_NAME}-shm").unlink()
    for path in [*data.iterdir(), data]:
        path.chmod(0o500)
    before = contents(data)

    assert run_without_privilege("stats", "--csv", f"--data={data}").stdout == statistics
    done = run_without_privilege("backup", f"--data={data}", tmp_path)
    assert (done.returncode, done.stderr) == (0, "") and contents(data) == before
    (copy,) = tmp_path.glob("sevenstud-*")
    assert sorted(path.name for path in copy.iterdir()) == [library.FILE_NAME, FILE_NAME]
    with serving(copy) as table.site:
        assert table.view("Ada") == view
