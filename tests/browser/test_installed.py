"""The product as a user installs it: outside the checkout, with none of the tools of the tests."""

import os
import subprocess
import sys

import pytest
from support import ROOT
from support.browsing import visit
from support.serving import eventually, server_process

pytestmark = pytest.mark.slow
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def play_a_hand(browser, python, folder):
    with server_process(folder, python=python) as site:
        page = visit(browser, site.url)
        page.get_by_role("button", name="Play against bots").click()

        def press_or_finish():
            if page.locator(".moves:enabled").count():
                page.evaluate("document.querySelector('.moves .fold, .moves .stay')?.click()")
            return page.locator(".log .result").count()

        eventually(press_or_finish, seconds=200)
        assert page.faults == []


def test_a_hand_can_be_played_from_the_wheel(browser, tmp_path):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    python = tmp_path / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    (wheel,) = tmp_path.glob("*.whl")
    install = ["--python", python, "install", "--no-compile", "-c", ROOT / "constraints.txt", wheel]
    subprocess.run([*PIP, *install], check=True)
    where = [python, "-c", "import sevenstud; print(sevenstud.__file__)"]
    assert str(tmp_path).encode() in subprocess.check_output(where, cwd=tmp_path)
    match = [python, "-m", "sevenstud", "arena", "pro", "caller", "--hands=2", "--jobs=1"]
    assert b"pro" in subprocess.check_output(match, cwd=tmp_path)
    play_a_hand(browser, python, tmp_path / "data")
