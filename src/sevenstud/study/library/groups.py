"""Sorting hands into sessions, months, stakes, games or sites."""

from collections.abc import Callable
from datetime import datetime

import numpy as np

from sevenstud.study.library.contents import Array, Selection
from sevenstud.study.library.filters import Grouping
from sevenstud.study.library.layout import GameKind

SESSION_GAP = 3 * 3600  # seconds without a hand, after which another session begins
UNDATED = "undated"


def grouped(chosen: Selection, by: Grouping) -> tuple[Array, list[str]]:
    """Return each seat's group, and the groups' names in their order."""
    if by == "session":
        # Sessions are the whole library's, so that a filter cannot cut one in two.
        times = np.sort(chosen.contents.hands["played"])
        times = times[~np.isnan(times)]
        starts = times[np.diff(times, prepend=-np.inf) > SESSION_GAP]
        names = [f"{chosen.contents.clock_at(start):%Y-%m-%d %H:%M}" for start in starts]
        return _by_time(chosen, starts, names)
    if by == "month":
        months = _months(chosen)
        starts = np.array([month.timestamp() for month in months])
        return _by_time(chosen, starts, [f"{month:%Y-%m}" for month in months])
    if by == "stakes":
        return by_name(chosen, lambda game: game.stakes, lambda game: game.amounts[::-1])
    return by_name(chosen, lambda game: getattr(game, by))


def by_name(
    chosen: Selection,
    name_of: Callable[[GameKind], str],
    size_of: Callable[[GameKind], tuple[object, ...]] = lambda game: (),
) -> tuple[Array, list[str]]:
    contents = chosen.contents
    games = sorted(contents.games.values(), key=lambda game: (size_of(game), name_of(game)))
    places = {name: place for place, name in enumerate(dict.fromkeys(map(name_of, games)))}
    return contents.by_game(lambda game: places[name_of(game)], int)[chosen["game"]], list(places)


def _by_time(chosen: Selection, starts: Array, names: list[str]) -> tuple[Array, list[str]]:
    played = chosen["played"]
    places = np.searchsorted(starts, played, "right")
    return np.where(np.isnan(played), 0, places), [UNDATED, *names]


def _months(chosen: Selection) -> list[datetime]:
    played = chosen["played"]
    if np.isnan(played).all():
        return []
    first, last = map(chosen.contents.clock_at, (np.nanmin(played), np.nanmax(played)))
    years = range(first.year, last.year + 1)
    return [
        datetime(year, month, 1, tzinfo=first.tzinfo) for year in years for month in range(1, 13)
    ]
