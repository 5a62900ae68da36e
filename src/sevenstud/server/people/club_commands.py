"""What the organiser's commands do to a club. Each is safe to send again."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from sevenstud.errors import StudError
from sevenstud.server.games.club import Club, MemberId, Merge, Season
from sevenstud.server.games.names import clean_name, clean_title
from sevenstud.wire.commands import ClubCommand, MergeMembers, NewSeason, SeparateMembers
from sevenstud.wire.people import ClubView


def apply_to_club(
    club: Club, view: ClubView, names: Mapping[MemberId, str], command: ClubCommand
) -> Club:
    """The `view` is of the command's season. `names` has the members of every season."""
    names = {**names, **{each.member: each.name for each in view.members}}
    match command.type:
        case "new_season":
            return _with_new_season(club, view, command)
        case "rename_season":
            return club.rename_season(view.season, _season_name(command.name))
        case "rename_club":
            return replace(club, name=clean_title(command.name))
        case "rename":
            _check_are_members(names, command.member)
            return club.rename(command.member, clean_name(command.name))
        case "merge":
            return _merged(club, names, command)
        case "separate":
            return _separated(club, names, command)
        case "strike_off" | "count":
            if command.table not in [game.table for game in view.games]:
                raise StudError("no_such_table", "That game is not in this season.")
            return club.count(command.table, command.type == "count")
    assert_never(command.type)


def _with_new_season(club: Club, view: ClubView, command: NewSeason) -> Club:
    """One that names no season is a retry while the last season is unplayed."""
    name = _season_name(command.name)
    if command.season:
        is_retry = command.season < len(club.seasons)
    else:
        is_retry = len(club.seasons) > 1 and not view.games and club.seasons[-1].name == name
    return club if is_retry else club.new_season(Season(name, time.time()))


def _season_name(typed: str) -> str | None:
    return clean_title(typed) if typed.strip() else None


def _merged(club: Club, names: Mapping[MemberId, str], command: MergeMembers) -> Club:
    if any((each.member, each.into) == (command.member, command.into) for each in club.merges):
        return club
    _check_are_members(names, command.member, command.into)
    name = clean_name(command.name) if command.name else names[command.into]
    return club.merge(Merge(command.member, command.into, names[command.member], name))


def _separated(club: Club, names: Mapping[MemberId, str], command: SeparateMembers) -> Club:
    if command.into:
        return club.separate(command.member, command.into)
    _check_are_members(names, command.member)
    merges = [each for each in club.merges if club.counted_as(each.into) == command.member]
    if merges[1:]:  # Were the latest taken, a retry would undo another.
        message = "That member has several merges. Give the `member` and `into` of one."
        raise StudError("bad_request", message)
    return club.separate(merges[0].member, merges[0].into) if merges else club


def _check_are_members(names: Mapping[MemberId, str], *ids: MemberId) -> None:
    if not all(id in names for id in ids):
        raise StudError("no_such_member", "The club has no such member.")
