"""Reading and replaying PHH beside PokerKit."""

import tempfile
from collections import deque
from pathlib import Path
from statistics import median

import peer  # noqa: F401  # It silences PokerKit's warning about free folds.
from pokerkit import HandHistory
from rounds import interleave, machine, ratio

from sevenstud import FixedLimit, arena, history

RULES = FixedLimit(ante=840, bring_in=1680, small_bet=3360, big_bet=6720)


def ours(path: Path) -> int:
    return sum(history.replay(record).status == "verified" for record in history.read(path))


def theirs(path: Path) -> int:
    with path.open("rb") as file:
        return sum(not deque(hand, maxlen=1)[0].status for hand in HandHistory.load_all(file))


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


if __name__ == "__main__":
    main()
