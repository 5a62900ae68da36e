import re
import subprocess
import sys

import pytest
from support.commands import every_command
from typer.main import get_command
from typer.testing import CliRunner

from sevenstud.cli.application import COMMANDS, create_app


@pytest.mark.parametrize("name", ["", "library", *every_command()])
def test_help_has_every_flag_and_no_python(name):
    app = create_app(name.split()[:1] or COMMANDS)
    command = get_command(app)
    for word in name.split():
        command = command.commands[word]
    text = CliRunner().invoke(app, [*name.split(), "--help"]).output
    assert text.startswith("Usage: ")
    assert not re.search(r"[<>{}]|\b(None|False|True|INTEGER|TEXT)\b", text)
    for flag in [flag for each in command.params for flag in each.opts if flag.startswith("-")]:
        assert flag in text


def test_a_command_loads_no_other_and_nothing_heavy_for_its_help():
    command = [sys.executable, "-v", "-m", "sevenstud", "convert", "--help"]
    told = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    loaded = set(re.findall(r"^import '([\w.]+)'", told, re.MULTILINE))
    assert {name for name in loaded if ".commands." in name} == {"sevenstud.cli.commands.convert"}
    assert loaded.isdisjoint({"numpy", "numba", "fastapi"})


def test_odds_points_to_equity(sevenstud):
    assert "'equity'" in sevenstud("odds", "AsKs", status=2).stderr
