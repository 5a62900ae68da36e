"""What a shared server keeps from someone who has only found its address."""

from fastapi import Request
from fastapi.security.utils import get_authorization_scheme_param

from sevenstud.errors import StudError
from sevenstud.server.http.context import parts_of


async def keep_strangers_out(request: Request) -> None:
    """For the routes that put the host's processor to work, or take room on his disk.

    Only the owner opens games, and a game's link cannot be guessed, so whoever has sat down in
    one was invited.
    """
    parts = parts_of(request)
    # Both tunnels add this header, and a guest cannot take it off.
    is_from_outside = parts.urls.is_shared and "x-forwarded-for" in request.headers
    if request.method == "GET" or not is_from_outside or await parts.owner.is_open_to_all():
        return
    _, token = get_authorization_scheme_param(request.headers.get("authorization"))
    device = await parts.profiles.find(token)
    if device is None or not (
        await parts.profiles.has_joined_a_game(device)
        or await parts.owner.is_profile(device.profile)
    ):
        message = "On a shared server this is for those who have sat down in one of its games."
        raise StudError("players_only", message)
