"""Coming to a game: as a newcomer, as a bot, or as someone whom it knows."""

from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import count

from sevenstud.errors import BadValue, StudError, blaming
from sevenstud.server import limits
from sevenstud.server.games.access import HOST, Role
from sevenstud.server.games.game import SYSTEM_RANDOM, Game
from sevenstud.server.games.names import clean_name, standard_form
from sevenstud.server.games.tokens import Device, new_token, token_from
from sevenstud.table.cash import CashGame
from sevenstud.table.table import PlayerId
from sevenstud.wire.answers import OwnTokens
from sevenstud.wire.requests import HeldTokens


@dataclass(frozen=True, slots=True)
class TokenIssuer:
    """It gives out the tokens of the game with this id."""

    id: str
    signed_out: Container[str | None] = ()

    def join(
        self,
        game: Game,
        name: str,
        secret: str | None = None,
        device: Device | None = None,
        *,
        wait: bool = False,
    ) -> tuple[Game, str]:
        """Return the game with him in it, and his token."""
        who = self._seat_taken_with(game, secret) if secret else None
        if secret and who is not None:
            token = token_from(secret, self.id, who)
            if game.contest.players[who].was_removed:  # Or a retry would seat him again.
                return game, token
        elif device and (who := seat_of(game, device.profile)) is not None:
            if game.contest.players[who].was_removed:
                raise StudError("removed", "The host has removed you. Ask to be let back in.")
            game, token = self._token_for(game, who, device)
        else:
            who = len(game.contest.players)
            token = token_from(secret, self.id, who) if secret else new_token()
            game = _add_player(game, _admitted_name(game, name), wait=wait)
            return replace(game, access=game.access.grant(token, who, device)), token
        if game.is_leaving(who):
            raise StudError("in_a_hand", "You can come back once this hand is over.")
        if who in game.contest.present:
            return game, token
        return _come_back(game, who, name, wait), token

    def tokens_for(self, game: Game, device: Device, held: HeldTokens) -> tuple[Game, OwnTokens]:
        """Return the tokens that a device should hold. Those that it has join its profile."""
        kept: dict[Role, str] = {}
        for token in filter(None, [held.token, held.host_token]):
            game = replace(game, access=game.access.adopt(token, device))
            if grant := game.access.grant_for(token, self.signed_out):
                kept[grant.role] = token
        host = kept.pop(HOST, None)
        if not host and game.access.profiles.get(HOST) == device.profile:
            game, host = self._token_for(game, HOST, device)
        seat, who = next(iter(kept.values()), None), seat_of(game, device.profile)
        is_better = not kept or (who not in kept and game.takes_part(who))
        if who is not None and is_better:
            game, seat = self._token_for(game, who, device)
        return game, OwnTokens(token=seat, host_token=host)

    def _token_for(self, game: Game, role: Role, device: Device) -> tuple[Game, str]:
        since = 0 if role is None else game.access.given_back.get(role, 0)
        token = token_from(device.token, self.id, role, since)
        access = game.access.without(lambda grant: grant.device in self.signed_out)
        return replace(game, access=access.grant(token, role, device)), token

    def _seat_taken_with(self, game: Game, secret: str) -> PlayerId | None:
        for who in range(len(game.contest.players)):
            if game.access.grant_for(token_from(secret, self.id, who), self.signed_out):
                return who
        return None


def add_bot(game: Game, kind: str) -> Game:
    names = (f"{kind.title()} {number}" for number in count(1))
    return _add_player(game, next(name for name in names if not _is_taken(game, name)), bot=kind)


def seat_of(game: Game, profile: str) -> PlayerId | None:
    """Of several, the one that is in use. Failing that, a removal from any of them holds."""
    contest = game.contest

    def rank(who: PlayerId) -> tuple[bool, bool, PlayerId]:
        return who in contest.present, contest.players[who].was_removed, who

    seats = [role for role in game.access.roles_of(profile) if role is not None]
    return max(seats, key=rank, default=None)


@blaming("name")
def _admitted_name(game: Game, typed: str, *, is_known: bool = False) -> str:
    """Return his name, cleaned, or raise the reason why he may not come in."""
    name = clean_name(typed)
    game.check_not_ended()
    if game.locked and not is_known:
        raise StudError("table_locked", "The host has locked this table.")
    if _is_taken(game, name):
        raise BadValue("name_taken", "Someone at this table has that name.", "name_taken")
    return name


def _add_player(game: Game, name: str, *, bot: str | None = None, wait: bool = False) -> Game:
    contest = game.contest
    if len(contest.players) >= limits.PLAYERS_EVER:
        raise StudError("too_many_players", "This table has had too many players.")
    if isinstance(contest, CashGame):
        return _within_the_waiting_list(game, contest.join(name, bot, wait=wait))
    return game.with_contest(contest.enter(name, SYSTEM_RANDOM, bot))


def _come_back(game: Game, who: PlayerId, typed: str, wait: bool) -> Game:
    """The lock lets in someone whom the game knows."""
    contest, name = game.contest, _admitted_name(game, typed, is_known=True)
    if isinstance(contest, CashGame):
        return _within_the_waiting_list(game, contest.come_back(who, name, wait=wait))
    return game.with_contest(contest.come_back(who, name, SYSTEM_RANDOM))


def _within_the_waiting_list(game: Game, cash: CashGame) -> Game:
    if len(cash.waiting) > limits.WAITING_LIST:
        raise StudError("waiting_list_full", "The waiting list is full.")
    return game.with_contest(cash)


def _is_taken(game: Game, name: str) -> bool:
    names = [game.contest.players[who].name for who in game.contest.present]
    return standard_form(name) in map(standard_form, names)
