"""The work of `sevenstud serve`."""

import asyncio
import sys
import threading
import webbrowser
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib.metadata import version
from pathlib import Path

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.qr_codes import print_qr_code
from sevenstud.cli.console.sharing import Installed, TunnelNews
from sevenstud.cli.console.terminal import tell
from sevenstud.errors import StudError
from sevenstud.plumbing.tunnel import Tunnel
from sevenstud.server import addresses
from sevenstud.server.app import create_app
from sevenstud.server.log import log, logging_to
from sevenstud.server.people.owner import Owner, new_link
from sevenstud.server.serving import Server, allow_open_files, listen
from sevenstud.server.storage.database import Database


def run_server(
    host: str,
    port: int,
    folder: Path,
    public_url: str | None,
    sharing: Installed | None,
    *,
    opens_browser: bool,
) -> None:
    with flags.as_usage_error():
        public_url = addresses.origin_of(public_url) if public_url else None
    with listen(host, port) as listener, Database(folder) as database, logging_to(folder):
        here, nearby = addresses.url_here(listener), addresses.urls_nearby(listener)
        # Tailscale forwards to no other address, and only from this one is a guest's believed.
        if sharing and not here.startswith("http://127.0.0.1:"):
            raise typer.BadParameter("With --share, --host must be 127.0.0.1, 0.0.0.0 or ::.")
        urls = addresses.Urls(
            public_url, nearby[0].url if nearby else None, "starting" if sharing else None
        )
        app = create_app(database, urls)
        server = Server(app, warm_up=True)
        server.stop_on_signals()
        tell(f"Seven Card Stud is at {here}", style="bold")
        if sharing:
            tell("While it is shared, only its owner opens games. Friends join by his invitations.")
        else:
            _invite([addresses.Adapter(public_url, "")] if public_url else nearby)
        page = here
        with suppress(StudError):  # On a full disk the games can still be read.
            page += _greet_owner(app.state.parts.owner, folder, urls, here)
        if database.old_copy:
            tell(f"The data has been upgraded. A copy of the old is in {database.old_copy}.")
        tell(f"Tables and the log are kept in {folder}. Ctrl-C stops.")
        log.info("Version %s has started.", version("sevenstud"))
        allow_open_files()
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        sys.stdout.flush()
        with _tunnel(sharing, here, urls):
            server.run([listener])
        log.info("It has stopped.")


def _tunnel(
    sharing: Installed | None, here: str, urls: addresses.Urls
) -> AbstractContextManager[object]:
    if sharing is None:
        return nullcontext()
    program, path = sharing
    tell(f"Asking {program.name} for a public address...")
    return Tunnel(program, path, here, TunnelNews(program, urls))


def _greet_owner(owner: Owner, folder: Path, urls: addresses.Urls, here: str) -> str:
    """Return what makes the browser that is opened the owner's, where it should be."""
    # No tunnel has given an address yet, so a shared server's is never the owner's.
    asyncio.run(owner.note_address(urls.public or urls.nearby or here))
    # Anything but a terminal is likely to be a log, where a browser's launcher writes too.
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        tell(f"For the owner's link, run: sevenstud owner --data {folder.resolve()}")
        return ""
    link = new_link(folder)
    tell(f"The owner's link, for you alone and for 10 minutes: {link}")
    if urls.is_shared:
        tell("Host from the browser that comes up. If none does, open that link first.")
    # The last owner may be a profile that this browser has lost, and then nobody could host.
    is_wanted = urls.is_shared or not asyncio.run(owner.is_known())
    return f"/#owner={link.token}" if is_wanted else ""


def _invite(adapters: list[addresses.Adapter]) -> None:
    if not adapters:
        tell("Only this computer can reach it. For phones, add --host 0.0.0.0.")
        tell("For friends outside the house, add --share.")
        return
    best, *others = [f"{url} ({name})" if name else url for url, name in adapters]
    tell(f"Friends join at {best}")
    print_qr_code(adapters[0].url)
    if others:
        tell(f"If that is not your phones' network, host from {' or '.join(others)}")
