"""Importing hands and asking the library, beside `sevenstud replay` of the same files.

The hands are six-handed PokerStars ones among 5,000 names, in files of 1,000.
`replay` reads and checks every hand, which any question would have to do without a library.

Usage: library.py [HANDS...], by default 10,000 and 100,000.
"""

import sys
import tempfile
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from rounds import machine, time_and_memory
from support.site_writers import NOON, written

from sevenstud import Deck, FixedLimit, Hand, bots
from sevenstud.study.library.filters import Filters, Listing
from sevenstud.study.library.page.requests import overview
from sevenstud.study.library.schema import FILE_NAME

RULES = FixedLimit(small_bet=100, big_bet=200, ante=10, bring_in=50)
A_FILE, PLAYED, OPPONENTS = 1000, 2000, 5000
QUESTIONS = {
    "one player since a day": ["--player=Hero", "--since=2026-03-06", "--json"],
    "everyone, by the pot": ["--min-pot=3", "--players=5-8"],
    "his sessions": ["--by=session"],
    "everyone, as JSON": ["--variant=high", "--json"],
}


def played_hands() -> list[Hand]:
    """Rookies play six-handed. One stack in ten is short, so some go all-in."""
    rng, rookie, hands = Random(1), bots.create("rookie"), []
    for _ in range(PLAYED):
        stacks = [rng.randint(100, 900) if rng.random() < 0.1 else 5000 for _ in range(6)]
        deck = Deck.shuffled(rng)
        hand = deck.deal(Hand.start(RULES, stacks))
        while hand.to_act is not None:
            hand = deck.deal(hand.act(rookie.act(hand.view(hand.to_act), rng)))
        hands.append(hand)
    return hands


def write_files(folder: Path, hands: list[Hand], count: int) -> None:
    """Each hand has its own number and time, and the opponents change every 50 hands."""
    folder.mkdir()
    for file in range(count // A_FILE):
        texts = []
        for number in range(A_FILE * file, A_FILE * (file + 1)):
            names = ["Hero", *(f"Player{(number // 50 * 5 + n) % OPPONENTS}" for n in range(5))]
            when = NOON + timedelta(days=number // 250, minutes=number % 250)
            texts.append(written("pokerstars", hands[number % PLAYED], number, when, names=names))
        (folder / f"{file}.txt").write_text("".join(texts), "utf-8")


def page_seconds(data: Path, listing: Listing) -> float:
    times = []
    for _ in range(5):
        start = perf_counter()
        overview(data / FILE_NAME, Filters(), listing, is_owners=True)
        times.append(perf_counter() - start)
    return median(times)


def measure(folder: Path, hands: list[Hand], count: int) -> None:
    files, data = folder / f"hands-{count}", folder / f"data-{count}"
    write_files(files, hands, count)
    baseline, _ = time_and_memory("replay", "--json", str(files))
    print(f"{count:,} hands. Replaying the files: {baseline:.1f} s")

    def tell(work: str, seconds: float, memory: float) -> None:
        print(f"  {work}: {seconds:.2f} s, {baseline / seconds:.1f} times, {memory / 1e6:.0f} MB")

    tell("import", *time_and_memory("import", f"--data={data}", str(files)))
    for name, flags in QUESTIONS.items():
        runs = [time_and_memory("stats", f"--data={data}", *flags) for _ in range(3)]
        tell(name, *map(median, zip(*runs, strict=True)))
    pages = page_seconds(data, Listing("worst")), page_seconds(data, Listing(by="opponent"))
    print("  the page's answer: {:.2f} s; by opponent {:.2f} s".format(*pages))
    print(f"  on the disk: {(data / FILE_NAME).stat().st_size / 1e6:.0f} MB", flush=True)


def main() -> None:
    print(machine())
    hands = played_hands()
    # Not the system's temporary folder, which is often in memory.
    with tempfile.TemporaryDirectory(dir=".") as name:
        write_files(warm := Path(name, "warm"), hands, A_FILE)
        time_and_memory("stats", str(warm))  # The first all-in compiles.
        for count in map(int, sys.argv[1:]) if sys.argv[1:] else (10_000, 100_000):
            measure(Path(name), hands, count)


if __name__ == "__main__":
    main()
