"""Libraries as releases stored them. Never regenerate stored/.

Version 0.2 made the one in format 1 from the files beside it, and misread most of them.
"""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.libraries import import_files, in_zone, join, notes_in, rows_in

from sevenstud.cli.console.importing import open_library
from sevenstud.study.library import hands, schema
from sevenstud.study.library.contents import load
from sevenstud.study.library.database import opened
from sevenstud.study.library.filters import Filters, Listing
from sevenstud.study.library.luck import work_out_luck
from sevenstud.study.library.page.requests import overview
from sevenstud.study.library.updating import updating

STORED = Path(__file__).with_name("stored")
FILES = sorted((STORED / "library-format-1" / "hands").iterdir())
NOTES = {260000000002: (True, "Bén never folds")}


def copy_of(format, folder):
    return Path(shutil.copy(STORED / f"library-format-{format}" / schema.FILE_NAME, folder))


@pytest.mark.parametrize("format", range(1, len(schema.MIGRATIONS) + 1))
def test_it_becomes_what_its_files_would_give_today_and_keeps_what_he_added(tmp_path, format):
    with opened(copy_of(format, tmp_path)) as db, opened(None) as fresh:
        list(updating(db))
        import_files(fresh, FILES)
        join(fresh, "Ann (PokerStars)", "Ann (iPoker)", "Zoë", "Annie")
        work_out_luck(db), work_out_luck(fresh)
        assert rows_in(db, "session") == rows_in(fresh, "session")
        assert len(hands.every_id(db)) == 10 and notes_in(db) == NOTES
        assert hands.at_address(db, "efe234fe5814befcbd2fa577").number == 260000000002


def test_what_version_0_2_misread_is_mended(tmp_path):
    with opened(copy_of(1, tmp_path)) as db, in_zone("UTC"):
        list(updating(db))
        rows = {(row["player"], row["session"]): row for row in rows_in(db, "session")}
        assert "Ã" not in "".join(load(db).names.values())
        assert rows["Bén (PokerStars)", "2026-03-04 23:13"]["net"] == "-6.10"
        assert rows["Bob (PokerStars)", "2026-03-04 17:00"]["net"] == "-0.52"  # He cashed out.
        assert rows["Bob (iPoker)", "2026-03-04 12:00"]["net"] == "-0.60"
        assert rows["Ann", "2026-03-04 23:13"]["hands"] == 3  # One was at "21:7:15".
        assert rows["Ada", "2026-07-02 02:30"]["hands"] == 1  # 22:30 EDT
        assert rows["Ann (WPN)", "2026-03-04 12:00"]["net"] == "-0.25"
        assert rows["p1 (first.phh)", "undated"]["hands"] == 1


def test_any_command_brings_it_up_to_date_and_leaves_a_copy_of_the_old_file(tmp_path, sevenstud):
    copy_of(1, tmp_path)
    rows = json.loads(sevenstud("stats", "--json", "--data=.", "--player=Zoë").stdout)["players"]
    assert [(row["player"], row["hands"], row["net"]) for row in rows] == [("Ann", 6, "20.65")]
    with closing(sqlite3.connect(tmp_path / "library.sqlite3.format-1")) as old:
        assert old.execute("SELECT count(*) FROM names WHERE name = 'ZoÃ«'").fetchone() == (1,)


def test_the_command_and_review_each_say_once_that_hands_may_be_missing(tmp_path, sevenstud):
    old, new = copy_of(1, tmp_path), tmp_path / "new.sqlite3"
    said = ["may add hands" in sevenstud("stats", "--data=.").stderr for _ in range(2)]
    assert said == [True, False]
    with opened(new) as db:
        import_files(db, FILES[:1])
    told = [overview(each, Filters(), Listing(), True).may_lack_hands for each in (old, old, new)]
    assert told == [True, False, False]


def test_a_read_only_folder_gives_todays_figures_and_stays_as_it_is(tmp_path, monkeypatch):
    path = copy_of(1, tmp_path)
    before = path.read_bytes()
    path.chmod(0o400), tmp_path.chmod(0o500)
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions do not stop an administrator.
    try:
        with open_library(tmp_path, only_reads=True) as db:
            assert "Bén (PokerStars)" in load(db).names.values()
    finally:
        tmp_path.chmod(0o700)
    assert path.read_bytes() == before and not list(tmp_path.glob("*.format-1"))
