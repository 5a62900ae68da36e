"""Which hands the Review page shows. They are always one person's, in one currency."""

from dataclasses import replace

import numpy as np

from sevenstud.study.library import layout
from sevenstud.study.library.contents import Contents, Selection
from sevenstud.study.library.database import Db
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.page.coach_report import GradedHands
from sevenstud.study.library.search import select


class AccountHands:
    """If the filters name no player or currency that has hands, the commonest is chosen.

    `player` is empty for an owner who is shown under all of his several names. Each selection
    narrows the one before: `everywhere` has the player's seats, `all_his` those in the currency,
    `filtered` those that pass the filters, and `fitting` those that also have the chosen leak.
    """

    def __init__(self, db: Db, contents: Contents, filters: Filters) -> None:
        self.contents, self.players = contents, _players(contents)
        self.player = self._player_called(filters.player)
        self.everywhere = his = self._his(Filters())
        # A bare name, as in an old bookmark, may be several players'.
        rivals = contents.ids_called(filters.opponent) if filters.opponent else []
        self.opponent = contents.names[rivals[0]] if rivals else filters.opponent
        filtered = self._his(replace(filters, opponent=self.opponent, currency=None))
        self.currencies = _currencies(his)
        likeliest = (_currencies(filtered) or self.currencies)[0]
        self.currency = next((c for c in self.currencies if c == filters.currency), likeliest)
        self.all_his, self.filtered = self._in_currency(his), self._in_currency(filtered)
        self.graded = GradedHands(db, self.filtered, filters.leak)
        self.fitting = self.graded.with_the_leak() if filters.leak else self.filtered

    def _player_called(self, typed: str | None) -> str:
        contents = self.contents
        if typed and (ids := contents.ids_called(typed)):
            player = contents.names[ids[0]]
            if len(select(contents, Filters(player=player))):
                return player
        return "" if len(contents.own) > 1 else self.players[0]

    def _his(self, filters: Filters) -> Selection:
        chosen = select(self.contents, replace(filters, player=self.player or None))
        return chosen if self.player else chosen.in_role(layout.HERO)

    def _in_currency(self, chosen: Selection) -> Selection:
        has_it = self.contents.by_game(lambda game: game.currency == self.currency, bool)
        return chosen.where(has_it[chosen["game"]])


def _currencies(chosen: Selection) -> list[str]:
    return chosen.commonest(lambda game: game.currency)


def _players(contents: Contents) -> list[str]:
    """The owner's names come first, and then the rest by their hands."""
    counts = np.bincount(contents.seats["player"])
    others = [contents.names[id] for id in np.argsort(-counts, kind="stable") if counts[id]]
    anonymous = contents.names.get(contents.anonymous, "")
    every = dict.fromkeys([*contents.own_names, *others])
    return [name for name in every if name != anonymous] or [anonymous]
