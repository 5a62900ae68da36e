"""Showing an all-in a street at a time. The hand is over and paid already; this is only a show."""

import time

from msgspec.json import decode

from sevenstud.engine.run_out import run_out
from sevenstud.rules import Seat
from sevenstud.server.games.game import Game
from sevenstud.server.games.results import standings_of
from sevenstud.server.views.run_out import Chances, run_out_streets
from sevenstud.server.worker.parent import Worker
from sevenstud.table.table import Deal
from sevenstud.wire.views import RunOutModel, TournamentBefore

STREET_SECONDS = 2.0


class RunOut:
    def __init__(self, deal: Deal, before: Game) -> None:
        self.deal, self.before = deal, before
        self._standings = standings_of(before)
        self._streets = run_out(deal.view(None))
        self.chances: Chances | None = None
        self._seconds = min(before.pause, STREET_SECONDS)
        self.started = time.time()
        self.ends = time.monotonic() + self._seconds * len(self._streets)

    async def work_out_chances(self, worker: Worker) -> None:
        chances = await worker.run(
            "sevenstud.server.tables.table_jobs:all_in_chances", self._streets
        )
        self.chances = decode(chances, type=list[dict[Seat, float]])

    def model(self) -> RunOutModel:
        streets = run_out_streets(self._streets, self.deal.players, self.chances)
        tournament = None
        if was := self.before.tournament:
            may_re_enter = list(filter(was.may_re_enter, was.present))
            tournament = TournamentBefore(was.takes_entries, may_re_enter, list(was.places))
        started = round(self.started, 1)
        return RunOutModel(started, self._seconds, streets, self._standings, tournament)
