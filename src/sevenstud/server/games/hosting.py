"""What the host's commands do to a game."""

from dataclasses import replace
from typing import assert_never

from sevenstud.bots.registry import kind_of
from sevenstud.errors import StudError
from sevenstud.server.games.access import SPECTATOR, Caller
from sevenstud.server.games.chat import Chat
from sevenstud.server.games.game import SYSTEM_RANDOM, Game, new_game
from sevenstud.server.games.joining import add_bot, seat_of
from sevenstud.server.games.settings import with_changes
from sevenstud.table.rotation import Rotation
from sevenstud.table.table import PlayerId
from sevenstud.wire.commands import HostCommand


def check_is_host(caller: Caller) -> None:
    if caller == SPECTATOR:
        raise StudError("bad_token", "This needs the host's token, as 'Authorization: Bearer'.")
    if not caller.is_host:
        raise StudError("host_only", "Only the host can do that.")


def apply_for_host(game: Game, command: HostCommand, is_on_show: bool) -> Game:
    if command.type not in ("mute", "unmute"):  # The chat outlasts the game.
        game.check_not_ended()
    contest = game.contest
    match command.type:
        case "start":
            return _start(game)
        case "pause":
            return game.halted()
        case "end_break":
            tournament = game.tournament
            if tournament and tournament.on_break:
                return game.with_contest(tournament.time_up())
            return game
        case "end":
            return game.end(now=command.now)
        case "add_bot":
            return add_bot(game, kind_of(command.bot))
        case "remove":
            if command.player not in contest.present:
                raise StudError("no_such_player", "That player is not at this table.")
            return game.with_contest(contest.remove(command.player, is_on_show=is_on_show))
        case "let_back":
            if not 0 <= command.player < len(contest.players):
                raise StudError("no_such_player", "That player has not been at this table.")
            return game.with_contest(contest.let_back(command.player))
        case "show_dead" | "hide_dead":
            return replace(game, show_dead=command.type == "show_dead")
        case "hints_on" | "hints_off":
            return replace(game, hints=command.type == "hints_on")
        case "lock":
            return replace(game, locked=True).announce("locked")
        case "unlock":
            return replace(game, locked=False).announce("unlocked")
        case "mute" | "unmute":
            chat = game.chat.mute(game.person(command.player), command.type == "mute")
            return replace(game, chat=chat)
        case "hand_over":
            access = game.access.with_host(game.person(command.player))
            return replace(game, access=access).announce("new_host", command.player)
        case "change":
            return with_changes(game, command.settings).announce("new_settings")
    assert_never(command.type)


def same_again(game: Game) -> Game:
    """Return a new game with the same settings, bots, lock, mutes and removals, and no chips."""
    contest, stakes, rotation = game.contest, game.stakes, None
    if contest.rotations:
        was = contest.rotations[0]
        rotation = Rotation(variants=was.variants, dealers_choice=was.dealers_choice)
        stakes = replace(stakes, rules=replace(stakes.rules, variant=was.variants[0]))
    structure = game.tournament.structure if game.tournament else None
    again = new_game(
        stakes,
        seats=game.tables[0].chairs,
        timer=game.timer,
        pause=game.pause,
        rotation=rotation,
        structure=structure,
    )
    if not (structure and structure.fill_to):
        for kind in filter(None, [contest.players[who].bot for who in contest.present]):
            again = add_bot(again, kind)
    return replace(
        _with_locks_mutes_and_removals(game, again),
        time_bank=game.time_bank,
        show_dead=game.show_dead,
        hints=game.hints,
        locked=game.locked,
    )


def _with_locks_mutes_and_removals(was: Game, game: Game) -> Game:
    """Carry over each profile that was muted or removed, and under a lock those that played."""
    contest, profiles = game.contest, dict(game.access.profiles)
    muted: set[PlayerId] = set()
    invited = {*was.contest.present, *was.contest.dealt_in} if was.locked else set()
    for profile in dict.fromkeys(was.access.profiles.values()):
        seats = [role for role in was.access.roles_of(profile) if role is not None]
        is_muted = not was.chat.muted.isdisjoint(seats)
        if (seat := seat_of(was, profile)) is None:
            continue
        player, who = was.contest.players[seat], len(contest.players)
        if invited.intersection(seats) or is_muted or player.was_removed:
            contest, profiles[who] = contest.expect(player.name), profile
            contest = contest.remove(who) if player.was_removed else contest
            muted |= {who} if is_muted else set()
    access = replace(game.access, profiles=profiles)
    return replace(game, contest=contest, access=access, chat=Chat(muted=frozenset(muted)))


def _start(game: Game) -> Game:
    """It also resumes a game."""
    if game.status == "waiting" and not game.contest.has_players:
        raise StudError("too_few_players", "It takes two players, and not both bots.")
    if (tournament := game.tournament) and not tournament.has_begun:
        for _ in range(tournament.structure.fill_to - len(tournament.present)):
            game = add_bot(game, tournament.structure.bot)
        assert game.tournament
        game = game.with_contest(game.tournament.begin(SYSTEM_RANDOM))
    return replace(game, status="running")
