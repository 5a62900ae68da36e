"""The first release, installed with the libraries that it was released with."""

import compileall
import subprocess
import sys
import venv
from pathlib import Path

COMMIT = "bc71041"
ROOT = Path(__file__).resolve().parent.parent


def released_python(*extras: str) -> list[str]:
    """Return the command for its interpreter. The first call installs it under .cache/."""
    folder = ROOT / ".cache" / "-".join([COMMIT, sys.implementation.cache_tag, *extras])
    # Isolated, or PYTHONPATH could put the present code in its place.
    python = [str(folder / "bin" / "python"), "-I"]
    if not (installed := folder / "installed").exists():
        print(f"Installing {COMMIT} into {folder} ...", file=sys.stderr)
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        source = folder / "source.tar.gz"
        archive = ["git", "archive", "--prefix=sevenstud/", f"--output={source}", COMMIT]
        subprocess.run(archive, cwd=ROOT, check=True)
        pins = folder / "constraints.txt"
        show = ["git", "show", f"{COMMIT}:constraints.txt"]
        pins.write_bytes(subprocess.check_output(show, cwd=ROOT))
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*python, *install, "-c", pins, source, *extras], check=True)
        installed.touch()
    # Installing compiles the peer's source, so ours must not be compiled anew in each timed run.
    compileall.compile_dir(ROOT / "src", quiet=1)
    return python
