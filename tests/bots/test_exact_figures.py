"""`benchmarks/exact.py`, which the manual's figures for the pro and the master come from."""

import pytest
from support import ROOT
from support.notation import limit

pytestmark = pytest.mark.slow
FOLDER = """
import numpy as np
from sevenstud import Action

class Folder:
    def act(self, view, rng):
        return Action.fold()

    def chances_by_holding(self, view, holdings):
        return {Action.fold() if view.options.to_call else Action.check(): np.ones(len(holdings))}
"""


def test_it_takes_the_whole_pot_from_a_folder_and_least_from_the_master(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    import exact

    (tmp_path / "folder.py").write_text(FOLDER, "utf-8")
    (spot,) = exact.late_spots(limit(variant="razz"), 6, 1).hands
    names = "master", "pro", f"{tmp_path / 'folder.py'}:Folder"
    master, pro, folder = [exact.figures(name, False, spot)[exact.WINS] for name in names]
    assert 0 <= master < pro / 2 < 0.05
    assert folder == pytest.approx(0.5, abs=1e-3)  # Half of the pot was his already.
