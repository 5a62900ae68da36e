"""The work of `sevenstud serve`."""

import asyncio
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import segno

from sevenstud.cli import flags
from sevenstud.cli.console.terminal import has_unicode, tell
from sevenstud.errors import StudError
from sevenstud.server import addresses
from sevenstud.server.app import create_app
from sevenstud.server.log import log, logging_to
from sevenstud.server.people.owner import Owner, new_link
from sevenstud.server.serving import Server, allow_open_files, listen
from sevenstud.server.storage.database import Database


def run_server(
    host: str, port: int, folder: Path, public_url: str | None, *, opens_browser: bool
) -> None:
    with flags.as_usage_error():
        public_url = addresses.origin_of(public_url) if public_url else None
    with listen(host, port) as listener, Database(folder) as database, logging_to(folder):
        here, nearby = addresses.url_here(listener), addresses.urls_nearby(listener)
        urls = addresses.Urls(public_url, nearby[0].url if nearby else None)
        app = create_app(database, urls)
        server = Server(app, warm_up=True)
        server.stop_on_signals()
        tell(f"Seven Card Stud is at {here}", style="bold")
        _invite([addresses.Adapter(public_url, "")] if public_url else nearby)
        page = here
        with suppress(StudError):  # On a full disk the games can still be read.
            page += _greet_owner(app.state.parts.owner, folder, urls.public or urls.nearby or here)
        if database.old_copy:
            tell(f"The data has been upgraded. A copy of the old is in {database.old_copy}.")
        tell(f"Tables and the log are kept in {folder}. Ctrl-C stops.")
        log.info("Version %s has started.", version("sevenstud"))
        allow_open_files()
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        sys.stdout.flush()
        server.run([listener])
        log.info("It has stopped.")


def _greet_owner(owner: Owner, folder: Path, address: str) -> str:
    """Return what makes the browser that is opened the owner's, if the server has none yet."""
    asyncio.run(owner.note_address(address))
    # Anything but a terminal is likely to be a log, where a browser's launcher writes too.
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        tell(f"For the owner's link, run: sevenstud owner --data {folder.resolve()}")
        return ""
    link = new_link(folder)
    tell(f"The owner's link, for you alone and for 10 minutes: {link}")
    return "" if asyncio.run(owner.is_known()) else f"/#owner={link.token}"


def _invite(adapters: list[addresses.Adapter]) -> None:
    if not adapters:
        tell("Only this computer can reach it. For phones, add --host 0.0.0.0.")
        return
    best, *others = [f"{url} ({name})" if name else url for url, name in adapters]
    tell(f"Friends join at {best}")
    segno.make_qr(adapters[0].url).terminal(compact=has_unicode(), border=2)
    if others:
        tell(f"If that is not your phones' network, host from {' or '.join(others)}")
