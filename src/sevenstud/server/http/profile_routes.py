"""The routes of a profile, and of the server's owner, who is one."""

from dataclasses import replace

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from sevenstud.errors import StudError
from sevenstud.server.games.access import HOST
from sevenstud.server.games.game import Game
from sevenstud.server.games.tokens import Device
from sevenstud.server.http.context import Bearer, address_of, new_code, parts_of, token_in
from sevenstud.server.http.messages import Id, Message, Secret, StrictMessage
from sevenstud.server.http.responses import Code
from sevenstud.server.people import seasons
from sevenstud.server.people.codes import Offer, bad_code
from sevenstud.server.people.models import Everything, ListedGame, Profile
from sevenstud.server.people.profiles import device_token
from sevenstud.server.storage import summaries

router = APIRouter()


class NewDevice(Message):
    secret: Secret = Field(description="Random. Sent again, it gets the same token.")
    device: str = Field(default="Program", description="What to call it in the list of devices.")


class Arrival(NewDevice):
    code: str = Field(max_length=100)


class SignedIn(BaseModel):
    """`table` is the game to go on to."""

    token: str
    table: str | None


class NewName(Message):
    name: str


class CodeWanted(Message):
    table: Id | None = None


class SignOut(StrictMessage):
    device: Id | None = Field(default=None, description="Without it, all the others.")


class OwnersLink(Message):
    token: str


class RoleWanted(StrictMessage):
    table: Id | None = None
    club: Id | None = None


@router.post("/profiles")
async def create_a_profile(request: Request, new: NewDevice) -> SignedIn:
    device = await parts_of(request).profiles.create(new.secret, new.device, address_of(request))
    return SignedIn(token=device.token, table=None)


@router.post("/arrivals")
async def use_a_code(request: Request, arrival: Arrival, bearer: Bearer) -> SignedIn:
    """A profile's code adds a device to it. A seat's gives the seat to the caller's profile, or to
    a new one."""
    parts, address = parts_of(request), address_of(request)
    device = await parts.profiles.find(token_in(bearer))
    offer, is_retry = await parts.codes.use(arrival.code, device_token(arrival.secret), address)
    try:
        if offer.profile and not (device and device.profile == offer.profile):
            device = await parts.profiles.add_device(offer.profile, arrival.secret, arrival.device)
        device = device or await parts.profiles.create(arrival.secret, arrival.device, address)
        if offer.game and (who := offer.player) is not None:
            profile = device.profile

            def give_back(game: Game) -> Game | None:
                if is_retry and game.access.profiles.get(who) == profile:
                    return None
                if not game.access.is_hosts_key(offer.host_key, parts.lobby.database.signed_out):
                    raise bad_code()
                return game.give_back(who, profile)

            await (await parts.lobby.room(offer.game)).change(give_back)
    except StudError:
        await parts.codes.give_up(arrival.code)
        raise
    return SignedIn(token=device.token, table=offer.game)


@router.get("/profile")
async def view_the_profile(request: Request, bearer: Bearer) -> Profile:
    parts = parts_of(request)
    device = await parts.profiles.identify(token_in(bearer))
    games = await summaries.of_profile(parts.lobby.database, device.profile)
    return Profile(
        name=await parts.profiles.name(device),
        is_owner=await parts.profiles.is_owner(device),
        devices=await parts.profiles.devices(device),
        games=[_with_own_score(game, device.profile) for game in games],
        clubs=await parts.clubs.of_profile(device.profile),
    )


@router.post("/profile")
async def rename_the_profile(request: Request, new: NewName, bearer: Bearer) -> Profile:
    profiles = parts_of(request).profiles
    await profiles.rename(await profiles.identify(token_in(bearer)), new.name)
    return await view_the_profile(request, bearer)


@router.post("/profile/codes")
async def make_a_code(request: Request, wanted: CodeWanted, bearer: Bearer) -> Code:
    """It brings this profile to one other device, and then leads to the `table`."""
    profiles = parts_of(request).profiles
    device = await profiles.identify(token_in(bearer))
    profiles.changes[device.profile].spend()
    return await new_code(request, Offer(device.profile, wanted.table))


@router.post("/profile/sign-out")
async def sign_other_devices_out(request: Request, which: SignOut, bearer: Bearer) -> Profile:
    profiles = parts_of(request).profiles
    await profiles.sign_out(await profiles.identify(token_in(bearer)), which.device)
    return await view_the_profile(request, bearer)


@router.post("/owner")
async def become_the_owner(request: Request, link: OwnersLink, bearer: Bearer) -> Everything:
    """The `token` is from the link that `serve` prints."""
    profiles = parts_of(request).profiles
    await profiles.make_owner(await profiles.identify(token_in(bearer)), link.token)
    return await view_everything(request, bearer)


@router.get("/owner")
async def view_everything(request: Request, bearer: Bearer) -> Everything:
    """For the owner: the latest games and clubs."""
    parts = parts_of(request)
    await _the_owner(request, bearer)
    games = await summaries.latest(parts.lobby.database)
    listed = [
        seasons.listed_game(
            game, [seasons.one_score([s], None, s.name) for s in game.summary.scores]
        )
        for game in games
    ]
    return Everything(listed, await parts.clubs.latest())


@router.post("/owner/roles")
async def take_a_role(request: Request, wanted: RoleWanted, bearer: Bearer) -> Everything:
    """For the owner: become the host of a `table`, or the organiser of a `club`."""
    parts, owner = parts_of(request), await _the_owner(request, bearer)
    parts.profiles.changes[owner.profile].spend()

    def as_host(game: Game) -> Game | None:
        if game.access.profiles.get(HOST) == owner.profile:
            return None
        access = game.access.with_host(None, owner.profile)
        return replace(game, access=access).announce("owner_hosts")

    if wanted.table:
        await (await parts.lobby.room(wanted.table)).change(as_host)
    if wanted.club:
        await parts.clubs.hand_to(wanted.club, owner)
    return await view_everything(request, bearer)


async def _the_owner(request: Request, bearer: Bearer) -> Device:
    profiles = parts_of(request).profiles
    device = await profiles.identify(token_in(bearer))
    if not await profiles.is_owner(device):
        raise StudError(
            "owner_only", "Open the owner's link, which the server prints as it starts."
        )
    return device


def _with_own_score(game: summaries.Listed, profile: str) -> ListedGame:
    own = [score for score in game.summary.scores if score.profile == profile]
    return seasons.listed_game(game, [seasons.one_score(own, None, own[-1].name)] if own else [])
