"""Finding the seats that pass some filters."""

from collections import Counter
from datetime import date, datetime, time, timedelta, tzinfo

import numpy as np

from sevenstud.cards import RANKS
from sevenstud.study.library import layout
from sevenstud.study.library.contents import Array, Contents, Selection
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.groups import grouped
from sevenstud.study.library.layout import GameKind
from sevenstud.study.starting_hands import group_names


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
    if filters.show == "showdown":
        wanted &= seats["street"] == layout.SHOWDOWN
    if filters.show in ("won", "lost"):
        wanted &= seats["net"] > 0 if filters.show == "won" else seats["net"] < 0
    chosen = Selection(contents, np.flatnonzero(wanted))
    chosen = _in_period(chosen, filters.period) if filters.period else chosen
    return chosen.where(_starts_with(chosen, filters.start)) if filters.start else chosen


def _hands_wanted(contents: Contents, filters: Filters) -> Array:
    hands = contents.hands
    wanted: Array = contents.by_game(filters.allow, bool)[hands["game"]]
    if filters.since:
        wanted &= hands["played"] >= _midnight(filters.since, contents.zone)
    if filters.until:
        wanted &= hands["played"] < _midnight(filters.until + timedelta(1), contents.zone)
    if filters.players:
        wanted &= np.isin(hands["n"], filters.players)
    if filters.min_pot is not None:
        wanted &= hands["pot"] >= filters.min_pot
    if filters.max_pot is not None:
        wanted &= hands["pot"] <= filters.max_pot
    if filters.show == "marked":
        wanted &= np.isin(hands["id"], contents.marked)
    return wanted


def _midnight(day: date, zone: tzinfo | None) -> float:
    return datetime.combine(day, time(), zone).timestamp()


def _starts_with(chosen: Selection, start: str) -> Array:
    if start.islower():

        def place(game: GameKind) -> int:
            names = group_names(game.variant)
            return names.index(start) if start in names else -1

        return np.asarray(chosen.contents.by_game(place, int)[chosen["game"]] == chosen["start"])
    # A door card alone says nothing of a starting hand.
    fits: Array = chosen["start"] != layout.UNKNOWN
    for rank, count in Counter(start).items():
        fits &= (chosen["cards"] >> 2 == RANKS.index(rank)).sum(axis=1) >= count
    return fits


def _in_period(chosen: Selection, name: str) -> Selection:
    """Keep the session or the month that has this name."""
    groups, names = grouped(chosen, "session" if ":" in name else "month")
    return chosen.where(groups == (names.index(name) if name in names else -1))
