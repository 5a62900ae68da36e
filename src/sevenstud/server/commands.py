"""What each command does to a game, and who may give it."""

from dataclasses import replace
from hashlib import sha256
from secrets import token_urlsafe
from typing import NamedTuple

from sevenstud.bots.registry import kind_of
from sevenstud.engine.actions import Action
from sevenstud.errors import StudError
from sevenstud.rules import whole
from sevenstud.server import limits
from sevenstud.server.game import Game
from sevenstud.server.messages import Command, NewTable
from sevenstud.stakes import parse_stakes
from sevenstud.table import PlayerId, Table

_PLAYER_COMMANDS = ("act", "sit_out", "sit_in", "rebuy", "leave")


class Caller(NamedTuple):
    """Whom a token stands for. With neither field set, it is a spectator."""

    player: PlayerId | None = None
    is_host: bool = False


SPECTATOR = Caller()


def new_token() -> tuple[str, str]:
    """Return a token, and the hash that is stored in its place."""
    token = token_urlsafe(32)
    return token, _hash(token)


def _hash(token: str) -> str:
    # A token has 256 random bits, so it needs no salt or slow hash.
    return sha256(token.encode(errors="replace")).hexdigest()


def identify(game: Game, token: str | None) -> Caller:
    if token is None:
        return SPECTATOR
    hashed = _hash(token)
    if hashed == game.host_hash:
        return Caller(is_host=True)
    for who, member in enumerate(game.members):
        if hashed == member.token_hash:
            return Caller(who)
    raise StudError("bad_token", "That token is not for this table.")


def new_game(wish: NewTable, host_hash: str) -> Game:
    settings = wish.model_dump(exclude={"stakes", "seats", "timer", "pause"})
    stakes = parse_stakes(wish.stakes, **settings)
    whole(stakes.stack * limits.BUY_INS, f"{limits.BUY_INS:,} stacks together", 1)
    return Game(
        table=Table(stakes.rules, wish.seats),
        unit=stakes.unit,
        buy_in=stakes.stack,
        timer=wish.timer,
        pause=wish.pause,
        host_hash=host_hash,
    )


def obey(game: Game, caller: Caller, command: Command) -> Game:
    """Return the game after a command, or raise the reason for refusing it."""
    if command.type not in _PLAYER_COMMANDS:
        if not caller.is_host:
            raise StudError("host_only", "Only the host can do that.")
        game.check_not_ended()
        return _for_host(game, command)
    who = caller.player
    if who is None or who not in game.people or game.members[who].leaving:
        raise StudError("not_seated", "You have no seat at this table.")
    game.check_not_ended()
    match command.type:
        case "act":
            return _act(game, who, command)
        case "rebuy":
            return game.rebuy(who)
        case "leave":
            return game.leave(who)
    return game.sit(who, out=command.type == "sit_out")


def _act(game: Game, who: PlayerId, command: Command) -> Game:
    if command.turn is None or command.action is None:
        raise StudError("bad_request", "An act needs a turn and an action.")
    if game.status == "paused":
        raise StudError("paused", "The game is paused.")
    if command.turn != game.turn:
        raise StudError("stale_turn", f"The table is at turn {game.turn}.")
    if game.table.to_act != who:
        raise StudError("not_your_turn", "It is not your turn.")
    return game.act(Action(command.action, command.to if command.action == "raise" else None))


def _for_host(game: Game, command: Command) -> Game:
    match command.type:
        case "start":
            if game.status == "waiting" and not game.has_players:
                raise StudError("too_few_players", "It takes two players, and not both bots.")
            return replace(game, status="running")
        case "pause":
            return replace(game, status="paused") if game.status == "running" else game
        case "end":
            return game.end(now=command.now)
        case "add_bot":
            return game.add_bot(kind_of(command.bot))
        case "remove":
            if command.player is None or command.player not in game.table.seated.values():
                raise StudError("no_such_player", "That player is not at this table.")
            return game.leave(command.player)
    return replace(game, show_dead=command.type == "show_dead")
