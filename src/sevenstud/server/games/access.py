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
        return Caller(grant.role, grant.role == self.host, grant.since)

    def is_hosts_key(self, key: str | None, signed_out: Container[str | None]) -> bool:
        grant = self._grant_with(key or "", signed_out)
        return grant is not None and grant.role == self.host

    def grant_for(self, token: str, signed_out: Container[str | None]) -> Grant | None:
        return self._grant_with(key_of(token), signed_out)

    def devices_of(self, role: Role) -> set[str]:
        """Those that hold a token for it."""
        return {each.device for each in self.grants.values() if each.role == role and each.device}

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
        grant = self.grant_for(token, ())
        if grant is None or grant.device:
            return self
        is_anothers = self.profiles.get(grant.role, device.profile) != device.profile
        return self if is_anothers else self.grant(token, grant.role, device)

    def give_back(self, who: PlayerId, device: Device, next_hand: int) -> "Access":
        """The seat's tokens stop at once."""
        return replace(
            self.without(lambda grant: grant.role == who),
            profiles={**self.profiles, who: device.profile},
            given_back={**self.given_back, who: next_hand},
        )

    def with_host(self, host: PlayerId | None, profile: str | None = None) -> "Access":
        """Hand the role to a player, or to a profile. Whoever had it loses it."""
        profiles = {role: each for role, each in self.profiles.items() if role is not HOST}
        if profile:
            profiles = {**profiles, HOST: profile}
        return replace(self.without(lambda grant: grant.role is HOST), profiles=profiles, host=host)

    def with_host_of(self, earlier: "Access", token: str, new_token: str) -> "Access":
        """Let the holder of an `earlier` game's token host this one, on the same device."""
        grant = earlier.grants[key_of(token)]
        profile = earlier.profiles.get(grant.role)
        return replace(
            self,
            grants={**self.grants, key_of(new_token): Grant(HOST, grant.device)},
            profiles={**self.profiles, HOST: profile} if profile else self.profiles,
        )

    def without(self, is_over: Callable[[Grant], bool]) -> "Access":
        grants = {key: grant for key, grant in self.grants.items() if not is_over(grant)}
        return self if len(grants) == len(self.grants) else replace(self, grants=grants)

    def _grant_with(self, key: str, signed_out: Container[str | None]) -> Grant | None:
        grant = self.grants.get(key)
        return None if grant is None or grant.device in signed_out else grant
