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
    def __init__(self, tell: Callable[[str], object]) -> None:
        self.tell = tell
        self._table: TableView | None = None

    def note(self, table: TableView) -> None:
        """Tell what has changed since the last view."""
        before, self._table = self._table, table
        is_new_status = before is None or table.status != before.status
        if is_new_status and table.status in _STATUSES:
            self.tell(_STATUSES[table.status])
        if before and table.notice != before.notice and (lateness := _lateness(table.notice)):
            self.tell(f"{lateness} The timer is {table.settings.timer:g} seconds.")
        if before and (won := _net(table) - _net(before)):
            unit, number = _unit(table), _hand_just_ended(before, table)
            hand = "Since the last news" if number is None else f"Hand {number}"
            self.tell(f"{hand}: {unit.signed(won)}, which makes {unit.signed(_net(table))} in all.")

    def sum_up(self) -> None:
        if not (table := self._table):
            return
        unit, paid = _unit(table), _in_the_pot(table)
        left_behind = f"It left {unit.show(paid)} in the pot. Apart from that, its"
        self.tell(f"{left_behind if paid else 'Its'} net is {unit.signed(_net(table))}")


def _lateness(notice: NoticeModel | None) -> str | None:
    if notice is None or notice.kind not in ("timed_out", "sat_out"):
        return None
    move = f", and the table made it {notice.move.replace('_', ' ')}" if notice.move else ""
    return f"The bot ran out of time in hand {notice.hand}{move}."


def _hand_just_ended(before: TableView, table: TableView) -> int | None:
    """Views can be dropped, so the one that brings the news may be of another hand already."""
    hand = table.hand
    if hand and hand.over and any(each.player == table.you for each in hand.players):
        return hand.number
    return before.hand.number if before.hand and not before.hand.over else None


def _net(table: TableView) -> int:
    return sum([row.net for row in table.standings if row.player == table.you])


def _in_the_pot(table: TableView) -> int:
    if table.hand is None or table.hand.over:
        return 0
    began = [each.starting_stack for each in table.hand.players if each.player == table.you]
    stacks = [seat.stack for seat in table.seats if seat.player == table.you]
    return began[0] - stacks[0] if began and stacks else 0


def _unit(table: TableView) -> Unit:
    return Unit(table.settings.currency, table.settings.decimals)
