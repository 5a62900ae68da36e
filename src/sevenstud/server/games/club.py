"""A club: its seasons, and what its organiser has said about its members and games."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.names import standard_form

MemberId = str


class Season(NamedTuple):
    name: str | None
    began: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Club:
    id: str
    name: str
    organiser: str  # a profile
    seasons: tuple[Season, ...]  # numbered from 1
    names: Mapping[MemberId, str] = field(default_factory=dict)
    merged: Mapping[MemberId, MemberId] = field(default_factory=dict)  # into whom
    struck_off: frozenset[str] = frozenset()  # games that do not count

    def member(self, profile: str | None, name: str = "") -> MemberId:
        """A program has no profile, and is known by its name. The id tells nothing elsewhere."""
        person = profile or f"name {standard_form(name)}"
        own = sha256(f"{self.id} {person}".encode()).hexdigest()[:12]
        return self.merged.get(own, own)

    def new_season(self, season: Season) -> "Club":
        if len(self.seasons) >= limits.SEASONS:
            raise StudError("too_many_seasons", f"A club has at most {limits.SEASONS} seasons.")
        return replace(self, seasons=(*self.seasons, season))

    def rename(self, member: MemberId, name: str) -> "Club":
        return replace(self, names={**self.names, member: name})

    def merge(self, member: MemberId, into: MemberId) -> "Club":
        if member == into:
            raise StudError("no_such_member", "Choose two different members.")
        merged = {each: into if whom == member else whom for each, whom in self.merged.items()}
        return replace(self, merged={**merged, member: into})

    def separate(self, member: MemberId) -> "Club":
        """Undo every merge into him."""
        return replace(self, merged={each: to for each, to in self.merged.items() if to != member})

    def count(self, game: str, counts: bool) -> "Club":
        struck_off = self.struck_off - {game} if counts else self.struck_off | {game}
        return replace(self, struck_off=struck_off)
