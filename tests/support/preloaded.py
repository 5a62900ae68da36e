"""A process that loads the program once, and then forks to run each command that it is sent.

A line of its input is a request as JSON, and a line of its output is the exit status.
"""

import atexit
import gc
import json
import os
import re
import signal
import sys
import warnings
from importlib import import_module
from pathlib import Path

# Few commands need these, and they are slow to load.
LEFT_OUT = r"sevenstud\.(__main__|server|wire|client|env|cli\.console\.serve|arena\.cluster)"


def preload():
    from numba.core.registry import cpu_target

    import sevenstud
    from sevenstud.history.encodings import decode

    source = Path(sevenstud.__file__).parent
    for path in sorted(source.rglob("*.py")):
        name = ".".join(path.relative_to(source.parent).with_suffix("").parts)
        if not re.match(LEFT_OUT, name):
            import_module(name.removesuffix(".__init__"))
    decode("é".encode("cp1252"))
    cpu_target.target_context.refresh()  # Most of the time that loading a first kernel takes.


def become(arguments, folder, environment, streams, seconds):
    """Make this process what `python -m sevenstud` would be as it calls `main`."""
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path.insert(0, folder)
    sys.argv[1:] = arguments
    signal.alarm(seconds)


def serve():
    """Return True in each child, and False once the input ends."""
    with os.fdopen(os.dup(0), "rb") as requests:  # so that `sys.stdin` stays unread
        for line in requests:
            child = os.fork()
            if not child:
                become(**json.loads(line))
                return True
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    return False


def run_command():
    status = 1

    @atexit.register  # It runs after the command's own handlers.
    def leave():
        """Python would go on to free every module, which takes longer than most commands."""
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)

    try:
        import_module("sevenstud.cli").main()
        status = 0
    except SystemExit as end:
        status = end.code or 0


if __name__ == "__main__":
    warnings.filterwarnings("ignore", category=EncodingWarning)
    warnings.filterwarnings("error", category=EncodingWarning, module="sevenstud")
    gc.disable()
    preload()
    gc.freeze()
    gc.enable()
    if serve():
        run_command()
