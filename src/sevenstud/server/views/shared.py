"""What the views of all a game's tables have in common. Most moves leave it as it is."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from sevenstud.engine.hand import starting_stacks_of
from sevenstud.server.games.game import Game
from sevenstud.server.games.results import standings_of
from sevenstud.server.views.tournament import AllIn, LevelTime, as_before, tournament_model
from sevenstud.table.cash import CashGame
from sevenstud.table.settle_up import transfers
from sevenstud.table.table import Deal, PlayerId
from sevenstud.wire.stakes import StakesModel, stakes_model
from sevenstud.wire.views import Removed, StandingModel, TournamentModel, TransferModel, Waiter


class OnShow(NamedTuple):
    """An all-in, and the game as it was just before that ended."""

    deal: Deal
    before: Game


class SharedView:
    """`running_out` has a tournament's all-ins that are being shown, by their tables."""

    def __init__(
        self,
        game: Game,
        time: LevelTime,
        trouble: str | None = None,
        running_out: Mapping[int, OnShow] | None = None,
    ) -> None:
        self._game, self._time, self.trouble = game, time, trouble
        self._running_out = running_out or {}
        self._cash = game.contest if isinstance(game.contest, CashGame) else None

    def holds_for(
        self, game: Game, time: LevelTime, trouble: str | None, running_out: Mapping[int, OnShow]
    ) -> bool:
        def outline(game: Game) -> object:
            return [(table.occupants, table.hands) for table in game.tables]

        if (time, trouble, outline(game)) != (self._time, self.trouble, outline(self._game)):
            return False
        return running_out.keys() == self._running_out.keys() and game.differs_only_in_tables(
            self._game
        )

    def standings_at(self, at: int) -> list[StandingModel]:
        if not (all_in := self.all_in_elsewhere(at)):
            return self.standings
        return [
            replace(row, net=all_in[row.player].stack - row.bought) if row.player in all_in else row
            for row in self.standings
        ]

    def tournament_at(self, at: int) -> TournamentModel | None:
        if not (self._tournament and (all_in := self.all_in_elsewhere(at))):
            return self._tournament
        earlier = [each.before.tournament for on, each in self._running_out.items() if on != at]
        placed = set.intersection(*[set(each.places) for each in earlier if each])
        return as_before(self._tournament, all_in, placed)

    def all_in_elsewhere(self, at: int) -> dict[PlayerId, AllIn]:
        """A table's own view comes with its run-out. The others must not tell how that ends."""
        return {
            who: AllIn(table + 1, stack)
            for table, (deal, _) in self._running_out.items()
            if table != at
            for who, stack in zip(deal.players, starting_stacks_of(deal.hand), strict=True)
        }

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
    def standings(self) -> list[StandingModel]:
        return standings_of(self._game)

    @cached_property
    def transfers(self) -> list[TransferModel]:
        if not self._cash or self._game.status != "ended":
            return []
        nets = {row.player: row.net for row in self.standings if not row.bot}
        return [TransferModel(*each) for each in transfers(nets)]

    @cached_property
    def waiting(self) -> list[Waiter]:
        cash = self._cash
        return [Waiter(who, cash.players[who].name) for who in cash.waiting] if cash else []

    @cached_property
    def removed(self) -> list[Removed]:
        """Not one who still has his seat, as letting him back would look like an undo."""
        return [
            Removed(who, player.name)
            for who, player in enumerate(self._game.contest.players)
            if player.was_removed and not (player.bot or self._game.is_leaving(who))
        ]

    @cached_property
    def next_stakes(self) -> StakesModel | None:
        rules = self._cash.next_rules if self._cash else None
        return stakes_model(rules, self._game.unit) if rules else None

    @cached_property
    def _tournament(self) -> TournamentModel | None:
        tournament = self._game.tournament
        return tournament_model(tournament, self._time) if tournament else None
