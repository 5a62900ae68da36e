"""Telling whoever started a bot how it is doing."""

from collections.abc import Callable

from sevenstud.money import Unit
from sevenstud.wire.views import NoticeModel, TableView

_STATUSES = {
    "waiting": "Waiting for the host to start.",
    "running": "Playing.",
    "paused": "The game is paused.",
}


class News:
    def __init__(self, tell: Callable[[str], object], table: TableView) -> None:
        self._tell, self._unit = tell, Unit(table.settings.currency, table.settings.decimals)
        self._table: TableView | None = None
        self._net = 0

    def note(self, table: TableView) -> None:
        """Tell what has changed since the last view."""
        before, self._table = self._table, table
        is_new_status = before is None or table.status != before.status
        if is_new_status and table.status in _STATUSES:
            self._tell(_STATUSES[table.status])
        if before and table.notice != before.notice and (lateness := _lateness(table.notice)):
            self._tell(f"{lateness} The timer is {table.settings.timer:g} seconds.")

    def note_result(self, hand: int, won: int) -> None:
        self._net += won
        if won:
            signed = self._unit.signed
            self._tell(f"Hand {hand}: {signed(won)}, which makes {signed(self._net)} in all.")

    def sum_up(self) -> None:
        paid = _in_the_pot(self._table) if self._table else 0
        left_behind = (
            f"It left mid-hand, with {self._unit.show(paid)} in the pot. Besides that, its"
        )
        self._tell(f"{left_behind if paid else 'Its'} net is {self._unit.signed(self._net)}")


def _lateness(notice: NoticeModel | None) -> str | None:
    if notice is None or notice.kind not in ("timed_out", "sat_out"):
        return None
    move = f", and the table made it {notice.move.replace('_', ' ')}" if notice.move else ""
    return f"The bot ran out of time in hand {notice.hand}{move}."


def _in_the_pot(table: TableView) -> int:
    if table.hand is None or table.hand.over:
        return 0
    began = [each.starting_stack for each in table.hand.players if each.player == table.you]
    stacks = [seat.stack for seat in table.seats if seat.player == table.you]
    return began[0] - stacks[0] if began and stacks else 0
