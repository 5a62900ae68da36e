"""Whose hands, and which of them, the review page's filters ask for."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from sevenstud.server.study import library_models as models
from sevenstud.server.study.library_report import Judged
from sevenstud.study.library import filters, layout
from sevenstud.study.library.database import Db
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.groups import in_period
from sevenstud.study.library.selection import Contents, Selection, select

T = TypeVar("T")


class Asked:
    """A question put to a library that has hands. It is about one player, in one currency.

    Of `all_his` seats, those `filtered` pass the filters, and those `fitting` have the leak too.
    """

    def __init__(self, db: Db, contents: Contents, question: models.Question) -> None:
        self.contents, self.question = contents, question
        self.players = _players(contents)
        self.player, his = self._player_and_seats()
        # A bare name, as in an old bookmark, may be several players'.
        rivals = contents.ids_called(question.opponent) if question.opponent else []
        self.opponent = contents.names[rivals[0]] if rivals else question.opponent or None
        wanted = replace(_filters(question), player=self.player, opponent=self.opponent)
        filtered = select(contents, wanted)
        if question.period:
            filtered = in_period(filtered, question.period)
        self.currencies = offered(his, lambda game: game.currency)
        self.currency = self._currency(filtered)
        self.all_his, self.filtered = self._in_currency(his), self._in_currency(filtered)
        self.judged = Judged(db, self.filtered)
        self.fitting = self.judged.with_leak(question.leak) if question.leak else self.filtered

    def _player_and_seats(self) -> tuple[str, Selection]:
        """The one who is asked for, unless he has no hands any more."""
        contents, name = self.contents, self.question.player
        if name and (ids := contents.ids_called(name)):
            player = contents.names[ids[0]]
            if len(seats := select(contents, Filters(player=player))):
                return player, seats
        return self.players[0], select(contents, Filters(player=self.players[0]))

    def _currency(self, filtered: Selection) -> str:
        wanted = self.question.currency
        if wanted and wanted in self.currencies:
            return wanted
        return (offered(filtered, lambda game: game.currency) or self.currencies)[0]

    def _in_currency(self, chosen: Selection) -> Selection:
        has_it = self.contents.by_game(lambda game: game.currency == self.currency, bool)
        return chosen.where(has_it[chosen["game"]])


def offered(chosen: Selection, part: Callable[[layout.Game], T]) -> list[T]:
    """Return the values that these seats' games have, the commonest first."""
    counts: dict[T, int] = {}
    for game, count in enumerate(np.bincount(chosen["game"]).tolist()):
        if count:
            value = part(chosen.contents.games[game])
            counts[value] = counts.get(value, 0) + count
    return sorted(counts, key=lambda value: -counts[value])


def _players(contents: Contents) -> list[str]:
    """The owner's names come first, and then the rest by their hands."""
    counts = np.bincount(contents.seats["player"])
    others = [contents.names[id] for id in np.argsort(-counts, kind="stable") if counts[id]]
    anonymous = contents.names.get(contents.anonymous, "")
    every = dict.fromkeys([*contents.own_names, *others])
    return [name for name in every if name != anonymous] or [anonymous]


def _filters(question: models.Question) -> Filters:
    def read(text: str | None, parse: Callable[[str], T]) -> T | None:
        return parse(text) if text else None

    show, street = question.show, read(question.street, filters.parse_street)
    return Filters(
        since=read(question.since, filters.parse_day),
        until=read(question.until, filters.parse_day),
        variant=question.variant,
        no_limit=question.no_limit,
        stakes=read(question.stakes, filters.parse_stakes),
        site=question.site or None,
        tournament=question.tournament,
        players=read(question.players, filters.parse_players),
        start=read(question.start, filters.parse_start),
        street=layout.SHOWDOWN if show == "showdown" else street,
        min_pot=question.min_pot,
        max_pot=question.max_pot,
        result=show if show in ("won", "lost") else None,
        marked=show == "marked",
    )
