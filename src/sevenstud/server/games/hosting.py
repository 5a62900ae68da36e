"""What the host's commands do to a game."""

from dataclasses import replace
from typing import assert_never

from sevenstud.bots.registry import kind_of
from sevenstud.errors import StudError
from sevenstud.server.games import commands
from sevenstud.server.games.access import SPECTATOR, Caller
from sevenstud.server.games.chat import Chat
from sevenstud.server.games.game import LOTS, Game, check_stack, new_game
from sevenstud.server.games.joining import add_bot, seat_of
from sevenstud.stakes import Stakes
from sevenstud.table.cash import CashGame
from sevenstud.table.rotation import Rotation
from sevenstud.table.table import PlayerId


def check_is_host(caller: Caller) -> None:
    if caller == SPECTATOR:
        raise StudError("bad_token", "This needs the host's token, as 'Authorization: Bearer'.")
    if not caller.is_host:
        raise StudError("host_only", "Only the host can do that.")


def apply_for_host(game: Game, command: commands.HostCommand, is_on_show: bool) -> Game:
    if not isinstance(command, commands.Mute):  # The chat outlasts the game.
        game.check_not_ended()
    match command:
        case commands.Start():
            return _start(game)
        case commands.Pause():
            return game.halted()
        case commands.EndBreak():
            tournament = game.tournament
            if tournament and tournament.on_break:
                return game.with_contest(tournament.time_up())
            return game
        case commands.End(now):
            return game.end(now=now)
        case commands.AddBot(kind):
            return add_bot(game, kind_of(kind))
        case commands.Remove(who):
            if who is None or who not in game.contest.present:
                raise StudError("no_such_player", "That player is not at this table.")
            return game.with_contest(game.contest.remove(who, is_on_show=is_on_show))
        case commands.LetBack(who):
            if who is None or not 0 <= who < len(game.contest.players):
                raise StudError("no_such_player", "That player has not been at this table.")
            return game.with_contest(game.contest.let_back(who))
        case commands.ShowDead(shown):
            return replace(game, show_dead=shown)
        case commands.SetHints(on):
            return replace(game, hints=on)
        case commands.Lock(on):
            return replace(game, locked=on).announce("locked" if on else "unlocked")
        case commands.Mute(who, on):
            return replace(game, chat=game.chat.mute(game.person(who), on))
        case commands.HandOver(who):
            access = game.access.with_host(game.person(who))
            return replace(game, access=access).announce("new_host", who)
        case commands.Change():
            return _change(game, command).announce("new_settings")
    assert_never(command)


def stakes_of(game: Game) -> Stakes:
    """Return a cash game's for the next hand, or a tournament's first."""
    contest, rules = game.contest, game.tables[0].rules
    if isinstance(contest, CashGame):
        rules = contest.next_rules or rules
    else:
        rules = contest.structure.level(1).applied_to(rules)
    return Stakes(rules, game.unit, contest.buy_in)


def same_again(game: Game) -> Game:
    """Return a new game with the same settings, bots, lock, mutes and removals, and no chips."""
    contest, stakes, rotation = game.contest, stakes_of(game), None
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
        _knowing_the_people_of(game, again),
        time_bank=game.time_bank,
        show_dead=game.show_dead,
        hints=game.hints,
        locked=game.locked,
    )


def _knowing_the_people_of(was: Game, game: Game) -> Game:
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
        game = game.with_contest(game.tournament.begin(LOTS))
    return replace(game, status="running")


def _change(game: Game, change: commands.Change) -> Game:
    if change.timer is not None:
        game = replace(game, timer=change.timer)
    if change.time_bank not in (None, game.time_bank):
        game = replace(game, time_bank=change.time_bank or 0, banks_used={})
    if (stakes := change.stakes) is None:
        return game
    check_stack(stakes)
    contest = game.contest
    if isinstance(contest, CashGame):
        return game.with_contest(contest.change_stakes(stakes.rules, stakes.stack))
    assert change.structure
    return game.with_contest(contest.restructure(change.structure, stakes.rules, stakes.stack))
