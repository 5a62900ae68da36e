"""Going through files of hands, for the commands that read them."""

import difflib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import typer

from sevenstud import history
from sevenstud.cli.console.progress import ProgressBar
from sevenstud.cli.console.terminal import complain, open_console, safe
from sevenstud.history import Replay
from sevenstud.history.files import history_files
from sevenstud.history.judge import STATUSES


def place_of(replay: Replay) -> str:
    record = replay.record
    number = "" if record.hand is None else f", hand {record.hand}"
    return safe(f"{record.file}, line {record.line}{number}")


class Import:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.files = [file for path in paths for file in history_files(path)]
        self.counts: Counter[str] = Counter()

    def replays(self, *, explain: bool = True, show_progress: bool = True) -> Iterator[Replay]:
        """Replay every hand. To `explain` is to give the cause of each that is not verified."""
        errors = open_console(stderr=True)
        sizes = [file.stat().st_size if file.is_file() else 0 for file in self.files]
        done, total = 0, sum(sizes)
        with ProgressBar("kB read", errors) as progress:
            for file, size in zip(self.files, sizes, strict=True):
                for hands, record in enumerate(history.read(file)):
                    replay = history.replay(record)
                    self.counts[replay.status] += 1
                    if show_progress:
                        # Within a file, guess that a hand takes about a kilobyte.
                        progress(min(done + 1000 * hands, done + size) // 1000, total // 1000)
                    if explain and replay.reason:
                        note = f"{place_of(replay)}: {replay.status}. {safe(replay.reason)}"
                        errors.print(note, soft_wrap=True)
                    yield replay
                done += size

    def players_called(self, typed: str, names: set[str], kind_of_hand: str = "hand") -> set[str]:
        """Return the name, or else its spellings by case. If there is none, say so and exit."""
        chosen = {typed} & names or {n for n in names if n.casefold() == typed.strip().casefold()}
        if not chosen:
            having = sorted([name for name in names if typed.casefold() in name.casefold()])
            near = having[:3] or difflib.get_close_matches(typed[:100], names)
            hint = f" Did you mean {' or '.join(near)}?" if near else ""
            complain(f"No verified {kind_of_hand} has a player called {typed[:100]}.{hint}")
            self.finish()
            raise typer.Exit(1)
        return chosen

    def finish(self, *notes: str, stderr: bool = True) -> None:
        """Give the count by status, and exit with status 1 if any hand was at fault."""
        counts = [f"{self.counts[each]:,} {each}" for each in STATUSES if self.counts[each]]
        open_console(stderr=stderr).print(f"{', '.join(counts)}.", *notes, soft_wrap=True)
        if self.counts["disputed"] or self.counts["unreadable"]:
            raise typer.Exit(1)
