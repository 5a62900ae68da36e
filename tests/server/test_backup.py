"""Copies: the one that the owner asks for, and the one that a migration keeps."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from support import ROOT
from support.histories import BOTH, HANDS, RAKED
from support.serving import bearer, serving

from sevenstud import history
from sevenstud.history.formats import read_text
from sevenstud.server.storage.backup import back_up
from sevenstud.server.storage.database import FILE_NAME, Database
from sevenstud.study.library import schema as library
from sevenstud.study.library.database import opened

FORMAT_1 = ROOT / "tests/compat/stored/format-1" / FILE_NAME


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def test_a_backup_made_during_play_restores_games_people_and_libraries(tmp_path, sevenstud):
    def libraries(site):
        pages = [site.read(token, "/library").json() for token in (owner, guest)]
        return [[hand["id"] for hand in page["chosen"]["hands"]] for page in pages]

    with serving(tmp_path / "data") as site, ThreadPoolExecutor(1) as pool:
        site.timeout = 200  # The worker may have to compile.
        owner, guest = site.become_owner(), site.profile()
        club = site.ask(guest, "/clubs", name="Thursday").json()["club"]
        for token, text in [(owner, BOTH), (guest, RAKED)]:
            site.post("/library/files?name=a.txt", content=text.encode(), headers=bearer(token))
        hands = libraries(site)
        table = site.table("Ada", "Ben", timer=0, stack=10**6, club=club)
        table.finish_hand()
        before = table.view()["turn"]
        (tmp_path / "copies").mkdir()
        backing_up = pool.submit(sevenstud, "backup", "copies", "--data=data")
        while not backing_up.done():
            table.move()
    (copy,) = (tmp_path / "copies").iterdir()
    assert copy.name in backing_up.result().stdout
    assert {path.suffix for path in copy.rglob("*.*")} == {".sqlite3"}
    shutil.rmtree(tmp_path / "data")

    with serving(copy) as site:
        site.timeout, table.site = 200, site
        assert libraries(site) == hands and all(hands)
        assert site.read(owner, "/owner").json()["clubs"] == [{"club": club, "name": "Thursday"}]
        assert table.view()["turn"] >= before
        table.finish_hand()
        records = list(read_text(table.get("Ada", "/hands.phhs").text, ""))
        assert [record.hand for record in records] == list(range(1, table.view()["hand"]["number"]))
        assert {history.replay(record).status for record in records} == {"verified"}


def test_a_backup_replaces_nothing_and_names_what_it_could_not_copy(tmp_path, sevenstud):
    data, into = tmp_path / "data", tmp_path / "copies"
    assert "no games or hands" in sevenstud("backup", "--data=data", status=1).stderr
    sevenstud("import", "--data=data", HANDS)
    assert "no folder" in sevenstud("backup", "--data=data", into, status=1).stderr
    into.mkdir()
    first, second = back_up(data, into), back_up(data, into)
    assert first != second and dump(first / library.FILE_NAME) == dump(data / library.FILE_NAME)
    (data / FILE_NAME).write_bytes(b"milk, eggs " * 100)
    with pytest.raises(ValueError, match=f"Cannot copy .*{FILE_NAME}: file is not a database"):
        back_up(data, into)
    assert [path.name for path in into.glob("*.partial/*")] == [library.FILE_NAME]


def test_a_migration_keeps_what_it_found(tmp_path):
    for folder in ("found", "data"):
        (tmp_path / folder).mkdir()
        shutil.copy(FORMAT_1, tmp_path / folder)
    with Database(tmp_path / "data") as database:
        assert database.old_copy == tmp_path / "data" / f"{FILE_NAME}.format-1"
    with Database(tmp_path / "data") as again:
        assert again.old_copy is None
    assert dump(database.old_copy) == dump(tmp_path / "found" / FILE_NAME)


def test_there_is_no_migration_without_its_copy(tmp_path):
    shutil.copy(FORMAT_1, tmp_path)
    before = dump(tmp_path / FILE_NAME)
    (tmp_path / f"{FILE_NAME}.format-1.partial").mkdir()
    with pytest.raises(ValueError, match="Cannot use"):
        Database(tmp_path)
    assert dump(tmp_path / FILE_NAME) == before


def test_a_librarys_migration_keeps_what_it_found_too(tmp_path, monkeypatch):
    path = tmp_path / library.FILE_NAME
    with opened(path) as db:
        db.execute("INSERT INTO sources VALUES ('file', 'a.txt', '')")
    before, version = dump(path), len(library.MIGRATIONS)
    monkeypatch.setattr(library, "MIGRATIONS", [*library.MIGRATIONS, "DELETE FROM sources;"])
    with opened(path):
        assert dump(f"{path}.format-{version}") == before != dump(path)


def test_commits_are_flushed_through_the_drives_cache(tmp_path):
    with Database(tmp_path) as database, opened(tmp_path / library.FILE_NAME) as hands:
        for db in (database._db, hands):
            asked = [
                db.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")
            ]
            assert asked == [(2,), (1,)]


def test_a_folder_of_backups_or_a_file_is_not_taken_for_an_empty_server(tmp_path):
    (copies := tmp_path / "copies").mkdir()
    with Database(tmp_path / "data"):
        backup = back_up(tmp_path / "data", copies)
    with pytest.raises(ValueError, match=f"holds backups.*{backup.name}"):
        Database(copies)
    assert list(copies.iterdir()) == [backup]
    with pytest.raises(ValueError, match="is a file"):
        Database(backup / FILE_NAME)
