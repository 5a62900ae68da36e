"""What a command does to a game, and who may give it. The host's are in `hosting`."""

from dataclasses import replace
from typing import assert_never

from sevenstud.engine.actions import Action
from sevenstud.errors import StudError
from sevenstud.server.games.access import Caller
from sevenstud.server.games.game import SYSTEM_RANDOM, Game
from sevenstud.server.games.hosting import apply_for_host, check_is_host
from sevenstud.table.cash import CashGame
from sevenstud.table.table import PlayerId
from sevenstud.wire.commands import Act, Command, HostCommand, PlayerCommand


def apply_command(game: Game, caller: Caller, command: Command, *, is_on_show: bool) -> Game:
    """Return the game after a command, or raise the reason for refusing it.

    While a cash game's last hand `is_on_show`, a street at a time, its players keep their seats.
    """
    if isinstance(command, HostCommand):
        check_is_host(caller)
        return apply_for_host(game, command, is_on_show)
    who = caller.player
    if command.type == "chat" and caller.is_host and not game.takes_part(who):
        return replace(game, chat=game.chat.say(None, "Host", command.text, command.phrase))
    if who is None or not game.takes_part(who):
        raise _not_seated()
    if command.type == "chat":
        name = game.contest.players[who].name
        return replace(game, chat=game.chat.say(who, name, command.text, command.phrase))
    if command.type != "show":
        game.check_not_ended()
    if game.is_being_given_back(who) and command.type != "sit_in":
        raise StudError("in_a_hand", "The seat is yours from the next hand.")
    return _for_player(game, caller, who, command, is_on_show)


def _for_player(
    game: Game, caller: Caller, who: PlayerId, command: PlayerCommand, is_on_show: bool
) -> Game:
    contest = game.contest
    match command.type:
        case "act":
            return _act(game, who, command)
        case "sit_out":
            return game.with_contest(contest.sit_out(who))
        case "sit_in":
            return game.with_contest(contest.sit_in(who))
        case "rebuy":
            if not isinstance(contest, CashGame):
                return game.with_contest(contest.re_enter(who, SYSTEM_RANDOM))
            _table_of(game, who)
            return game.with_contest(contest.rebuy(who))
        case "cancel_rebuy":
            if not isinstance(contest, CashGame):
                raise StudError("no_rebuy_waits", "A tournament has no rebuys that wait.")
            return game.with_contest(contest.cancel_rebuy(who))
        case "leave":
            return game.with_contest(contest.leave(who, is_on_show=is_on_show))
        case "choose_game":
            at = _table_of(game, who)
            if command.turn is not None:
                _check_turn(game, who, at, command.turn)
            if game.chooser(at) is None:
                raise StudError("not_your_turn", "No game is being chosen now.")
            return game.with_contest(contest.choose_game(who, command.variant))
        case "show":
            at = _table_of(game, who)
            deal = game.tables[at].deal
            if deal and (command.hand not in (None, deal.number) or deal.number < caller.since):
                raise StudError("nothing_to_show", "That hand can no longer be shown.")
            return game.with_contest(contest.show(who, at))
    assert_never(command.type)


def _act(game: Game, who: PlayerId, command: Act) -> Game:
    at = _table_of(game, who)
    if game.status == "paused":
        raise StudError("paused", "The game is paused.")
    _check_turn(game, who, at, command.turn)
    if game.tables[at].to_act != who:
        raise StudError("not_your_turn", "It is not your turn.")
    to = command.to if command.action == "raise" else None
    return game.act(Action(command.action, to), at=at)


def _check_turn(game: Game, who: PlayerId, at: int, turn: int) -> None:
    if turn != (now := game.contest.turn_of(who, at)):
        raise StudError("stale_turn", f"The table is at turn {now}.")


def _table_of(game: Game, who: PlayerId) -> int:
    if (at := game.contest.table_of(who)) is None:
        raise _not_seated()
    return at


def _not_seated() -> StudError:
    return StudError("not_seated", "You have no seat at this table.")
