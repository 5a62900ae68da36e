"""A whole library's facts as arrays, and choosing among them."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sevenstud.cards import RANKS
from sevenstud.study.library import layout
from sevenstud.study.library.database import Db, reading
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.layout import Game
from sevenstud.study.starting_hands import group_names

Array = NDArray[Any]
_SEAT = np.dtype(layout.SEAT_FIELDS)
_HAND = np.dtype(
    [("id", "i8"), ("status", "i1"), ("game", "i4"), ("played", "f8"), ("pot", "f8"), ("n", "i4")]
)
_AT_A_TIME = 5000


@dataclass(frozen=True)
class Contents:
    """`hands` are in the order that they were added, and `seats` in theirs. A hand with no time was
    played at NaN, and one in which no cards were dealt has no seats."""

    hands: Array
    seats: Array
    luck: Array  # by seat, in chips
    names: dict[int, str]
    games: dict[int, Game]
    marked: Array  # the hands' ids
    aliases: dict[int, int]  # the names that now stand only for another

    @cached_property
    def hand_of(self) -> Array:
        """By seat, a place among the hands."""
        return np.repeat(np.arange(len(self.hands), dtype=np.int32), self.hands["n"])

    @cached_property
    def first_seat(self) -> Array:
        return np.asarray(np.cumsum(self.hands["n"]) - self.hands["n"])

    @cached_property
    def own_names(self) -> list[str]:
        """Those whose hole cards the histories were dealt, the most frequent first."""
        counts = Counter(self.seats["player"][self.seats["role"] == layout.HERO].tolist())
        return [self.names[player] for player, _ in counts.most_common()]

    def by_game(self, measure: Callable[[Game], object], kind: type = float) -> Array:
        """Return a table to be indexed by the hands' `game`."""
        table: Array = np.zeros(max(self.games, default=0) + 1, kind)
        for id, game in self.games.items():
            table[id] = measure(game)
        return table

    def ids_called(self, typed: str) -> list[int]:
        """Find a name, or else its spellings by case."""
        exact = [id for id, name in self.names.items() if name == typed]
        folded = typed.strip().casefold()
        found = exact or [id for id, name in self.names.items() if name.casefold() == folded]
        return [self.aliases.get(id, id) for id in found]


@dataclass(frozen=True)
class Selection:
    """`seats` are places among those of the `contents`, in order."""

    contents: Contents
    seats: Array

    def __len__(self) -> int:
        return len(self.seats)

    def __getitem__(self, field: str) -> Array:
        """Return a field of each seat, or of its hand."""
        if field in (_SEAT.names or ()):
            return np.asarray(self.contents.seats[field][self.seats])
        return np.asarray(self.contents.hands[field][self._hands])

    @cached_property
    def _hands(self) -> Array:
        return np.asarray(self.contents.hand_of[self.seats])

    @property
    def places(self) -> Array:
        """Each seat's, in its own hand."""
        return np.asarray(self.seats - self.contents.first_seat[self._hands])

    def where(self, which: Array | slice) -> "Selection":
        return replace(self, seats=self.seats[which])

    def verified(self) -> "Selection":
        return self.where(self["status"] == layout.VERIFIED)

    def in_order_of_play(self) -> "Selection":
        """Those with no time come first, as they were added."""
        return self.where(np.argsort(np.nan_to_num(self["played"], nan=0), kind="stable"))

    def one_a_hand(self) -> "Selection":
        return self.where(np.diff(self._hands, prepend=-1) != 0)

    def hand_ids(self) -> list[int]:
        return list(self.one_a_hand()["id"].tolist())

    def against(self) -> tuple["Selection", Array]:
        """Return these seats once for each opponent in their hands, and those opponents' ids."""
        contents = self.contents
        own = np.full(len(contents.hands), -1)
        own[self._hands] = self.seats
        facing = own[contents.hand_of]
        others = np.flatnonzero((facing >= 0) & (facing != np.arange(len(facing))))
        return replace(self, seats=facing[others]), contents.seats["player"][others]


