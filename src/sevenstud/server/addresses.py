"""Where the server can be reached, and which pages may talk to it."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from sevenstud.errors import StudError, quote


def urls_of(listener: socket.socket) -> list[str]:
    """Return the address for this computer, and then any for others, likeliest first."""
    host, port = listener.getsockname()[:2]
    bound = ip_address(host)
    if not bound.is_unspecified:
        url = f"http://[{host}]:{port}" if bound.version == 6 else f"http://{host}:{port}"
        return [url] if bound.is_loopback else [url, url]
    found = [ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in found if not ip.startswith(("127.", "169.254."))]
    # Home routers hand out 192.168 and 10 addresses, and virtual machines tend to take 172.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return [f"http://{ip}:{port}" for ip in ("127.0.0.1", *usable)]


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


def is_our_page(origin: str, host: str, shared_url: str | None) -> bool:
    if origin == shared_url:
        return True
    if origin not in (f"http://{host}", f"https://{host}"):
        return False
    # Anyone can point a public name at this computer, so only local names pass unannounced.
    name = host if host.startswith("[") else host.partition(":")[0]
    is_number = name.startswith("[") or name.replace(".", "").isdecimal()
    return is_number or "." not in name or name.endswith((".local", ".lan", ".home.arpa"))
