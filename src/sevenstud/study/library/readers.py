"""Naming the code that turns a hand's text into what a library stores."""

from hashlib import blake2b
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
_SOURCES = (
    *("history/**/*.py", "engine/*.py"),
    *("cards.py", "lows.py", "money.py", "ranking.py", "rules.py"),
    *("study/rates.py", "study/starting_hands.py"),
    *("study/library/entries.py", "study/library/layout.py"),
    *("study/library/luck.py", "study/library/nameless.py"),
)


def _digest() -> str:
    files = [file for pattern in _SOURCES for file in sorted(_PACKAGE.glob(pattern))]
    return blake2b(b"".join([file.read_bytes() for file in files]), digest_size=6).hexdigest()


# It is taken from the source, so that no mend can be forgotten. It is taken at once, as an upgrade
# may replace the files under a program that is running.
READERS = _digest()
FORMAT_1 = ""  # whatever read the hands of that format
