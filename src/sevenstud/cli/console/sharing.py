"""`sevenstud serve --share`: finding a tunnel's program, and telling the host how it is doing."""

import re
import shutil
import sys
from contextlib import suppress
from typing import NamedTuple

from sevenstud.cli.console.qr_codes import print_qr_code
from sevenstud.cli.console.terminal import tell
from sevenstud.errors import StudError
from sevenstud.plumbing.tunnel_programs import PROGRAMS, TunnelProgram
from sevenstud.server.addresses import Urls
from sevenstud.server.log import log

_HOW_TO_GET = {
    "cloudflared": {
        "win32": "run `winget install --id Cloudflare.cloudflared`, and open a new terminal",
        "darwin": "run `brew install cloudflared`",
        "linux": "install the package from https://pkg.cloudflare.com",
    },
    "tailscale": {
        "win32": "install it from https://tailscale.com/download, log in, and open a new terminal",
        "darwin": "install it from https://tailscale.com/download, log in, and add its command "
        "line tool in its settings",
        "linux": "install it from https://tailscale.com/download, and run `sudo tailscale up`",
    },
}
_WHY_CHOOSE = {
    "cloudflared": "needs no account, and has a new address each time",
    "tailscale": "needs a free account, and keeps its address",
}


class Installed(NamedTuple):
    program: TunnelProgram
    path: str


def find_tunnel_program(chosen: str | None) -> Installed:
    names = [chosen] if chosen else list(PROGRAMS)
    for name in names:
        if path := shutil.which(name):
            return Installed(PROGRAMS[name], path)
    system = sys.platform if sys.platform in ("win32", "darwin") else "linux"
    ways = [f"{name} {_WHY_CHOOSE[name]}: {_HOW_TO_GET[name][system]}." for name in names]
    missing = f"{chosen} is not" if chosen else f"neither {' nor '.join(names)} is"
    raise StudError("no_tunnel", f"Cannot share: {missing} on the PATH. {' '.join(ways)}")


class TunnelNews:
    """It keeps the server's `Urls` true, and tells the host of each change."""

    def __init__(self, program: TunnelProgram, urls: Urls) -> None:
        self._program, self._name, self._urls = program, program.name, urls
        self._told: set[str] = set()  # since the tunnel was last up

    def is_up(self, url: str) -> None:
        was = self._urls.public
        self._urls.public, self._urls.tunnel = url, "up"
        self._told.clear()
        log.info("The tunnel is up%s.", ", at a new address" if was not in (None, url) else "")
        if was == url:
            _say(f"The tunnel is back, at the same address: {url}")
            return
        if was:
            _say("The tunnel is back, at a new address. Old links no longer work: invite again.")
        _say(f"Friends anywhere join at {url}", "bold")
        with suppress(OSError):
            print_qr_code(url)
        if not was:
            _say(self._program.who_can_read)

    def has_dropped(self) -> None:
        self._urls.tunnel = "down"
        log.info("The tunnel has dropped.")
        _say("The tunnel has dropped. Friends outside are cut off until it is back.", "red")

    def has_said(self, line: str) -> None:
        self._say_once(f"{self._name} says: {line}")

    def is_slow(self) -> None:
        self._say_once(f"Still waiting for {self._name} to give an address. {self._other_way()}")

    def has_ended(self, wait: float) -> None:
        self._say_once(
            f"{self._name} has stopped. It will be started again in {wait:g} s, and then until "
            f"it works. {self._other_way()}"
        )

    def _other_way(self) -> str:
        others = [name for name in PROGRAMS if name != self._name and shutil.which(name)]
        if self._urls.public or not others:
            return ""
        return f"Or press Ctrl-C, and start again with --tunnel {others[0]}."

    def _say_once(self, line: str) -> None:
        """Each new try is likely to say the same, but for its times and addresses."""
        gist = re.sub(r"\d+", "", line)
        if gist not in self._told:
            self._told.add(gist)
            _say(line.strip())


def _say(line: str, style: str | None = None) -> None:
    # The tunnel must go on when nobody reads any more. Rich exits on a broken pipe.
    with suppress(OSError, SystemExit):
        tell(line, style)
