"""A player, apart from his chips: whether he is there, and what was done without his asking."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from sevenstud.engine.actions import ActionKind
from sevenstud.table.table import Reason

TIMEOUTS_TO_SIT_OUT = 2
NoticeKind = Literal["timed_out", "sat_out", "removed", "bot_failed", "rebuy_refused"]


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that happened to a player without his asking. It stands until he plays again."""

    kind: NoticeKind
    hand: int
    move: ActionKind | None = None  # the one that was made for him


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    name: str
    bot: str | None = None  # its kind
    sitting_out: bool = False
    timeouts: int = 0  # in a row
    notice: Notice | None = None
    was_removed: bool = False

    def back(self) -> Self:
        return replace(self, sitting_out=False, timeouts=0, notice=None)

    def after_move(self, hand: int, move: ActionKind, reason: Reason | None) -> Self:
        if reason is None:
            # A bot moves again too soon for anyone to have read about its failure.
            is_fresh = self.bot and self.notice and self.notice.hand == hand
            if is_fresh or not (self.notice or self.timeouts):
                return self
            return replace(self, timeouts=0, notice=None)
        if reason == "bot_failed":
            return replace(self, notice=Notice("bot_failed", hand, move))
        if reason != "timed_out":
            # The rest of his hand is played for him, and its fold matters more than a check.
            told = self.notice
            if told and told.move and told.hand == hand and move == "fold":
                return replace(self, notice=replace(told, move=move))
            return self
        timeouts = self.timeouts + 1
        if timeouts < TIMEOUTS_TO_SIT_OUT:
            return replace(self, timeouts=timeouts, notice=Notice("timed_out", hand, move))
        notice = Notice("sat_out", hand, move)
        return replace(self, timeouts=timeouts, sitting_out=True, notice=notice)
