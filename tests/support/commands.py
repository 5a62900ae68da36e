"""Running the `sevenstud` command in a process of its own, and noting which commands have run."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

SECONDS = 200
# These show up any use of the locale's encoding.
ENCODING_WARNINGS = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "default::EncodingWarning"}
WIDE = {"COLUMNS": "200"}
RUN = set()


def every_command():
    """Return their names, such as `equity` and `library export`."""
    from typer.main import get_command

    from sevenstud.cli.application import create_app

    return [
        f"{name} {inner}".strip()
        for name, command in get_command(create_app()).commands.items()
        for inner in getattr(command, "commands", [""])
    ]


def note_run(*arguments):
    """Count a command as run. The `sevenstud` fixture does this for those that succeed."""
    words = [*map(str, arguments)]
    if words and not {"-h", "--help"} & {*words}:
        RUN.add(" ".join(words[: 2 if words[0] == "library" else 1]))


def start_afresh(arguments, typed, folder, environment):
    """Start it as a user does, which takes a second or more."""
    return subprocess.run(
        [sys.executable, "-m", "sevenstud", *arguments],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=environment,
        timeout=SECONDS,
    )


@contextmanager
def forking():
    """Yield a function like `start_afresh`, which forks a process that has the program loaded."""
    command = [sys.executable, "-P", Path(__file__).with_name("preloaded.py")]
    settings = os.environ | ENCODING_WARNINGS | {"OPENBLAS_NUM_THREADS": "1"} | WIDE
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=settings, **pipes) as parent, TemporaryDirectory() as kept:
        streams = [Path(kept, name) for name in ("stdin", "stdout", "stderr")]

        def fork(arguments, typed, folder, environment):
            for path, text in zip(streams, (typed, "", ""), strict=True):
                path.unlink(missing_ok=True)  # An earlier command's child may still have it open.
                path.write_text(text, "utf-8")
            request = {
                "arguments": arguments,
                "folder": folder,
                "environment": environment,
                "streams": streams,
                "seconds": SECONDS,
            }
            print(json.dumps(request, default=str), file=parent.stdin, flush=True)
            status = int(parent.stdout.readline())
            printed = [path.read_text("utf-8") for path in streams[1:]]
            return subprocess.CompletedProcess(arguments, status, *printed)

        yield fork
