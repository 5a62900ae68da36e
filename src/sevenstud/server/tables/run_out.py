"""Showing an all-in a street at a time. The hand is over and paid already; this is only a show."""

import time
from collections.abc import Sequence

from msgspec.json import decode

from sevenstud.engine.run_out import run_out
from sevenstud.engine.view import View
from sevenstud.rules import Seat
from sevenstud.server.games.game import Game
from sevenstud.server.games.results import standings_of
from sevenstud.server.views.seats import card_codes, low_model, ranking_model
from sevenstud.server.worker.parent import Worker
from sevenstud.table.table import Deal
from sevenstud.wire.views import RunOutModel, RunOutSeat, RunOutStreet

STREET_SECONDS = 2.0


class RunOut:
    def __init__(self, deal: Deal, before: Game) -> None:
        self.deal, self.before = deal, before
        self._standings = standings_of(before)
        self._streets = run_out(deal.view(None))
        self._chances: Sequence[dict[Seat, float]] = [{} for _ in self._streets]
        self._seconds = min(before.pause, STREET_SECONDS)
        self.started = time.time()
        self.ends = time.monotonic() + self._seconds * len(self._streets)

    async def work_out_chances(self, worker: Worker) -> None:
        chances = await worker.run(
            "sevenstud.server.tables.table_jobs:all_in_chances", self._streets
        )
        self._chances = decode(chances, type=list[dict[Seat, float]])

    def model(self) -> RunOutModel:
        streets = [
            RunOutStreet(view.street, [self._seat(view, s, chances) for s in view.live])
            for view, chances in zip(self._streets, self._chances, strict=True)
        ]
        return RunOutModel(round(self.started, 1), self._seconds, streets, self._standings)

    def _seat(self, view: View, seat: Seat, chances: dict[Seat, float]) -> RunOutSeat:
        return RunOutSeat(
            player=self.deal.players[seat],
            stack=view.seats[seat].stack,
            cards=card_codes(view.seats[seat].cards),
            ranking=ranking_model(view, seat),
            low=low_model(view, seat),
            chance=chances.get(seat),
        )
