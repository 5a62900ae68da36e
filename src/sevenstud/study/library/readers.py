"""Naming the code that turns a hand's text into what a library stores."""

from sevenstud.plumbing.sources import source_digest

READER_SOURCES = (
    *("history/**/*.py", "engine/*.py"),
    *("cards.py", "lows.py", "money.py", "ranking.py", "rules.py"),
    *("study/rates.py", "study/starting_hands.py"),
    *("study/library/entries.py", "study/library/layout.py"),
    *("study/library/luck.py", "study/library/nameless.py"),
)

# It is taken from the source, so nobody need remember to raise a version. It is taken on import,
# as an upgrade may replace the files under a program that is running.
READERS = source_digest(*READER_SOURCES)
FORMAT_1 = ""  # in place of READERS, for a hand that was stored in library format 1
