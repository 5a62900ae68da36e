"""A whole library loaded as arrays, and a selection of its seats. A seat is a player in a hand."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sevenstud.study.library import layout
from sevenstud.study.library.database import Db
from sevenstud.study.library.layout import GameKind, SitePlayer
from sevenstud.study.library.names import Names, ids_called, labels_of

Array = NDArray[Any]
T = TypeVar("T")
_SEAT = np.dtype(layout.SEAT_FIELDS)
_HAND = np.dtype(
    [
        *[("id", "i8"), ("status", "i1"), ("game", "i4"), ("played", "f8")],
        *[("written", "f8"), ("time_kind", "i1"), ("pot", "f8"), ("at_stake", "f4"), ("n", "i4")],
    ]
)
_AT_A_TIME = 5000


@dataclass(frozen=True)
class Contents:
    """`hands` are in the order that they were added, and `seats` has each hand's seats in turn.

    `played` is NaN for a hand with no time. A hand in which no cards were dealt has no seats.
    A time with no zone is taken to be in `zone`, so that it reads as it was written.
    """

    hands: Array
    seats: Array
    luck: Array  # by seat, in chips
    unjoined: Names
    games: dict[int, GameKind]
    marked: Array  # the hands' ids
    zone: tzinfo | None  # of its days and hours; None is this computer's

    @cached_property
    def hand_of(self) -> Array:
        """For each seat, the index of its hand."""
        return np.repeat(np.arange(len(self.hands), dtype=np.int32), self.hands["n"])

    @cached_property
    def first_seat(self) -> Array:
        return np.asarray(np.cumsum(self.hands["n"]) - self.hands["n"])

    @cached_property
    def names(self) -> dict[int, str]:
        """Each player's label, which no other has."""
        players, joined = self.unjoined.players, self.unjoined.joined
        ids = np.flatnonzero(np.bincount(self.seats["player"])).tolist()
        # His other names still find him, so no opponent may have one of them as his label.
        aliases = [id for id in joined if players[id].name != players[joined[0]].name]
        labels = labels_of({id: players[id] for id in ids + aliases}, self.own)
        return {id: labels[id] for id in ids}

    @cached_property
    def own(self) -> list[int]:
        return _heroes(self.seats)

    @property
    def own_names(self) -> list[str]:
        return [self.names[id] for id in self.own]

    @cached_property
    def anonymous(self) -> int:
        """The one id that all anonymous opponents share, or 0 if there are none."""
        players = self.unjoined.players
        return next((id for id in players if players[id] == layout.ANONYMOUS), 0)

    def clock_at(self, played: float) -> datetime:
        return datetime.fromtimestamp(played, self.zone)

    def by_game(self, measure: Callable[[GameKind], object], kind: type = float) -> Array:
        """Return an array to be indexed by the hands' `game`."""
        values: Array = np.zeros(max(self.games, default=0) + 1, kind)
        for id, game in self.games.items():
            values[id] = measure(game)
        return values

    def ids_called(self, typed: str) -> list[int]:
        """Find the player with this label, or else all who have this name."""
        joined = self.unjoined.joined
        found = ids_called(typed, self.unjoined.labels | self.names, self.unjoined.players)
        return list(dict.fromkeys([joined[0] if id in joined else id for id in found]))


