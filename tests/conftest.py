import gc
import os
import re
import signal
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from support import ROOT, commands

MAKE_TEST = "not slow and not training"


def pytest_configure():
    # Containers often forbid bytecode. Each worker and each command would then compile all again.
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Every core has a test to run already.
    # A shell's background job ignores Ctrl-C, and so would each command that a test sends it to.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    from hypothesis import HealthCheck, settings  # only now, since pytest compiles it anew too

    settings.register_profile(
        "seeded",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=int(os.environ.get("SEVENSTUD_EXAMPLES", "200")),
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is loaded here stays to the end, so looking for garbage in it only costs time."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    report.commands_run = sorted(commands.RUN)  # A report goes from a worker to the main process.
    return report


def pytest_runtest_logreport(report):
    commands.RUN.update(getattr(report, "commands_run", ()))


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session):
    """Fail a whole `make test` that left out a command."""
    result = yield
    config = session.config
    is_whole = config.args_source == config.ArgsSource.TESTPATHS and not (
        config.option.keyword or config.option.lf or config.option.collectonly
    )
    is_main = not hasattr(config, "workerinput")
    if config.option.markexpr == MAKE_TEST and is_whole and is_main and not session.testsfailed:
        left_out = [name for name in commands.every_command() if name not in commands.RUN]
        if left_out:
            session.shouldfail = f"No quick test runs: sevenstud {', '.join(left_out)}"
            session.testsfailed = 1
    return result


@pytest.fixture
def real_hands():
    """Other people's hand histories, which cannot be shipped with the project."""
    folder = Path(os.environ.get("SEVENSTUD_REAL_HANDS", ROOT.parent / "shared" / "hands"))
    if not folder.is_dir():
        pytest.skip("no real hand histories: set SEVENSTUD_REAL_HANDS to their folder")
    return folder


@pytest.fixture(scope="session")
def _fork():
    with commands.forking() if sys.platform == "linux" else nullcontext() as fork:
        yield fork  # Elsewhere forking is missing or unsafe.


@pytest.fixture
def sevenstud(tmp_path, _fork):
    """Run the real command in an empty folder, forked from a process that has it loaded.

    With `afresh=True`, or any variable for its environment, it starts as it does for a user.
    """

    def run(*arguments, typed="", status=0, afresh=False, **variables):
        start = commands.start_afresh if afresh or variables or not _fork else _fork
        environment = os.environ | commands.ENCODING_WARNINGS | commands.WIDE | variables
        done = start([*map(str, arguments)], typed, tmp_path, environment)
        assert "Traceback" not in done.stderr or "--only-hand" in arguments, done.stderr
        assert not re.search(r"src.sevenstud.*EncodingWarning", done.stderr), done.stderr
        done.stderr = re.sub(r".*EncodingWarning.*\n(  .*\n)?", "", done.stderr)  # Libraries' own.
        assert done.returncode == status, done.stdout[-2000:] + done.stderr
        if status == 0:
            commands.note_run(*arguments)
        return done

    return run
