"""One type for each command, what it does to a game, and who may give it."""

from dataclasses import dataclass, replace
from typing import assert_never

from sevenstud.bots.registry import kind_of
from sevenstud.engine.actions import Action, ActionKind
from sevenstud.errors import StudError
from sevenstud.rules import Chips, VariantName
from sevenstud.server.games.game import Game
from sevenstud.server.games.tokens import Caller
from sevenstud.table.table import PlayerId


@dataclass(frozen=True)
class Act:
    turn: int
    kind: ActionKind
    to: Chips | None


class SitOut: ...


class SitIn: ...


class Rebuy: ...


class Leave: ...


@dataclass(frozen=True)
class ChooseGame:
    variant: VariantName
    turn: int | None


class Start: ...


class Pause: ...


@dataclass(frozen=True)
class End:
    now: bool


@dataclass(frozen=True)
class AddBot:
    kind: str


@dataclass(frozen=True)
class Remove:
    player: PlayerId | None


@dataclass(frozen=True)
class ShowDead:
    shown: bool


@dataclass(frozen=True)
class SetHints:
    on: bool


PlayerCommand = Act | SitOut | SitIn | Rebuy | Leave | ChooseGame
HostCommand = Start | Pause | End | AddBot | Remove | ShowDead | SetHints
AnyCommand = PlayerCommand | HostCommand


def apply_command(game: Game, caller: Caller, command: AnyCommand, *, is_on_show: bool) -> Game:
    """Return the game after a command, or raise the reason for refusing it.

    While the last hand `is_on_show`, a street at a time, its players keep their seats.
    """
    if isinstance(command, HostCommand):
        if not caller.is_host:
            raise StudError("host_only", "Only the host can do that.")
        game.check_not_ended()
        return _for_host(game, command, is_on_show)
    who = caller.player
    if who is None or who not in game.table.stacks or game.cash.accounts[who].leaving:
        raise StudError("not_seated", "You have no seat at this table.")
    game.check_not_ended()
    return _for_player(game, who, command, is_on_show)


def _for_player(game: Game, who: PlayerId, command: PlayerCommand, is_on_show: bool) -> Game:
    match command:
        case Act():
            return _act(game, who, command)
        case SitOut():
            return replace(game, cash=game.cash.sit_out(who))
        case SitIn():
            return replace(game, cash=game.cash.sit_in(who))
        case Rebuy():
            return replace(game, cash=game.cash.rebuy(who))
        case Leave():
            return replace(game, cash=game.cash.leave(who, is_on_show=is_on_show))
        case ChooseGame(variant, turn):
            if turn not in (None, game.table.turn):
                raise StudError("stale_turn", f"The table is at turn {game.table.turn}.")
            if game.status != "running":
                raise StudError("not_your_turn", "No game is being chosen now.")
            return replace(game, cash=game.cash.choose_game(who, variant))
    assert_never(command)


def _act(game: Game, who: PlayerId, command: Act) -> Game:
    if game.status == "paused":
        raise StudError("paused", "The game is paused.")
    if command.turn != game.table.turn:
        raise StudError("stale_turn", f"The table is at turn {game.table.turn}.")
    if game.table.to_act != who:
        raise StudError("not_your_turn", "It is not your turn.")
    return game.act(Action(command.kind, command.to))


def _for_host(game: Game, command: HostCommand, is_on_show: bool) -> Game:
    match command:
        case Start():
            if game.status == "waiting" and not game.cash.has_players:
                raise StudError("too_few_players", "It takes two players, and not both bots.")
            return replace(game, status="running")
        case Pause():
            return game.halted()
        case End(now):
            return game.end(now=now)
        case AddBot(kind):
            return game.add_bot(kind_of(kind))
        case Remove(player):
            if player is None or player not in game.table.stacks:
                raise StudError("no_such_player", "That player is not at this table.")
            return replace(game, cash=game.cash.remove(player, is_on_show=is_on_show))
        case ShowDead(shown):
            return replace(game, show_dead=shown)
        case SetHints(on):
            return replace(game, hints=on)
    assert_never(command)
