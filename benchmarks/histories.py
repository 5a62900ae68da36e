"""Reading and replaying PHH beside PokerKit, and how `stats` scales over site hands.

Usage: histories.py [--quick], which leaves the site hands out.
"""

import re
import sys
import tempfile
from collections import deque
from pathlib import Path
from statistics import median

import peer  # noqa: F401  # It silences PokerKit's warning about free folds.
from pokerkit import HandHistory
from rounds import interleave, machine, ratio, time_and_memory

from sevenstud import FixedLimit, arena, history

SAMPLES = Path(__file__).parent.parent / "tests" / "hands"
RULES = FixedLimit(ante=840, bring_in=1680, small_bet=3360, big_bet=6720)


def ours(path: Path) -> int:
    return sum(history.replay(record).status == "verified" for record in history.read(path))


def theirs(path: Path) -> int:
    with path.open("rb") as file:
        return sum(not deque(hand, maxlen=1)[0].status for hand in HandHistory.load_all(file))


def write_site_files(folder: Path, files: int) -> None:
    """Write files of 1,000 hands, each with its own number, among 5,000 changing opponents."""
    texts = [path.read_text("utf-8") for path in sorted(SAMPLES.iterdir())]
    hands = [hand for text in texts for hand in re.split(r"\n\n+", text) if "SUMMARY" in hand]
    folder.mkdir()
    for file in range(files):
        numbered = []
        for number in range(1000 * file, 1000 * file + 1000):
            hand = re.sub(r"#\d+:", f"#{number}:", hands[number % len(hands)])
            numbered.append(re.sub(r"\bBo\b", f"Bo{number % 5000}", hand))
        (folder / f"{file}.txt").write_text("\n\n".join(numbered), "utf-8")


def main() -> None:
    print(machine())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        path = folder / "hands.phhs"
        arena.run(["rookie"] * 6, hands=120, seed=1, rules=RULES, stack=840_000, save=path)
        assert ours(path) == theirs(path) == 120
        rates = interleave({"ours": lambda: ours(path), "theirs": lambda: theirs(path)})
        times = ratio(*rates.values())
        print(f"PHH: {median(rates['ours']):,.0f} hands/s, {times:.1f} times PokerKit")
        for files in () if "--quick" in sys.argv else (10, 100):
            write_site_files(folder / str(files), files)
            seconds, memory = time_and_memory("stats", "--json", str(folder / str(files)))
            print(f"{1000 * files:,} site hands: {seconds:.1f} s, {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
