"""What the organiser's commands do to a club. Each is safe to send again."""

import time
from dataclasses import replace
from typing import assert_never

from sevenstud.errors import StudError
from sevenstud.server.games.club import Club, Merge, Season
from sevenstud.server.games.names import clean_name, clean_title
from sevenstud.wire.commands import ClubCommand, MergeMembers, NewSeason, SeparateMembers
from sevenstud.wire.people import ClubView, Member


def apply_to_club(club: Club, view: ClubView, command: ClubCommand) -> Club:
    match command.type:
        case "new_season":
            return _with_new_season(club, view, command)
        case "rename_club":
            return replace(club, name=clean_title(command.name))
        case "rename":
            return club.rename(_member(command.member, view).member, clean_name(command.name))
        case "merge":
            return _merged(club, view, command)
        case "separate":
            return _separated(club, view, command)
        case "strike_off" | "count":
            if command.table not in [game.table for game in view.games]:
                raise StudError("no_such_table", "That game is not in this season.")
            return club.count(command.table, command.type == "count")
    assert_never(command.type)


def _with_new_season(club: Club, view: ClubView, command: NewSeason) -> Club:
    """One that names no season is a retry while the last season is unplayed."""
    name = clean_title(command.name) if command.name.strip() else None
    if command.season:
        is_retry = command.season < len(club.seasons)
    else:
        is_retry = len(club.seasons) > 1 and not view.games and club.seasons[-1].name == name
    return club if is_retry else club.new_season(Season(name, time.time()))


def _merged(club: Club, view: ClubView, command: MergeMembers) -> Club:
    if any((each.member, each.into) == (command.member, command.into) for each in club.merges):
        return club
    member, into = _member(command.member, view), _member(command.into, view)
    name = clean_name(command.name) if command.name else into.name
    return club.merge(Merge(member.member, into.member, member.name, name))


def _separated(club: Club, view: ClubView, command: SeparateMembers) -> Club:
    if command.into:
        return club.separate(command.member, command.into)
    merges = _member(command.member, view).merges
    if merges[1:]:  # Were the latest taken, a retry would undo another.
        message = "That member has several merges. Give the `member` and `into` of one."
        raise StudError("bad_request", message)
    return club.separate(merges[0].member, merges[0].into) if merges else club


def _member(id: str, view: ClubView) -> Member:
    for member in view.members:
        if member.member == id:
            return member
    raise StudError("no_such_member", "That member has not played in this season.")
