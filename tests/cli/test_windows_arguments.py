"""Windows is simulated: both Typer and we are told that no shell has expanded the arguments."""

import json
import os
from types import SimpleNamespace

import pytest
import typer.core
from support import ROOT
from support.histories import RAKED

from sevenstud.cli import application, paths


@pytest.fixture
def on_windows(tmp_path, monkeypatch, capsys):
    for name in ("1.txt", "[1].txt", "[old]/a.txt", "home/b.txt", "~x.txt", "odds"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(RAKED, "utf-8")

    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(paths, "SHELL_EXPANDS", False)
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["sevenstud", *arguments])
        with pytest.raises(SystemExit, match=r"^0$"):
            application.run([*arguments])
        return capsys.readouterr().out

    return run


def test_ranges_are_not_taken_for_files(on_windows):
    result = json.loads(on_windows("equity", "*", "**s", "--trials=10", "--json"))
    assert [player["hand"] for player in result["players"]] == ["*", "**s"]


@pytest.mark.parametrize(
    ("typed", "files"),
    [
        ("*.txt", ["1.txt", "[1].txt", "~x.txt"]),
        ("[1].txt", ["[1].txt"]),
        ("[0-9].txt", ["1.txt"]),
        ("[old]/*.txt", ["[old]/a.txt"]),
        ("**/b.txt", ["home/b.txt"]),
        ("~/*.txt", ["home/b.txt"]),
    ],
)
def test_paths_are_expanded_unless_they_exist_as_typed(on_windows, tmp_path, typed, files):
    lines = on_windows("replay", "--json", typed).splitlines()
    read = [tmp_path / json.loads(line)["file"] for line in lines]
    assert read == [tmp_path / name for name in files]


def test_a_flags_path_and_a_bots_file_may_be_at_home(on_windows, tmp_path):
    (tmp_path / "home" / "bot.py").write_bytes((ROOT / "examples" / "my_bot.py").read_bytes())
    match = "arena", "~/bot.py:MyBot", "caller", "--hands=2", "--jobs=1"
    on_windows(*match, "--save", "~/match.phhs")
    assert (tmp_path / "home" / "match.phhs").exists()
