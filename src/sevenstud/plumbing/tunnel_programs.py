"""The programs that give a local server a public address: how to run each, and read its output."""

import os
import re
from dataclasses import dataclass

_NEVER = re.compile("(?!)")


@dataclass(frozen=True, slots=True, kw_only=True)
class TunnelProgram:
    """Each pattern is searched for in each line that the program prints."""

    name: str
    arguments: tuple[str, ...]  # The local server's address follows them.
    who_can_read: str
    address: re.Pattern[str]
    routine: re.Pattern[str]  # of no use to the host
    lost: re.Pattern[str] = _NEVER  # It has lost its connection, and is trying again by itself.
    regained: re.Pattern[str] = _NEVER
    disowned: re.Pattern[str] = _NEVER  # The service does not know its address any more.


TAILSCALE = TunnelProgram(
    name="tailscale",
    arguments=("funnel",),  # Without --bg, Tailscale closes the funnel when the command ends.
    who_can_read=(
        "The traffic is encrypted from each friend's browser to this computer, so Tailscale "
        "cannot read it."
    ),
    address=re.compile(r"^https://[\w.-]+\.ts\.net(:\d+)?(?=/?$)"),
    routine=re.compile(r"^(Available on the internet:|\|-- |Press Ctrl\+C)"),
)

CLOUDFLARED = TunnelProgram(
    name="cloudflared",
    # The rules in a user's own config file would come before --url, and might publish something
    # else. An update would be a download, and a restart with a new address.
    arguments=("tunnel", "--no-autoupdate", "--config", os.devnull, "--url"),
    who_can_read=(
        "Cloudflare decrypts the traffic on its way, so it could read all of it, cards included."
    ),
    # Its errors name api.trycloudflare.com, which is where it asks for a tunnel.
    address=re.compile(r"https://(?!api\.)[\w-]+\.trycloudflare\.com(?=\s|$)"),
    # A request that fails is logged with its `dest`, which may hold a table's id.
    routine=re.compile(r" (INF|DBG) |Configuration file \S+ was empty| (dest|originService)="),
    # A quick tunnel has only the one connection.
    lost=re.compile(r" INF Retrying connection"),
    regained=re.compile(r" INF (Registered tunnel connection|Connection \S+ registered)"),
    disowned=re.compile(r"Register tunnel error.*Unauthorized"),
)

# The first that is installed is the default. Tailscale's address stays the same.
PROGRAMS = {each.name: each for each in (TAILSCALE, CLOUDFLARED)}
