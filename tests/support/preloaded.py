"""A process that loads the program once, and then forks to run each command that it is sent.

A line of its input is a request as JSON, and a line of its output is the exit status.
"""

import gc
import json
import os
import signal
import sys
from importlib import import_module

# The slowest to load. A command loads whatever else it needs.
HEAVY = ("sevenstud.arena", "sevenstud.bots.pro", "sevenstud.equity", "sevenstud.study")


def preload():
    from numba.core.registry import cpu_target

    from sevenstud.cli.application import create_app

    create_app()
    for name in HEAVY:
        import_module(name)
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


if __name__ == "__main__":
    gc.disable()
    preload()
    gc.freeze()
    gc.enable()
    if serve():
        import_module("sevenstud.cli").main()
