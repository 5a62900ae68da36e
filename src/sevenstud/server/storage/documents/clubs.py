"""Clubs as they are stored."""

from msgspec import Struct

from sevenstud.server.copying import copy_as
from sevenstud.server.games.club import Club, Merge, Season
from sevenstud.server.storage.documents import Number


class SavedSeason(Struct):
    name: str | None
    began: Number


class SavedMerge(Struct):
    member: str
    into: str
    was: str | None
    name: str | None


class _InEveryFormat(Struct):
    id: str
    name: str
    organiser: str
    seasons: list[SavedSeason]
    names: dict[str, str]


class SavedClub(_InEveryFormat):
    merges: list[SavedMerge]
    struck_off: list[str]


class Format2Club(_InEveryFormat):
    merged: dict[str, str]  # into whom, by member
    struck_off: list[str]

    @property
    def merges(self) -> list[SavedMerge]:
        return [SavedMerge(member, into, None, None) for member, into in self.merged.items()]


def save_club(club: Club) -> SavedClub:
    seasons = [copy_as(SavedSeason, each) for each in club.seasons]
    merges = [copy_as(SavedMerge, each) for each in club.merges]
    return copy_as(
        SavedClub, club, seasons=seasons, merges=merges, struck_off=sorted(club.struck_off)
    )


def load_club(saved: SavedClub | Format2Club) -> Club:
    seasons = tuple([copy_as(Season, each) for each in saved.seasons])
    merges = tuple([copy_as(Merge, each) for each in saved.merges])
    return copy_as(
        Club, saved, seasons=seasons, merges=merges, struck_off=frozenset(saved.struck_off)
    )
