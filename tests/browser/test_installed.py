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
# This loads the pro's networks, and compiles a few kernels. A move of the pro's would compile most.
USE = """
from sevenstud import bots, equity
bots.create("pro")
print(equity.calculate(["AsAhKd7c7d2c3s", "QcJcTc9c2h3h4d"]).exact, bots.__file__)
"""


def play_a_hand(browser, python, folder):
    with server_process(folder, python=python) as site:
        page = visit(browser, site.url)
        page.get_by_label("The bots' level").select_option("easy")
        page.get_by_role("button", name="Play against bots").click()

        def press_or_finish():
            if page.locator(".moves:enabled").count():
                page.evaluate("document.querySelector('.moves .fold, .moves .stay')?.click()")
            return page.locator(".log .result").count()

        eventually(press_or_finish, seconds=200)
        assert page.faults == []


def test_a_hand_can_be_played_from_the_wheel(browser, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    python = tmp_path / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    (wheel,) = tmp_path.glob("*.whl")
    install = ["--python", python, "install", "--no-compile", "-c", ROOT / "constraints.txt", wheel]
    subprocess.run([*PIP, *install], check=True)
    used = subprocess.check_output([python, "-c", USE], cwd=tmp_path, encoding="utf-8")
    assert used.startswith(f"True {tmp_path}")
    play_a_hand(browser, python, tmp_path / "data")
