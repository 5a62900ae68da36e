import csv
import io
import sqlite3

import pytest

from sevenstud import StudError
from sevenstud.plumbing import databases
from sevenstud.plumbing.spreadsheets import as_text
from sevenstud.server.storage.database import Database
from sevenstud.study.library.schema import open_library


def test_a_network_path_becomes_an_address_that_sqlite_takes(tmp_path):
    path = tmp_path / "a b#.sqlite3"
    databases.create(path, ["CREATE TABLE t (x);"])
    with_a_host = path.as_uri().replace("file:///", "file://")  # as for \\host\share on Windows
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(with_a_host, uri=True)
    for uri in (with_a_host, path.as_uri()):
        db = sqlite3.connect(f"{databases.without_a_host(uri)}?mode=ro", uri=True)
        assert db.execute("SELECT count(*) FROM t").fetchone() == (0,)
        db.close()


@pytest.mark.parametrize("opening", [Database, lambda folder: open_library(folder / "library")])
def test_an_old_sqlite_is_refused_before_anything_is_stored(tmp_path, monkeypatch, opening):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(StudError, match=r"needs SQLite 3\.30 or later"):
        opening(tmp_path)
    assert [path for path in tmp_path.iterdir() if path.stat().st_size] == []


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("name", ["a;=1+1;", 'a;"=1+1";', "a\t@x", "=1;-2", "a; +1", "a\n=1"])
def test_no_name_makes_a_formula_whichever_separator_the_spreadsheet_uses(name, separator):
    written = io.StringIO()
    csv.writer(written).writerow(["first", as_text(name), 1])
    rows = csv.reader(io.StringIO(written.getvalue()), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.strip(' "')[:1] in tuple("=+-@")]


def test_an_ordinary_name_is_left_as_it_is():
    assert [as_text(name) for name in ("Ann-Marie", "a;b", "דנה")] == ["Ann-Marie", "a;b", "דנה"]
