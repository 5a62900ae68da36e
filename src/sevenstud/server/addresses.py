"""Where the server can be reached, who is calling, and which pages may talk to it."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from sevenstud.errors import StudError, quote
from sevenstud.wire.answers import Reach, TunnelState

# No system says which adapter a phone can reach. These are VPNs' and virtual machines'.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d|cni|feth|ham\d|ipsec|lx[cd]|ppp|tap|u?tun|veth|virbr|wg|zt)|anyconnect|docker"
    r"|hamachi|hyper-v|nordlynx|podman|tailscale|tunnel|vbox|virtual|vmnet|vpn|wintun|zerotier",
    re.IGNORECASE,
)
_THIS_COMPUTER = re.compile(r"\w+://((.*\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])(:\d+)?")


@dataclass(slots=True)
class Urls:
    """A tunnel changes them while the server runs."""

    public: str | None = None  # of a proxy or tunnel
    nearby: str | None = None  # our best guess, on this computer's network
    tunnel: TunnelState | None = None

    @property
    def is_shared(self) -> bool:
        return self.tunnel is not None

    def for_friends(self, used: str) -> str | None:
        """An address that has just worked from another device is better than a guess."""
        public = None if self.tunnel == "down" else self.public
        if public or not self.nearby:
            return public
        return self.nearby if _THIS_COMPUTER.fullmatch(used) else used


class Adapter(NamedTuple):
    url: str
    name: str


def url_here(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    bound = ip_address(host)
    loopback = ip_address("127.0.0.1" if 4 in _versions(listener) else "::1")
    return _url(loopback if bound.is_unspecified else bound, port)


def urls_nearby(listener: socket.socket) -> list[Adapter]:
    """Return where other devices can reach it, with the likeliest first."""
    host, port = listener.getsockname()[:2]
    if not (bound := ip_address(host)).is_unspecified:
        return [] if bound.is_loopback else [Adapter(_url(bound, port), "")]
    found = []
    for card in ifaddr.get_adapters():
        for each in card.ips:
            ip = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if ip.version in _versions(listener) and not (ip.is_loopback or ip.is_link_local):
                doubts = _doubts(ip, each.network_prefix, card.nice_name, each.nice_name)
                found.append((doubts, Adapter(_url(ip, port), each.nice_name)))
    return [adapter for _, adapter in sorted(found)]


def _doubts(ip: IPv4Address | IPv6Address, prefix: int, *names: str) -> tuple[bool, ...]:
    """Signs that an address is not on the home's network, the strongest first."""
    return (
        any(map(_VIRTUAL.search, names)),
        prefix >= ip.max_prefixlen - 2,  # A tunnel has no neighbours.
        ip.version == 6,
        not ip.is_private,
        str(ip).endswith(".1"),  # This computer is the router of its own virtual machines.
        not str(ip).startswith("192.168."),
    )


def _versions(listener: socket.socket) -> set[int]:
    if listener.family == socket.AF_INET:
        return {4}
    return {6} if listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY) else {4, 6}


def _url(ip: IPv4Address | IPv6Address, port: int) -> str:
    return f"http://[{ip}]:{port}" if ip.version == 6 else f"http://{ip}:{port}"


def reach_of(url: str) -> Reach:
    """Who can open it, as far as an address shows. A firewall may still be in the way."""
    if _THIS_COMPUTER.fullmatch(url):
        return "computer"
    name = _name_in(url.partition("://")[2])
    try:
        return "internet" if ip_address(name.strip("[]")).is_global else "network"
    except ValueError:
        return "network" if _is_local_name(name) else "internet"


def household_of(address: str) -> str:
    """What the limits by address count. With IPv6, one home has a whole network of them."""
    try:
        ip = IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))


def origin_of(url: str) -> str:
    """Return a URL as a browser would send it in `Origin`."""
    try:
        parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        name = (parts.hostname or "").encode("idna").decode()
        if not name or not name.isprintable() or " " in name or parts.path.strip("/"):
            raise ValueError
        port = "" if parts.port in (None, usual_port) else f":{parts.port}"
    except (KeyError, ValueError):
        message = f"{quote(url)} is not an address like https://stud.example.org, with no path."
        raise StudError("bad_url", message) from None
    return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{port}"


def is_our_page(origin: str, host: str, public_url: str | None) -> bool:
    if origin == public_url:
        return True
    if origin not in (f"http://{host}", f"https://{host}"):
        return False
    # Anyone can point a public name at this computer, so only local names pass unannounced.
    name = _name_in(host)
    is_number = name.startswith("[") or name.replace(".", "").isdecimal()
    return is_number or _is_local_name(name)


def _name_in(host: str) -> str:
    """Leave out the port."""
    return re.sub(r":\d*$", "", host)


def _is_local_name(name: str) -> bool:
    return "." not in name or name.endswith((".local", ".lan", ".home.arpa"))
