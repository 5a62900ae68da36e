"""What the views of all a game's tables have in common. Most moves leave it as it is."""

from functools import cached_property

from sevenstud.server.games.game import Game
from sevenstud.server.games.results import standings_of
from sevenstud.server.views import models
from sevenstud.server.views.stakes import stakes_model
from sevenstud.server.views.tournament import LevelTime, tournament_model
from sevenstud.table.cash import CashGame
from sevenstud.table.levelling import transfers
from sevenstud.table.table import PlayerId


def standing_models(game: Game) -> list[models.Standing]:
    return [models.Standing(*row) for row in standings_of(game)]


class Shared:
    def __init__(self, game: Game, time: LevelTime, trouble: str | None = None) -> None:
        self._game, self._time, self.trouble = game, time, trouble
        self._cash = game.contest if isinstance(game.contest, CashGame) else None

    def holds_for(self, game: Game, time: LevelTime, trouble: str | None) -> bool:
        def outline(game: Game) -> object:
            return [(table.occupants, table.hands) for table in game.tables]

        if (time, trouble, outline(game)) != (self._time, self.trouble, outline(self._game)):
            return False
        return game.has_same_above(self._game)

    def table_for(self, who: PlayerId | None, watch: int | None = None) -> int:
        """Return his own, or else the one that he asks to watch, his last, or the first in use."""
        if (own := self._tables.get(who)) is not None:
            return own
        tournament, in_use = self._game.tournament, self._tables.values()
        last = tournament.players[who].last_table if tournament and who is not None else None
        asked = [
            at for at in (watch - 1 if watch else None, last) if at is not None and at in in_use
        ]
        return asked[0] if asked else min(in_use, default=0)

    @cached_property
    def _tables(self) -> dict[PlayerId | None, int]:
        return {who: at for at, table in enumerate(self._game.tables) for who in table.stacks}

    @cached_property
    def has_players(self) -> bool:
        return self._game.contest.has_players

    @cached_property
    def allows_hints(self) -> bool:
        return self._game.allows_hints

    @cached_property
    def standings(self) -> list[models.Standing]:
        return standing_models(self._game)

    @cached_property
    def transfers(self) -> list[models.Transfer]:
        if not self._cash or self._game.status != "ended":
            return []
        nets = {row.player: row.net for row in self.standings}
        return [models.Transfer(*each) for each in transfers(nets)]

    @cached_property
    def waiting(self) -> list[models.Waiter]:
        cash = self._cash
        return [models.Waiter(who, cash.players[who].name) for who in cash.waiting] if cash else []

    @cached_property
    def next_stakes(self) -> models.Stakes | None:
        rules = self._cash.next_rules if self._cash else None
        return stakes_model(rules, self._game.unit) if rules else None

    @cached_property
    def tournament(self) -> models.Tournament | None:
        tournament = self._game.tournament
        return tournament_model(tournament, self._time) if tournament else None
