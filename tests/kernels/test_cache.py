"""The cache under real faults, each in a copy of the package and in processes of its own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from support import ROOT

from sevenstud.kernels.cache import SOURCES
from sevenstud.plumbing.sources import source_files

# A small kernel compiles quickly. It takes something from each place that a real one can.
PROBE = """
import numpy as np
from sevenstud.kernels.compiling import inline, kernel
from sevenstud.kernels.rng import split
from sevenstud.kernels.lookups import BIT
from sevenstud.ranking import ACE

@kernel
def probe(card):
    return BIT[card], split(1 << 56, 10)[0], ACE

@kernel
def constant(_):
    return 0x1122334455667788

def filling(value):
    return kernel(lambda count: np.full(count, value))

def adding(amount):
    step = inline(lambda number: number + amount)
    return kernel(lambda number: step(number))
"""
SCRIPT = """
import json, pathlib, sys
from sevenstud.kernels.compiling import when_compiling
from sevenstud.kernels.probe import *
compiled = []
with when_compiling(compiled.append):
    answer = {}
print(json.dumps([answer, bool(compiled)]))
"""
USUAL = [2, 5, 12]
CONSTANT = 0x1122334455667788
COMPILED, CACHED = True, False


class Install:
    def __init__(self, root):
        self.root, self.package = root, root / "sevenstud"
        left_out = shutil.ignore_patterns("__pycache__", "server", "web")
        shutil.copytree(ROOT / "src" / "sevenstud", self.package, ignore=left_out)
        (self.package / "kernels" / "probe.py").write_text(PROBE, "utf-8")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        self.environment |= {
            "PYTHONPATH": str(root),
            "PYTHONDONTWRITEBYTECODE": "1",
            "XDG_CACHE_HOME": str(root / "user"),
        }

    def start(self, expression="probe(4)", **options):
        return subprocess.Popen(
            [sys.executable, "-c", SCRIPT.format(expression)],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **options,
        )

    def run(self, expression="probe(4)", **options):
        return outcome(self.start(expression, **options))

    def edit(self, name, old, new):
        text = (self.package / name).read_text("utf-8")
        assert text.count(old) == 1
        (self.package / name).write_text(text.replace(old, new), "utf-8")

    def files(self):
        return sorted(self.root.rglob("*.nb[ic]*"))


def outcome(process):
    """The answer, and whether anything had to be compiled. Nothing else may be said."""
    output, complaints = process.communicate(timeout=200)
    assert (process.returncode, complaints.decode()) == (0, "")
    return tuple(json.loads(output))


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


@pytest.mark.slow
def test_a_change_in_any_file_that_is_compiled_in_is_seen_and_the_old_code_goes(install):
    assert install.run() == (USUAL, COMPILED)
    assert install.run() == (USUAL, CACHED)
    install.edit("kernels/lookups.py", "np.array([1 << 13 *", "np.array([2 << 13 *")
    assert install.run() == ([4, 5, 12], COMPILED)
    install.edit("kernels/rng.py", "fraction * choices", "fraction * (choices + 2)")
    assert install.run() == ([4, 6, 12], COMPILED)
    install.edit("ranking.py", "TEN, ACE = 8, 12", "TEN, ACE = 8, 13")
    assert install.run() == ([4, 6, 13], COMPILED)
    assert len(install.files()) == 1


def test_every_module_that_the_kernels_load_is_among_the_sources():
    code = """if True:
        import importlib, pkgutil, sys, sevenstud.kernels as kernels
        for module in pkgutil.walk_packages(kernels.__path__, "sevenstud.kernels."):
            importlib.import_module(module.name)
        for name, module in sys.modules.items():
            if name.startswith("sevenstud"):
                print(module.__file__)
    """
    output = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    loaded = set(map(Path, output.splitlines()))
    assert {"rollouts.py", "ranking.py"} <= {path.name for path in loaded}
    assert loaded <= set(source_files(*SOURCES, "plumbing/__init__.py", "plumbing/sources.py"))


@pytest.mark.slow
def test_damaged_files_are_rebuilt_in_silence(install):
    each = "[constant(x) for x in (1, 1.0, 1j, True, None, (1, 1))]"
    assert install.run(each) == ([CONSTANT] * 6, COMPILED)
    empty, cut, garbage, flipped, swapped, sound = files = install.files()
    empty.write_bytes(b"")
    cut.write_bytes(cut.read_bytes()[:-100])
    garbage.write_bytes(bytes(range(256)) * 20)
    # One bit of the machine code, which would load and run as if nothing were wrong.
    code = bytearray(flipped.read_bytes())
    code[code.find(CONSTANT.to_bytes(8, "little"))] ^= 1
    flipped.write_bytes(code)
    swapped.write_bytes(sound.read_bytes())
    damaged = [path.read_bytes() for path in files]

    assert install.run(each) == ([CONSTANT] * 6, COMPILED)
    rewritten = [path.read_bytes() != old for path, old in zip(files, damaged, strict=True)]
    assert rewritten == [True] * 5 + [False]
    assert install.run(each) == ([CONSTANT] * 6, CACHED)


@pytest.mark.slow
def test_kernels_made_by_one_function_are_kept_apart(install):
    assert install.run("[adding(1)(10), adding(2)(10)]") == ([11, 12], COMPILED)
    assert install.run("[adding(2)(10), adding(1)(10)]") == ([12, 11], CACHED)


@pytest.mark.slow
def test_they_stay_apart_when_one_is_compiled_beside_another_that_was_cached(install):
    both = "[kernel(1).tolist() for kernel in [filling(1), filling(2)]]"
    assert install.run("filling(1)(1).tolist()") == ([1], COMPILED)
    assert install.run(both) == ([[1], [2]], COMPILED)
    assert install.run(both) == ([[1], [2]], CACHED)


@pytest.mark.slow
def test_of_processes_that_need_a_kernel_at_once_only_one_compiles_it(install):
    running = [install.start("[probe(4), len(probe.stats.cache_misses)]") for _ in range(4)]
    assert sorted(outcome(process)[0] for process in running) == [[USUAL, n] for n in (0, 0, 0, 1)]


@pytest.mark.slow
def test_a_lock_that_is_never_given_up_holds_up_no_cached_kernel_and_no_other_for_ever(install):
    assert install.run() == (USUAL, COMPILED)
    (cached,) = install.root.rglob("probe.*.nbc")
    with FileLock(cached.with_suffix(".lock")):
        assert install.run() == (USUAL, CACHED)
        cached.unlink()
        impatient = (
            "[setattr(sys.modules['sevenstud.kernels.cache'], 'LONGEST_WAIT', 0.1), probe(4)]"
        )
        assert install.run(impatient) == ([None, USUAL], COMPILED)


@pytest.mark.slow
def test_processes_that_compile_at_once_all_leave_sound_files(install):
    numbers = ["10", "10", "0.5", "True"]
    running = [install.start(f"adding(1)({number})") for number in numbers]
    assert [outcome(process)[0] for process in running] == [11, 11, 1.5, 2]
    assert len(install.files()) == 3
    assert install.run("[adding(1)(x) for x in (10, 0.5, True)]") == ([11, 1.5, 2], CACHED)


@pytest.mark.slow
def test_code_loaded_across_an_upgrade_is_not_kept(install):
    lookups = install.package / "kernels" / "lookups.py"
    upgrade = f"pathlib.Path({str(lookups)!r}).write_text('BIT = [0]')"
    assert install.run(f"{upgrade} and probe(4)") == (USUAL, COMPILED)
    assert install.files() == []


@pytest.mark.slow
def test_nor_is_code_whose_lower_layers_were_loaded_before_an_upgrade(install):
    script = """if True:
        import pathlib, time, sevenstud.ranking
        time.sleep(0.05)  # A file's clock ticks only every few milliseconds.
        source = pathlib.Path(sevenstud.ranking.__file__)
        source.write_text(source.read_text("utf-8").replace("= 8, 12", "= 8, 13"), "utf-8")
        from sevenstud.kernels.probe import probe
        assert probe(4)[2] == 12
    """
    subprocess.run([sys.executable, "-c", script], env=install.environment, check=True)
    assert install.run() == ([2, 5, 13], COMPILED)


@pytest.mark.slow
def test_code_compiled_for_debugging_is_kept_apart(install):
    assert install.run() == (USUAL, COMPILED)
    install.environment["NUMBA_BOUNDSCHECK"] = "1"
    assert install.run() == (USUAL, COMPILED)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it moves the user's cache as Linux does")
def test_a_read_only_install_uses_the_users_folder_or_none(install):
    # A file in a folder's place stops even root, as permissions would not.
    (install.package / "kernels" / "__pycache__").touch()
    assert [install.run(), install.run()] == [(USUAL, COMPILED), (USUAL, CACHED)]
    shutil.rmtree(install.root / "user")
    (install.root / "user").touch()
    assert install.run() == (USUAL, COMPILED)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's limits")
def test_a_full_disk_costs_only_the_cache(install):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    assert install.run(preexec_fn=limit) == (USUAL, COMPILED)
    assert install.files() == []


@pytest.mark.slow
def test_the_command_says_that_it_compiles_and_gives_new_odds_after_a_change(install, sevenstud):
    def odds():
        done = sevenstud("equity", "AsAhKd7c7d", "QcJcTc9c2h", **install.environment)
        first, *later = done.stderr.splitlines()
        assert first.startswith("Compiling")
        assert all(line.startswith("Still compiling") for line in later)
        return done.stdout

    assert "54.05%" in odds()
    install.edit("kernels/evaluator.py", "    if flush:", "    if flush < 0:")
    assert "54.05%" not in odds()
