"""A worker's process. Its pipe closes when the server goes, however it goes, and that ends it."""

import os
import sys

from sevenstud.server.worker.child import serve

answers, sys.stdout = sys.stdout.buffer, sys.stderr
os._exit(serve(sys.stdin.buffer, answers))  # Python would wait for the jobs' threads.
