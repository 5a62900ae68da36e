"""Who may speak for whom in one game."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.server.games.tokens import Device, key_of
from sevenstud.table.table import PlayerId

Role = PlayerId | None  # a seat, or None for the host's own token
HOST: Role = None


class Caller(NamedTuple):
    """Whom a token stands for. With no field set, it is a spectator."""

    player: PlayerId | None = None
    is_host: bool = False
    since: int = 0  # the first hand that is his, if his seat was given back

    def player_in(self, hand: int) -> PlayerId | None:
        """To a hand that is not his, he is a spectator."""
        return self.player if hand >= self.since else None


SPECTATOR = Caller()


class Grant(NamedTuple):
    """What one token is good for, until its device is signed out."""

    role: Role
    device: str | None = None
    since: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    grants: Mapping[str, Grant] = field(default_factory=dict, repr=False)  # by a token's key
    profiles: Mapping[Role, str] = field(default_factory=dict)
    given_back: Mapping[PlayerId, int] = field(default_factory=dict)  # from which hand
    host: PlayerId | None = None  # the player to whom that role was handed on

    def identify(self, token: str | None, signed_out: Container[str | None] = ()) -> Caller:
        if token is None:
            return SPECTATOR
        grant = self.grant_for(token, signed_out)
        if grant is None:
            raise StudError("bad_token", "That token is not for this table.")
        return Caller(grant.role, self._hosts(grant), grant.since)

    def is_hosts_key(self, key: str | None, signed_out: Container[str | None]) -> bool:
        grant = self.grants.get(key or "")
        return grant is not None and grant.device not in signed_out and self._hosts(grant)

    def grant_for(self, token: str, signed_out: Container[str | None]) -> Grant | None:
        grant = self.grants.get(key_of(token))
        return None if grant is None or grant.device in signed_out else grant

    def is_current(self, role: Role, since: int) -> bool:
        """Once a seat is given back, its old tokens are good only to finish a hand."""
        return role is None or since == self.given_back.get(role, 0)

    def roles_of(self, profile: str) -> list[Role]:
        return [role for role, holder in self.profiles.items() if holder == profile]

    def grant(self, token: str, role: Role, device: Device | None) -> "Access":
        """The role becomes the device's profile's, unless it is another's."""
        since = 0 if role is None else self.given_back.get(role, 0)
        grant = Grant(role, device.id if device else None, since)
        profiles = {role: device.profile, **self.profiles} if device else self.profiles
        return replace(self, grants={**self.grants, key_of(token): grant}, profiles=profiles)

    def adopt(self, token: str, device: Device) -> "Access":
        """Tie a token that was made without a profile to the device that shows it."""
        grant = self.grants.get(key_of(token))
        if grant is None or grant.device or not self.is_current(grant.role, grant.since):
            return self
        is_anothers = self.profiles.get(grant.role, device.profile) != device.profile
        return self if is_anothers else self.grant(token, grant.role, device)

    def give_back(self, who: PlayerId, profile: str, next_hand: int) -> "Access":
        # One to whom it was given back a moment ago has no hand to finish.
        access = self.without(lambda grant: grant.role == who and grant.since >= next_hand)
        profiles, given_back = {**self.profiles, who: profile}, {**self.given_back, who: next_hand}
        return replace(access, profiles=profiles, given_back=given_back)

    def with_host(self, host: PlayerId | None, profile: str | None = None) -> "Access":
        """Hand the role to a player, or to a profile. Whoever had it loses it."""
        profiles = {role: each for role, each in self.profiles.items() if role is not HOST}
        if profile:
            profiles = {**profiles, HOST: profile}
        return replace(self.without(lambda grant: grant.role is HOST), profiles=profiles, host=host)

    def for_next_game(self, token: str, new_token: str) -> "Access":
        """Return the access to another game, whose host is this one's, on the same device."""
        grant = self.grants[key_of(token)]
        profile = self.profiles.get(grant.role)
        grants = {key_of(new_token): Grant(HOST, grant.device)}
        return Access(grants=grants, profiles={HOST: profile} if profile else {})

    def without(self, is_over: Callable[[Grant], bool]) -> "Access":
        grants = {key: grant for key, grant in self.grants.items() if not is_over(grant)}
        return self if len(grants) == len(self.grants) else replace(self, grants=grants)

    def _hosts(self, grant: Grant) -> bool:
        return grant.role == self.host and self.is_current(grant.role, grant.since)
