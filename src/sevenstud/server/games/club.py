"""A club: its seasons, and what its organiser has said about its members and games."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.names import standard_form

MemberId = str


class Season(NamedTuple):
    name: str | None
    began: float


class Merge(NamedTuple):
    member: MemberId
    into: MemberId
    was: str | None = None  # the member's name until then
    name: str | None = None  # for the two together, so that it goes if this is undone


@dataclass(frozen=True, kw_only=True)
class Club:
    id: str
    name: str
    organiser: str  # a profile
    seasons: tuple[Season, ...]  # numbered from 1
    names: Mapping[MemberId, str] = field(default_factory=dict)
    merges: tuple[Merge, ...] = ()  # the earliest first
    struck_off: frozenset[str] = frozenset()  # games that do not count

    def own_id(self, profile: str | None, name: str = "") -> MemberId:
        """A program has no profile, and is known by its name. The id tells nothing elsewhere."""
        person = profile or f"name {standard_form(name)}"
        return sha256(f"{self.id} {person}".encode()).hexdigest()[:12]

    def member(self, profile: str | None, name: str = "") -> MemberId:
        return self.counted_as(self.own_id(profile, name))

    def counted_as(self, member: MemberId) -> MemberId:
        """Follow his merges to their end."""
        while member in self._merged_into:
            member = self._merged_into[member]
        return member

    def name_of(self, member: MemberId) -> str | None:
        """Return the one that the organiser has given him, if any."""
        return self._given_names.get(member)

    # A club whose address changes gains a merge for each member each night.
    @cached_property
    def _merged_into(self) -> dict[MemberId, MemberId]:
        return {each.member: each.into for each in self.merges}

    @cached_property
    def _given_names(self) -> dict[MemberId, str]:
        return {**self.names, **{each.into: each.name for each in self.merges if each.name}}

    def new_season(self, season: Season) -> "Club":
        if len(self.seasons) >= limits.SEASONS:
            raise StudError("too_many_seasons", f"A club has at most {limits.SEASONS} seasons.")
        return replace(self, seasons=(*self.seasons, season))

    def rename_season(self, number: int, name: str | None) -> "Club":
        seasons = list(self.seasons)
        seasons[number - 1] = seasons[number - 1]._replace(name=name)
        return replace(self, seasons=tuple(seasons))

    def rename(self, member: MemberId, name: str) -> "Club":
        merges = [m._replace(name=None) if m.into == member else m for m in self.merges]
        return replace(self, names={**self.names, member: name}, merges=tuple(merges))

    def merge(self, merge: Merge) -> "Club":
        if merge.member == merge.into:
            raise StudError("no_such_member", "Choose two different members.")
        return replace(self, merges=(*self.merges, merge))

    def separate(self, member: MemberId, into: MemberId) -> "Club":
        """Undo that one merge."""
        merges = [each for each in self.merges if (each.member, each.into) != (member, into)]
        return replace(self, merges=tuple(merges))

    def count(self, game: str, counts: bool) -> "Club":
        struck_off = self.struck_off - {game} if counts else self.struck_off | {game}
        return replace(self, struck_off=struck_off)
