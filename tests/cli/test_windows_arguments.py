"""Windows is simulated: both Typer and we are told that no shell has expanded the arguments."""

import json
import os
import subprocess
import sys

import pytest
from support import ROOT
from support.histories import RAKED

AS_ON_WINDOWS = """
import os, types, typer.core
from sevenstud.cli import main, paths

typer.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
paths.SHELL_EXPANDS = False
main()
"""


@pytest.fixture
def on_windows(tmp_path):
    for name in ("1.txt", "[1].txt", "[old]/a.txt", "home/b.txt", "~x.txt", "odds"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(RAKED, "utf-8")

    def run(*arguments):
        home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path / "home"))
        command = [sys.executable, "-c", AS_ON_WINDOWS, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | home).decode()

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
    on_windows("arena", "~/bot.py:MyBot", "caller", "--hands=2", "--save", "~/match.phhs")
    assert (tmp_path / "home" / "match.phhs").exists()