@dataclass(frozen=True)
class Selection:
    """Some of a library's seats. `seats` has their indexes in `contents.seats`."""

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
        """Each seat's number within its own hand."""
        return np.asarray(self.seats - self.contents.first_seat[self._hands])

    def where(self, which: Array | slice) -> "Selection":
        return replace(self, seats=self.seats[which])

    def verified(self) -> "Selection":
        return self.where(self["status"] == layout.VERIFIED)

    def in_role(self, *roles: int) -> "Selection":
        return self.where(np.isin(self["role"], roles))

    def in_order_of_play(self) -> "Selection":
        """Those with no time come first, as they were added."""
        return self.where(np.argsort(np.nan_to_num(self["played"], nan=0), kind="stable"))

    def one_a_hand(self) -> "Selection":
        return self.where(np.diff(self._hands, prepend=-1) != 0)

    def clocks(self) -> list[datetime | None]:
        """What the clock said at each hand: the library's zone's, or else the file's own."""
        return [
            None
            if np.isnan(time)
            else datetime.fromtimestamp(time, UTC if kind != layout.INSTANT else self.contents.zone)
            for time, kind in zip(self["written"].tolist(), self["time_kind"].tolist(), strict=True)
        ]

    def commonest(self, part: Callable[[GameKind], T]) -> list[T]:
        """Return the values that these seats' games have, the commonest first."""
        counts = Counter[T]()
        for game, count in enumerate(np.bincount(self["game"]).tolist()):
            if count:
                counts[part(self.contents.games[game])] += count
        return [value for value, _ in counts.most_common()]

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


def load(db: Db, zone: tzinfo | None = None) -> Contents:
    chunks, packed = [np.empty(0, _HAND)], bytearray()
    db.execute("BEGIN")  # The queries then see one state, though an import goes on.
    with db:
        columns = "id, status, game, played, played, time_kind, pot, at_stake"
        query = f"SELECT {columns}, length(seats) / {_SEAT.itemsize}, seats FROM hands"
        cursor = db.execute(f"{query} ORDER BY id")
        while rows := cursor.fetchmany(_AT_A_TIME):
            chunks.append(np.array([row[:-1] for row in rows], _HAND))
            packed += b"".join([row[-1] for row in rows])
        players = db.execute("SELECT id, name, site, file FROM players").fetchall()
        joined = db.execute("SELECT id FROM players WHERE joined ORDER BY joined, id").fetchall()
        games = db.execute(f"SELECT id, {', '.join(GameKind._fields)} FROM games").fetchall()
        marked = db.execute("SELECT hand FROM notes WHERE is_marked").fetchall()
        all_ins = db.execute("SELECT hand, luck FROM all_ins WHERE luck IS NOT NULL").fetchall()
    hands, seats = np.concatenate(chunks), np.frombuffer(packed, _SEAT)
    seated = set(np.flatnonzero(np.bincount(seats["player"])).tolist())
    names = Names(
        {id: SitePlayer(*player) for id, *player in players if id in seated},
        _heroes(seats),
        set(seats["player"][seats["role"] == layout.WATCHED].tolist()),
        [id for (id,) in joined if id in seated],
    )
    contents = Contents(
        hands,
        seats,
        np.zeros(len(seats)),
        names,
        {id: GameKind(*row)._replace(is_tournament=bool(row[5])) for id, *row in games},
        np.array(marked, np.int64).reshape(-1),
        zone,
    )
    _join(contents)
    _keep_times_as_written(hands, zone)
    firsts = contents.first_seat[np.searchsorted(hands["id"], [hand for hand, _ in all_ins])]
    for first, (_, text) in zip(firsts, all_ins, strict=True):
        luck = json.loads(text)
        contents.luck[first : first + len(luck)] = luck
    return contents


def _heroes(seats: Array) -> list[int]:
    """Return those whose hole cards the histories were dealt, the most frequent first."""
    counts = Counter(seats["player"][seats["role"] == layout.HERO].tolist())
    return [player for player, _ in counts.most_common()]


def _join(contents: Contents) -> None:
    """Give the joined names one id, except where two sit in one hand, which would count twice."""
    if joined := contents.unjoined.joined:
        is_his = np.isin(contents.seats["player"], joined)
        count = np.bincount(contents.hand_of[is_his], minlength=len(contents.hands))
        contents.seats["player"][is_his & (count[contents.hand_of] == 1)] = joined[0]


def _keep_times_as_written(hands: Array, zone: tzinfo | None) -> None:
    has_no_zone = hands["time_kind"] != layout.INSTANT
    hands["played"][has_no_zone] = [
        datetime.fromtimestamp(written, UTC).replace(tzinfo=zone).timestamp()
        for written in hands["written"][has_no_zone].tolist()
    ]
