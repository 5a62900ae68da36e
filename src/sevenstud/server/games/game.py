"""A hosted game: its cash game or tournament, its pace, its chat, and whether it runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import SystemRandom
from typing import NamedTuple

from sevenstud.engine.actions import Action
from sevenstud.engine.deck import Deck
from sevenstud.errors import BadValue, StudError, blaming
from sevenstud.money import Unit
from sevenstud.rules import MAX_CHIPS
from sevenstud.server import limits
from sevenstud.server.games.access import Access
from sevenstud.server.games.chat import Chat
from sevenstud.server.games.tokens import Device
from sevenstud.stakes import Stakes
from sevenstud.table.cash import CashGame
from sevenstud.table.rotation import Rotation
from sevenstud.table.structure import Structure
from sevenstud.table.table import PlayerId, Reason, Table
from sevenstud.table.tournament import Tournament
from sevenstud.wire.chat import AnnouncementKind
from sevenstud.wire.views import Status

SYSTEM_RANDOM = SystemRandom()


class InClub(NamedTuple):
    club: str
    season: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    contest: CashGame | Tournament
    unit: Unit
    timer: float
    pause: float
    time_bank: float = 0  # each player's, for the whole game
    banks_used: Mapping[PlayerId, float] = field(default_factory=dict)
    access: Access = field(default_factory=Access)
    chat: Chat = field(default_factory=Chat)
    status: Status = "waiting"
    last_hand: bool = False
    locked: bool = False
    show_dead: bool = True
    hints: bool = False  # whether the host has turned them on for all
    club: InClub | None = None
    next_game: str | None = None  # the same one, opened again

    @property
    def tables(self) -> tuple[Table, ...]:
        return self.contest.tables

    @property
    def tournament(self) -> Tournament | None:
        return self.contest if isinstance(self.contest, Tournament) else None

    @property
    def stakes(self) -> Stakes:
        """A cash game's for the next hand, or a tournament's first."""
        contest, rules = self.contest, self.tables[0].rules
        if isinstance(contest, CashGame):
            rules = contest.next_rules or rules
        else:
            rules = contest.structure.level(1).applied_to(rules)
        return Stakes(rules, self.unit, contest.buy_in)

    @property
    def allows_hints(self) -> bool:
        """Someone who is alone with bots needs nobody's leave."""
        return self.hints or len(self.contest.people) < 2

    def chooser(self, at: int) -> PlayerId | None:
        """The person whose choice of game the table is waiting for."""
        return self.contest.chooser(at) if self.status == "running" and not self.last_hand else None

    def can_deal(self, at: int) -> bool:
        if self.status != "running" or self.last_hand or self.tables[at].playing:
            return False
        return bool(self.contest.ready(at)) and self.chooser(at) is None

    def bank_left(self, who: PlayerId, out_of: float) -> float:
        return max(0, out_of - self.banks_used.get(who, 0))

    def is_leaving(self, who: PlayerId) -> bool:
        return isinstance(self.contest, CashGame) and self.contest.players[who].leaving

    def takes_part(self, who: PlayerId | None) -> bool:
        """Whether he has a seat, a place on the waiting list or an entry, and is keeping it."""
        if who is None or who not in self.contest.present:
            return False
        return not (self.is_leaving(who) or self.contest.players[who].was_removed)

    def is_being_given_back(self, who: PlayerId) -> bool:
        """Whether he is in a hand that was dealt before the host gave his seat back."""
        if who not in self.access.given_back or (at := self.contest.table_of(who)) is None:
            return False
        deal, since = self.tables[at].deal, self.access.given_back[who]
        return deal is not None and deal.number < since and self.tables[at].is_in_hand(who)

    def absence_of(self, who: PlayerId) -> Reason | None:
        """Return why his turns are played for him at once, if they are."""
        return self.contest.absence_of(who) or ("away" if self.is_being_given_back(who) else None)

    def is_still_in(self, who: PlayerId) -> bool:
        """Whether he will be dealt in again, or is waiting to be."""
        is_out = self.tournament is not None and who not in self.tournament.left
        return self.status != "ended" and self.takes_part(who) and not is_out

    def differs_only_in_tables(self, other: "Game") -> bool:
        return replace(self, contest=replace(self.contest, tables=other.tables)) == other

    def with_contest(self, contest: CashGame | Tournament) -> "Game":
        return replace(self, contest=contest)

    def announce(self, kind: AnnouncementKind, about: PlayerId | None = None) -> "Game":
        name = None if about is None else self.contest.players[about].name
        return replace(self, chat=self.chat.announce(kind, name))

    def halted(self) -> "Game":
        return replace(self, status="paused") if self.status == "running" else self

    def end(self, *, now: bool) -> "Game":
        if self.contest.playing and not now:
            return replace(self, last_hand=True)
        contest = self.contest.stop_selling().call_off().finish()
        return replace(self, status="ended", contest=contest)

    def deal(self, deck: Deck, at: int = 0) -> "Game":
        return self.with_contest(self.contest.deal(deck, at))._after_hands()

    def act(self, action: Action, reason: Reason | None = None, at: int = 0) -> "Game":
        contest = self.contest.stop_selling() if self.last_hand else self.contest
        game = self.with_contest(contest.act(action, reason, at))
        return game if game.tables[at].playing else game._after_hands()

    def use_bank(self, who: PlayerId, seconds: float) -> "Game":
        if seconds <= 0:
            return self
        used = round(self.banks_used.get(who, 0) + seconds, 1)
        return replace(self, banks_used={**self.banks_used, who: used})

    def give_back(self, who: PlayerId, device: Device) -> "Game":
        """The seat is that device's from the next hand. This one is checked or folded."""
        self.check_not_ended()
        self.person(who)
        roles = self.access.roles_of(device.profile)
        if any(role != who and self.takes_part(role) for role in roles):
            raise StudError("has_a_seat", "You have another seat in this game.")
        access = self.access.give_back(who, device, self.contest.last_dealt + 1)
        return replace(self, access=access).announce("given_back", who)

    def person(self, who: PlayerId) -> PlayerId:
        """Refuse an id that is a bot's, or nobody's who takes part."""
        if not self.takes_part(who) or self.contest.players[who].bot:
            raise StudError("no_such_player", "That is no person in this game.")
        return who

    def check_not_ended(self) -> None:
        if self.status == "ended":
            raise StudError("game_over", "This game has ended.")

    def _after_hands(self) -> "Game":
        """Do what was waiting for a hand to be over."""
        is_won = self.tournament is not None and self.tournament.is_over
        if is_won or (self.last_hand and not self.contest.playing):
            return self.end(now=True)
        return self


def new_game(
    stakes: Stakes,
    *,
    seats: int,
    timer: float,
    pause: float,
    rotation: Rotation | None = None,
    structure: Structure | None = None,
) -> Game:
    check_stack(stakes)
    tables = (Table(rules=stakes.rules, chairs=seats),)
    rotations = (rotation,) if rotation else ()
    contest: CashGame | Tournament = (
        Tournament(tables=tables, buy_in=stakes.stack, rotations=rotations, structure=structure)
        if structure
        else CashGame(tables=tables, buy_in=stakes.stack, rotations=rotations)
    )
    return Game(contest=contest, unit=stakes.unit, timer=timer, pause=pause)


def check_stack(stakes: Stakes) -> None:
    show, most = stakes.unit.show, MAX_CHIPS // limits.BUY_INS
    with blaming("stack"):
        if stakes.stack > most:
            raise BadValue("bad_amount", f"The stack may be at most {show(most)}.", "too_large")
        if stakes.stack < stakes.rules.ante:
            message = f"The stack must cover the ante of {show(stakes.rules.ante)}."
            raise BadValue("bad_amount", message, "below_ante")
