"""An all-in's streets, with the hands turned up."""

from collections.abc import Mapping, Sequence

from sevenstud.engine.view import View
from sevenstud.rules import Seat
from sevenstud.server.views.seats import card_codes, low_model, ranking_model
from sevenstud.table.table import PlayerId
from sevenstud.wire.views import RunOutSeat, RunOutStreet

Chances = Sequence[Mapping[Seat, float]]  # for each street


def run_out_streets(
    streets: Sequence[View], players: Sequence[PlayerId], chances: Chances | None
) -> list[RunOutStreet]:
    return [
        RunOutStreet(view.street, [_seat(view, seat, players[seat], known) for seat in view.live])
        for view, known in zip(streets, chances or [{}] * len(streets), strict=True)
    ]


def _seat(view: View, seat: Seat, player: PlayerId, chances: Mapping[Seat, float]) -> RunOutSeat:
    return RunOutSeat(
        player=player,
        stack=view.seats[seat].stack,
        cards=card_codes(view.seats[seat].cards),
        ranking=ranking_model(view, seat),
        low=low_model(view, seat),
        chance=chances.get(seat),
    )
