import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("SEVENSTUD_EXAMPLES", "200")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# These show up any use of the locale's encoding.
ENCODING_WARNINGS = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "default::EncodingWarning"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each start of the real command takes about a second. Only the promises are worth that."""
    for item in items:
        if "sevenstud" in item.fixturenames and item.path.parent.name != "compat":
            item.add_marker("slow")


@pytest.fixture
def real_hands():
    """Other people's hand histories, which cannot be shipped with the project."""
    folder = Path(os.environ.get("SEVENSTUD_REAL_HANDS", ROOT.parent / "shared" / "hands"))
    if not folder.is_dir():
        pytest.skip("no real hand histories: set SEVENSTUD_REAL_HANDS to their folder")
    return folder


@pytest.fixture
def sevenstud(tmp_path):
    """Run the real command in an empty folder."""

    def run(*arguments, typed="", status=0, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "sevenstud", *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | ENCODING_WARNINGS | {"COLUMNS": "200"} | environment,
            timeout=200,
        )
        assert "Traceback" not in done.stderr or "--only-hand" in arguments, done.stderr
        assert not re.search(r"src.sevenstud.*EncodingWarning", done.stderr), done.stderr
        done.stderr = re.sub(r".*EncodingWarning.*\n(  .*\n)?", "", done.stderr)  # Libraries' own.
        assert done.returncode == status, done.stdout[-2000:] + done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def _chromium():
    from support import browsing

    missing = None
    if not browsing.find_chromium():
        missing = "no Chromium on PATH or in SEVENSTUD_CHROMIUM"
    elif not browsing.AXE.exists():
        missing = "axe-core is not installed: run npm ci"
    if missing:
        (pytest.fail if os.environ.get("SEVENSTUD_NEEDS_BROWSER") else pytest.skip)(missing)
    with browsing.chromium() as browser:
        yield browser


@pytest.fixture
def browser(_chromium):
    yield _chromium
    for context in _chromium.contexts:
        context.close()
