"""A hosted game: the cash game, who may speak for whom, and whether it runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.errors import BadValue, StudError, blaming
from sevenstud.money import Unit
from sevenstud.rules import MAX_CHIPS
from sevenstud.server import limits
from sevenstud.server.games.names import clean_name, standard_form
from sevenstud.server.games.tokens import HOST, SPECTATOR, Caller, key_of
from sevenstud.stakes import Stakes
from sevenstud.table.cash import CashGame
from sevenstud.table.rotation import Rotation
from sevenstud.table.table import PlayerId, Reason, Table

Status = Literal["waiting", "running", "paused", "ended"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    cash: CashGame
    unit: Unit
    timer: float
    pause: float
    keys: Mapping[str, Caller] = field(repr=False)
    status: Status = "waiting"
    last_hand: bool = False
    called_off: int | None = None  # the number of a hand that the host did not let finish
    show_dead: bool = True
    hints: bool = False  # whether the host has turned them on for all

    @property
    def table(self) -> Table:
        return self.cash.table

    @property
    def chooser(self) -> PlayerId | None:
        """The person whose choice of game the table is waiting for."""
        return self.cash.chooser if self.status == "running" else None

    @property
    def allows_hints(self) -> bool:
        """Someone who is alone with bots needs nobody's leave."""
        return self.hints or len(self.cash.people) < 2

    def identify(self, token: str | None) -> Caller:
        caller = SPECTATOR if token is None else self.keys.get(key_of(token))
        if caller is None:
            raise StudError("bad_token", "That token is not for this table.")
        return caller

    def join(self, name: str, token: str) -> "Game":
        """Seat a person, whose id is the number of accounts so far."""
        keys = {**self.keys, key_of(token): Caller(len(self.cash.accounts))}
        with blaming("name"):
            name = clean_name(name)
        return replace(self._seat(name), keys=keys)

    def add_bot(self, kind: str) -> "Game":
        names = (f"{kind.title()} {number}" for number in count(1))
        return self._seat(next(name for name in names if not _is_taken(self.cash, name)), kind)

    def halted(self) -> "Game":
        return replace(self, status="paused") if self.status == "running" else self

    def end(self, *, now: bool) -> "Game":
        deal = self.table.deal
        if deal is None or not self.table.playing:
            return replace(self, status="ended")
        if not now:
            return replace(self, last_hand=True)
        cash = self.cash.drop_waiting_rebuys().call_off()
        return replace(self, status="ended", cash=cash, called_off=deal.number)

    def deal(self, deck: Deck) -> "Game":
        return replace(self, cash=self.cash.deal(deck))

    def act(self, action: Action, reason: Reason | None = None) -> "Game":
        if not self.last_hand:
            return replace(self, cash=self.cash.act(action, reason))
        cash = self.cash.drop_waiting_rebuys().act(action, reason)
        return replace(self, cash=cash, status=self.status if cash.table.playing else "ended")

    def has_walked_away(self, who: PlayerId) -> bool:
        """Whether he gave up his seat himself."""
        account = self.cash.accounts[who]
        return (account.leaving or who not in self.table.stacks) and not account.was_removed

    def check_not_ended(self) -> None:
        if self.status == "ended":
            raise StudError("game_over", "This game has ended.")

    def _seat(self, name: str, bot: str | None = None) -> "Game":
        self.check_not_ended()
        cash = self.cash
        if _is_taken(cash, name):
            with blaming("name"):
                raise BadValue("name_taken", "Someone at this table has that name.", "name_taken")
        if len(cash.accounts) >= limits.PLAYERS_EVER:
            raise StudError("too_many_players", "This table has had too many players.")
        return replace(self, cash=cash.join(name, bot))


def new_game(
    stakes: Stakes,
    host_token: str,
    *,
    seats: int,
    timer: float,
    pause: float,
    rotation: Rotation | None = None,
    hints: bool = False,
) -> Game:
    show, most = stakes.unit.show, MAX_CHIPS // limits.BUY_INS
    with blaming("stack"):
        if stakes.stack > most:
            raise BadValue("bad_amount", f"The stack may be at most {show(most)}.", "too_large")
        if stakes.stack < stakes.rules.ante:
            message = f"The stack must cover the ante of {show(stakes.rules.ante)}."
            raise BadValue("bad_amount", message, "below_ante")
    table = Table(rules=stakes.rules, chairs=seats)
    return Game(
        cash=CashGame(table=table, buy_in=stakes.stack, rotation=rotation),
        unit=stakes.unit,
        timer=timer,
        pause=pause,
        keys={key_of(host_token): HOST},
        hints=hints,
    )


def _is_taken(cash: CashGame, name: str) -> bool:
    seated = (cash.accounts[who].name for who in cash.table.stacks)
    return standard_form(name) in map(standard_form, seated)
