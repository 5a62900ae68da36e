"""Going through hands, from files or from the library, for the commands that read them."""

import difflib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from sevenstud import history
from sevenstud.cli.console.importing import (
    add_files,
    bring_up_to_date,
    counted,
    existing_library,
    files_in,
    place_of,
)
from sevenstud.cli.console.progress import ProgressBar
from sevenstud.cli.console.terminal import complain, open_console, safe
from sevenstud.engine.variants import VARIANTS
from sevenstud.errors import StudError, quote
from sevenstud.history import Replay
from sevenstud.study.library import layout
from sevenstud.study.library.database import Db, opened
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.hands import count, every_id, records
from sevenstud.study.library.importing import HAND_SIZE

if TYPE_CHECKING:
    from sevenstud.study.library.selection import Contents, Selection

SITES_LISTED = 20


class Hands(ExitStack):
    """Those in some files, or with no paths those in the library.

    To be filtered or added up, files are first read into a scratch library.
    """

    def __init__(
        self,
        paths: Sequence[Path] | None,
        data: Path | None = None,
        filters: Filters | None = None,
        *,
        needs_text: bool = True,
        will_change: bool = False,
    ) -> None:
        super().__init__()
        self.files = files_in(paths or ())
        self.filters = filters or Filters()
        self.counts: Counter[str] = Counter()
        self._repeats = self._not_his = 0
        self._data, self._needs_text, self._will_change = data, needs_text, will_change

    @cached_property
    def db(self) -> Db:
        if self.files:
            db = self.enter_context(opened(None))
            tally = add_files(db, self.files, keeps_text=self._needs_text)
            self.counts = tally.statuses
            self._repeats = self.counts["verified"] - count(db, "verified")
            return db
        path = existing_library(self._data)
        db = self.enter_context(opened(path, only_reads=not self._will_change))
        bring_up_to_date(db)
        return db

    @cached_property
    def contents(self) -> "Contents":
        from sevenstud.study.library.selection import load

        contents = load(self.db)
        if self.filters.opponent is not None and not contents.ids_called(self.filters.opponent):
            self._refuse_name(self.filters.opponent, contents.names.values())
        if self.filters.site is not None:
            self._check_site(self.filters.site, list(contents.games.values()))
        return contents

    def _check_site(self, typed: str, games: list[layout.Game]) -> None:
        if games and not any(map(Filters(site=typed).allow, games)):
            sites = ", ".join(sorted({game.site for game in games})[:SITES_LISTED])
            raise StudError("bad_filter", f"No hand is from {quote(typed)}. There are: {sites}.")

    def select(self, player: str | None = None, *, in_rows: bool = False) -> "Selection":
        """Several players may have the name, if each is to be shown `in_rows` of his own."""
        import numpy as np

        from sevenstud.study.library.selection import select

        chosen = select(self.contents, replace(self.filters, player=player))
        if player is not None and not in_rows:
            self._check_is_one(player, chosen["player"].tolist())
        if (opponent := self.filters.opponent) is not None:
            seats, hands = self.contents.seats, self.contents.hand_of
            at_the_table = seats["player"][np.isin(hands, hands[chosen.seats])].tolist()
            self._check_is_one(opponent, at_the_table)
        for typed in filter(None, (player, opponent)):
            self._tell_of_namesakes(typed)
        if player is not None and not len(chosen.verified()):
            everyone = select(self.contents, Filters(variant=self.filters.variant)).verified()
            players = set(everyone["player"].tolist())
            if players.isdisjoint(self.contents.ids_called(player)):
                self._refuse_name(player, [self.contents.names[id] for id in players])
        return chosen

    def _check_is_one(self, typed: str, among: list[int]) -> None:
        """The owner's hands are his on any site, but two strangers must not be added up."""
        ids = set(self.contents.ids_called(typed)).intersection(among)
        if len(ids) > 1 and not ids <= set(self.contents.own):
            choices = _some_of([self.contents.names[id] for id in ids])
            message = f"{len(ids):,} players are called {quote(typed)}. Name one: {choices}."
            raise StudError("bad_filter", message)

    def _tell_of_namesakes(self, typed: str) -> None:
        """A bare name is the owner's, though he may have meant an opponent who has it too."""
        contents = self.contents
        players, taken = contents.unjoined.players, contents.ids_called(typed)
        others = [
            label
            for id, label in contents.names.items()
            if players[id].name.casefold() == typed.strip().casefold() and id not in taken
        ]
        if others:
            choices = _some_of(others)
            note = f"{quote(typed)} is taken to be {players[taken[0]].in_full}, not {choices}."
            open_console(stderr=True).print(safe(note), soft_wrap=True)

    def own_seats(self, player: str | None) -> "Selection":
        """Return those of a player, or else of whoever's history each hand is."""
        if player is None and len(self.contents.seats) and not self.contents.own_names:
            some = _some_of(list(self.contents.names.values()))
            message = f"These hands are no one player's. Name one with --player, such as: {some}."
            raise StudError("no_hands", message)
        chosen = self.select(player)
        if player is not None:
            return chosen
        self._not_his = len(chosen.where(chosen["role"] == layout.WATCHED).one_a_hand())
        return chosen.where(chosen["role"] == layout.HERO)

    def ids(self, player: str | None = None) -> list[int]:
        """Return the library's hands that fit, in the order of play.

        With no player named, what is asked of a seat is asked of the owner's, where he has one.
        """
        if self.filters == Filters() and player is None:
            return every_id(self.db)
        chosen = self.select(player)
        if player is None:
            chosen = chosen.where(chosen["role"] != layout.OPPONENT)
        return chosen.in_order_of_play().hand_ids()

    def replays(self, *, explain: bool = True, show_progress: bool = True) -> Iterator[Replay]:
        if self.files and self.filters == Filters():
            yield from self._from_files(explain, show_progress)
            return
        ids = self.ids()
        with ProgressBar("hands") as progress:
            for done, record in enumerate(records(self.db, ids)):
                replay = history.replay(record)
                if not self.files:  # Files were counted as they were read.
                    self.counts[replay.status] += 1
                if show_progress:
                    progress(done, len(ids))
                yield replay

    def _from_files(self, explain: bool, show_progress: bool) -> Iterator[Replay]:
        errors = open_console(stderr=True)
        sizes = [file.stat().st_size if file.is_file() else 0 for file in self.files]
        done, total = 0, sum(sizes)
        with ProgressBar("kB read", errors) as progress:
            for file, size in zip(self.files, sizes, strict=True):
                for hands, record in enumerate(history.read(file)):
                    replay = history.replay(record)
                    self.counts[replay.status] += 1
                    if show_progress:
                        progress((done + min(HAND_SIZE * hands, size)) // 1000, total // 1000)
                    if explain and replay.reason:
                        note = f"{place_of(replay)}: {replay.status}. {safe(replay.reason)}"
                        errors.print(note, soft_wrap=True)
                    yield replay
                done += size

    def count(self, chosen: "Selection") -> None:
        """Files are counted whole, and of the library only what was chosen."""
        if not self.files:
            statuses = chosen.one_a_hand()["status"].tolist()
            self.counts = Counter([layout.RANKED[status] for status in statuses])

    def _refuse_name(self, typed: str, names: Iterable[str]) -> None:
        names, variant = set(names), self.filters.variant
        kind_of_hand = f"hand of {VARIANTS[variant].title}" if variant else "hand"
        having = sorted([name for name in names if typed.casefold() in name.casefold()])
        near = having[:3] or difflib.get_close_matches(typed[:100], names)
        hint = f" Did you mean {' or '.join(near)}?" if near else ""
        complain(f"No verified {kind_of_hand} has a player called {typed[:100]}.{hint}")
        if self.files:
            self.finish()
        raise typer.Exit(1)

    @property
    def repeats_noted(self) -> list[str]:
        return [f"{self._repeats:,} repeated, and counted once."] if self._repeats else []

    def zones_noted(self, chosen: "Selection") -> list[str]:
        kinds = chosen.one_a_hand()["time_kind"].tolist()
        count = kinds.count(layout.TIME_KINDS.index("as_written"))
        return [f"{count:,} with no known time zone, taken as written."] if count else []

    def filters_noted(self, chosen: "Selection", player: str | None, *, is_own: bool) -> list[str]:
        """Say how many more hands the same command would have chosen with no filter."""
        from sevenstud.study.library.selection import select

        if self.filters == Filters():
            return []
        every, whose = select(self.contents, Filters(player=player)), player
        if player is None and is_own:
            every, whose = every.where(every["role"] == layout.HERO), "the owner"
        total = len(every.one_a_hand())
        if not (left_out := total - len(chosen.one_a_hand())):
            return []
        among = "" if whose is None else f" of {safe(whose)}'s {total:,}"
        is_by_variant = self.filters == Filters(variant=self.filters.variant)
        return [
            f"{left_out:,}{among} left out by {'--variant' if is_by_variant else 'the filters'}."
        ]

    def finish(self, *notes: str, stderr: bool = True) -> None:
        """Give the count by status, and exit with status 1 if a file's hand was at fault."""
        if self._not_his:
            notes += (f"{self._not_his:,} left out, as nobody's own; --player NAME takes them in.",)
        open_console(stderr=stderr).print(counted(self.counts), *notes, soft_wrap=True)
        if self.files and (self.counts["disputed"] or self.counts["unreadable"]):
            raise typer.Exit(1)


def _some_of(labels: list[str]) -> str:
    return ", ".join(map(repr, sorted(labels)[:SITES_LISTED]))
