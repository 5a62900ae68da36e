"""The routes of a profile."""

from fastapi import APIRouter, Request, Response

from sevenstud.errors import StudError
from sevenstud.server.http.context import Bearer, address_of, new_code, parts_of, token_in
from sevenstud.server.people import seasons, seats
from sevenstud.server.people.codes import CodeOffer
from sevenstud.server.people.profiles import device_token
from sevenstud.server.storage import summaries
from sevenstud.wire.answers import Code, KeptToken, SignedIn
from sevenstud.wire.people import ListedGame, Profile
from sevenstud.wire.requests import Arrival, CodeWanted, NewDevice, NewName, SignOut

router = APIRouter()
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow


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
            held = await seats.held_only_by(device, parts.lobby) if device else {}
            if held and not arrival.leave_seats:
                message = "This device has a seat under another profile. Leave that game first."
                raise StudError("would_leave_seats", message)
            device = await parts.profiles.add_device(offer.profile, arrival.secret, arrival.device)
            await seats.leave(held, parts.lobby)
        device = device or await parts.profiles.create(arrival.secret, arrival.device, address)
        if offer.player is not None:
            await seats.give_back(offer, device, parts.lobby, parts.profiles, is_retry=is_retry)
    except StudError:
        if not is_retry:
            await parts.codes.give_up(arrival.code)
        raise
    return SignedIn(token=device.token, table=offer.game)


@router.get("/profile")
async def view_the_profile(request: Request, bearer: Bearer) -> Profile:
    parts = parts_of(request)
    device = await parts.profiles.identify(token_in(bearer))
    games = parts.lobby.as_shown(await summaries.of_profile(parts.lobby.database, device.profile))
    return Profile(
        name=await parts.profiles.name(device),
        is_owner=await parts.owner.is_profile(device.profile),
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
    return await new_code(request, CodeOffer(device.profile, wanted.table))


@router.post("/profile/sign-out")
async def sign_other_devices_out(request: Request, which: SignOut, bearer: Bearer) -> Profile:
    profiles = parts_of(request).profiles
    device = await profiles.identify(token_in(bearer))
    profiles.changes[device.profile].spend()
    await profiles.sign_out(device, [which.device] if which.device else None)
    return await view_the_profile(request, bearer)


@router.post("/keepsake", include_in_schema=False)
async def keep_the_token(request: Request, response: Response, bearer: Bearer) -> KeptToken:
    """Keep a browser's token in a cookie, or hand it back. After a week with no visit Safari clears
    all that a page has stored, but not a cookie that the server set. No other route reads it."""
    name = f"sevenstud{request.url.port or ''}"  # A host's ports share their cookies.
    profiles = parts_of(request).profiles
    device = await profiles.find(token_in(bearer) or request.cookies.get(name))
    if device is None:
        return KeptToken(token=None, name=None)
    response.set_cookie(
        name,
        device.token,
        max_age=COOKIE_SECONDS,
        path=request.url.path,
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
    )
    return KeptToken(token=device.token, name=await profiles.name(device))


def _with_own_score(game: summaries.SummaryRow, profile: str) -> ListedGame:
    own = [score for score in game.summary.scores if score.profile == profile]
    return seasons.listed_game(game, [seasons.one_score(own, None, own[-1].name)] if own else [])