def load(db: Db) -> Contents:
    chunks, packed = [np.empty(0, _HAND)], bytearray()
    with reading(db):
        query = f"SELECT id, status, game, played, pot, length(seats) / {_SEAT.itemsize}, seats"
        cursor = db.execute(f"{query} FROM hands ORDER BY id")
        while rows := cursor.fetchmany(_AT_A_TIME):
            chunks.append(np.array([row[:-1] for row in rows], _HAND))
            packed += b"".join([row[-1] for row in rows])
        names = db.execute("SELECT id, name, joined_to FROM names").fetchall()
        games = db.execute(f"SELECT id, {', '.join(Game._fields)} FROM games").fetchall()
        marked = db.execute("SELECT hand FROM notes WHERE is_marked").fetchall()
        all_ins = db.execute("SELECT hand, luck FROM all_ins WHERE luck IS NOT NULL").fetchall()
    hands, seats = np.concatenate(chunks), np.frombuffer(packed, _SEAT)
    for id, _, joined_to in names:
        if joined_to:  # An opponent on one site may have the name that he has on another.
            is_his = (seats["player"] == id) & (seats["role"] != layout.OPPONENT)
            seats["player"][is_his] = joined_to
    contents = Contents(
        hands,
        seats,
        np.zeros(len(seats)),
        {id: name for id, name, _ in names},
        {id: Game(*row)._replace(is_tournament=bool(row[5])) for id, *row in games},
        np.array(marked, np.int64).reshape(-1),
        {id: main for id, _, main in names if main and id not in seats["player"]},
    )
    firsts = contents.first_seat[np.searchsorted(hands["id"], [hand for hand, _ in all_ins])]
    for first, (_, text) in zip(firsts, all_ins, strict=True):
        luck = json.loads(text)
        contents.luck[first : first + len(luck)] = luck
    return contents


def select(contents: Contents, filters: Filters) -> Selection:
    seats = contents.seats
    wanted = _hands_wanted(contents, filters)[contents.hand_of]
    if filters.player is not None:
        wanted &= np.isin(seats["player"], contents.ids_called(filters.player))
    if filters.opponent is not None:
        is_he = np.isin(seats["player"], contents.ids_called(filters.opponent))
        his = np.bincount(contents.hand_of[is_he], minlength=len(contents.hands))
        wanted &= his[contents.hand_of] > is_he
    if filters.street:
        wanted &= seats["street"] >= filters.street
    if filters.result:
        wanted &= seats["net"] > 0 if filters.result == "won" else seats["net"] < 0
    chosen = Selection(contents, np.flatnonzero(wanted))
    return chosen.where(_starts_with(chosen, filters.start)) if filters.start else chosen


def _hands_wanted(contents: Contents, filters: Filters) -> Array:
    hands = contents.hands
    wanted: Array = contents.by_game(filters.allow, bool)[hands["game"]]
    if filters.since:
        wanted &= hands["played"] >= _midnight(filters.since)
    if filters.until:
        wanted &= hands["played"] < _midnight(filters.until + timedelta(1))
    if filters.players:
        wanted &= np.isin(hands["n"], filters.players)
    if filters.min_pot is not None:
        wanted &= hands["pot"] >= filters.min_pot
    if filters.max_pot is not None:
        wanted &= hands["pot"] <= filters.max_pot
    if filters.marked:
        wanted &= np.isin(hands["id"], contents.marked)
    return wanted


def _midnight(day: date) -> float:
    return datetime.combine(day, time()).timestamp()


def _starts_with(chosen: Selection, start: str) -> Array:
    if start.islower():

        def place(game: Game) -> int:
            names = group_names(game.variant)
            return names.index(start) if start in names else -1

        return np.asarray(chosen.contents.by_game(place, int)[chosen["game"]] == chosen["start"])
    # A door card alone says nothing of a starting hand.
    fits: Array = chosen["start"] != layout.UNKNOWN
    for rank, count in Counter(start).items():
        fits &= (chosen["cards"] >> 2 == RANKS.index(rank)).sum(axis=1) >= count
    return fits
