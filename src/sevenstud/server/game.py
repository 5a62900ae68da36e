"""A hosted game as an immutable value: the table, who may speak for whom, and whether it runs."""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal

from sevenstud.engine.actions import Action
from sevenstud.engine.betting import replaced
from sevenstud.engine.deck import Deck
from sevenstud.errors import StudError
from sevenstud.money import Unit
from sevenstud.rules import MIN_PLAYERS, Chips
from sevenstud.server import limits
from sevenstud.table import PlayerId, Table

Status = Literal["waiting", "running", "paused", "ended"]
TIMEOUTS_TO_SIT_OUT = 2


@dataclass(frozen=True, slots=True)
class Member:
    """What the server knows of a player beyond his chips."""

    token_hash: str | None = field(default=None, repr=False)
    bot: str | None = None
    timeouts: int = 0  # in a row
    leaving: bool = False
    rebuying: bool = False

    @property
    def is_absent(self) -> bool:
        """Whether his turns are played for him at once."""
        return self.leaving or self.timeouts >= TIMEOUTS_TO_SIT_OUT


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    table: Table
    unit: Unit
    buy_in: Chips
    timer: float
    pause: float
    host_hash: str = field(repr=False)
    members: tuple[Member, ...] = ()  # by player id
    status: Status = "waiting"
    last_hand: bool = False
    show_dead: bool = True
    turn: int = 0
    moves: tuple[Action, ...] = ()  # of the table's hand, time-outs and bots' moves included

    @property
    def people(self) -> list[PlayerId]:
        """The seated players who are not built-in bots."""
        return [who for who in self.table.seated.values() if not self.members[who].bot]

    @property
    def has_players(self) -> bool:
        """Whether a hand could be dealt. Bots do not play on by themselves."""
        ready = set(self.table.ready.values()) & set(self.people)
        bots = len(self.table.seated) - len(self.people)
        return bool(ready) and len(ready) + bots >= MIN_PLAYERS

    def change(self, who: PlayerId, **fields: Any) -> "Game":
        member = replace(self.members[who], **fields)
        return replace(self, members=replaced(self.members, who, member))

    def join(self, name: str, member: Member) -> "Game":
        self.check_not_ended()
        name = _clean_name(name)
        if self._is_taken(name):
            raise StudError("name_taken", "Someone at this table has that name.")
        if len(self.members) >= limits.PLAYERS_EVER:
            raise StudError("too_many_players", "This table has had too many players.")
        table = self.table.join(name, self.buy_in)
        return replace(self, table=table, members=(*self.members, member))

    def add_bot(self, kind: str) -> "Game":
        names = (f"{kind.title()} {number}" for number in count(1))
        return self.join(next(n for n in names if not self._is_taken(n)), Member(bot=kind))

    def sit(self, who: PlayerId, *, out: bool) -> "Game":
        game = replace(self, table=self.table.change(who, sitting_out=out))
        return game if out else game.change(who, timeouts=0)

    def rebuy(self, who: PlayerId) -> "Game":
        """Top up now, or as soon as the player's hand is over."""
        if self._is_in_hand(who):
            return self.change(who, rebuying=True)
        return replace(self, table=self.table.rebuy(who, self.buy_in))

    def leave(self, who: PlayerId) -> "Game":
        """Free the chair now, or as soon as the player's hand is over."""
        if self._is_in_hand(who):
            return self.change(who, leaving=True)
        return replace(self, table=self.table.change(who, chair=None))

    def end(self, *, now: bool) -> "Game":
        if not self.table.playing:
            return replace(self, status="ended")
        if not now:
            return replace(self, last_hand=True)
        called_off = replace(self.table, hand=None, deck=None, dealt_in=())
        return replace(self, status="ended", table=called_off, moves=())

    def deal(self, deck: Deck) -> "Game":
        table = self.table
        for who in table.seated.values():
            if self.members[who].bot and not table.players[who].stack:
                table = table.rebuy(who, self.buy_in)
        return replace(self, table=table.deal(deck), moves=())._tidied()

    def act(self, action: Action, *, timed_out: bool = False) -> "Game":
        who, table = self.table.to_act, self.table.act(action)
        assert who is not None
        timeouts = self.members[who].timeouts + 1 if timed_out else 0
        game = replace(self, table=table, turn=self.turn + 1, moves=(*self.moves, action))
        game = game.change(who, timeouts=timeouts)
        return (game.sit(who, out=True) if timeouts >= TIMEOUTS_TO_SIT_OUT else game)._tidied()

    def check_not_ended(self) -> None:
        if self.status == "ended":
            raise StudError("game_over", "This game has ended.")

    def _tidied(self) -> "Game":
        """Once a hand is over, do what was waiting for that."""
        if self.table.playing:
            return self
        game = replace(self, status="ended") if self.last_hand else self
        for who in self.table.dealt_in:
            member = self.members[who]
            if member.leaving:
                game = game.leave(who)
            elif member.rebuying and not self.last_hand:
                # He may have won his stack back, and then there is nothing to buy.
                with suppress(StudError):
                    game = game.rebuy(who)
            game = game.change(who, leaving=False, rebuying=False)
        return game

    def _is_in_hand(self, who: PlayerId) -> bool:
        return self.table.playing and who in self.table.dealt_in

    def _is_taken(self, name: str) -> bool:
        seated = (self.table.players[who].name for who in self.table.seated.values())
        return name.casefold() in map(str.casefold, seated)


def _clean_name(typed: str) -> str:
    # Invisible marks could pass one player off as another. The joiner is kept for emoji.
    name = "".join(c for c in typed if unicodedata.category(c) != "Cf" or c == "\u200d")
    name = " ".join(unicodedata.normalize("NFC", name).split()).strip("\u200d")
    kinds = {unicodedata.category(char) for char in name}
    is_visible = any(kind[0] in "LNPS" for kind in kinds)
    if not is_visible or len(name) > limits.NAME_LENGTH or kinds & {"Cc", "Cs"}:
        raise StudError("bad_name", f"A name has 1 to {limits.NAME_LENGTH} printable characters.")
    return name
