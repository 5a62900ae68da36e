"""The routes of a profile."""

from fastapi import APIRouter, Request, Response

from sevenstud.errors import StudError
from sevenstud.server.http.context import Context, address_of, new_code, parts_of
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
async def use_a_code(context: Context, arrival: Arrival) -> SignedIn:
    """A profile's code adds a device to it. A seat's gives the seat to the caller's profile, or to
    a new one."""
    parts, address = context.parts, address_of(context.request)
    device = await context.device_if_any()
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
            await parts.codes.undo_use(arrival.code)
        raise
    return SignedIn(token=device.token, table=offer.game)


@router.get("/profile")
async def view_the_profile(context: Context) -> Profile:
    parts = context.parts
    device = await context.device()
    games = parts.lobby.as_shown(await summaries.of_profile(parts.lobby.database, device.profile))
    return Profile(
        name=await parts.profiles.name(device),
        is_owner=await parts.owner.is_profile(device.profile),
        devices=await parts.profiles.devices(device),
        games=[_with_own_score(game, device.profile) for game in games],
        clubs=await parts.clubs.of_profile(device.profile),
    )


@router.post("/profile")
async def rename_the_profile(context: Context, new: NewName) -> Profile:
    await context.parts.profiles.rename(await context.device_making_a_change(), new.name)
    return await view_the_profile(context)


@router.post("/profile/codes")
async def make_a_code(context: Context, wanted: CodeWanted) -> Code:
    """It brings this profile to one other device, and then leads to the `table`."""
    device = await context.device_making_a_change()
    return await new_code(context.request, CodeOffer(device.profile, wanted.table))


@router.post("/profile/sign-out")
async def sign_other_devices_out(context: Context, which: SignOut) -> Profile:
    device = await context.device_making_a_change()
    await context.parts.profiles.sign_out(device, [which.device] if which.device else None)
    return await view_the_profile(context)


@router.post("/keepsake", include_in_schema=False)
async def keep_the_token(context: Context, response: Response) -> KeptToken:
    """Keep a browser's token in a cookie, or hand it back. After a week with no visit Safari clears
    all that a page has stored, but not a cookie that the server set. No other route reads it."""
    request, profiles = context.request, context.parts.profiles
    name = f"sevenstud{request.url.port or ''}"  # A host's ports share their cookies.
    device = await profiles.find(context.token or request.cookies.get(name))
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
