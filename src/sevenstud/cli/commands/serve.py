"""`sevenstud serve`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.terminal import open_console, safe
from sevenstud.errors import StudError

if TYPE_CHECKING:
    from sevenstud.server.addresses import Adapter
    from sevenstud.server.people.owner import Owner


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 7777,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets phones on your network join.")
    ] = "127.0.0.1",
    data: flags.Data = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of your HTTPS proxy or tunnel.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open one.")] = False,
) -> None:
    """Host tables that friends join in a browser."""
    import logging
    import threading
    import webbrowser
    from importlib.metadata import version

    from sevenstud.server import addresses
    from sevenstud.server.app import create_app
    from sevenstud.server.log import logging_to
    from sevenstud.server.serving import Server, allow_open_files, listen
    from sevenstud.server.storage.database import Database

    with flags.as_usage_error():
        public_url = addresses.origin_of(public_url) if public_url else None
    folder, log = flags.data_folder(data), logging.getLogger("sevenstud")
    with listen(host, port) as listener, Database(folder) as database, logging_to(folder):
        here, nearby = addresses.url_here(listener), addresses.urls_nearby(listener)
        urls = addresses.Urls(public_url, nearby[0].url if nearby else None)
        app = create_app(database, urls)
        server = Server(app, warm_up=True)
        server.stop_on_signals()
        _say(f"Seven Card Stud is at {here}", style="bold")
        _invite([addresses.Adapter(public_url, "")] if public_url else nearby)
        page = here
        with suppress(StudError):  # On a full disk the games can still be read.
            page += _greet_owner(app.state.parts.owner, folder, urls.public or urls.nearby or here)
        if database.old_copy:
            _say(f"The data has been upgraded. A copy of the old is in {database.old_copy}.")
        _say(f"Tables and the log are kept in {folder}. Ctrl-C stops.")
        log.info("Version %s has started.", version("sevenstud"))
        allow_open_files()
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        sys.stdout.flush()
        server.run([listener])
        log.info("It has stopped.")


def _greet_owner(owner: "Owner", folder: Path, address: str) -> str:
    """Return what makes the browser that is opened the owner's, if the server has none yet."""
    import asyncio

    from sevenstud.server.people.owner import new_link

    asyncio.run(owner.note_address(address))
    # Anything but a terminal is likely to be a log, where a browser's launcher writes too.
    if not (sys.stdout.isatty() and sys.stderr.isatty()):
        _say(f"For the owner's link, run: sevenstud owner --data {folder.resolve()}")
        return ""
    link = new_link(folder)
    _say(f"The owner's link, for you alone and for 10 minutes: {link}")
    return "" if asyncio.run(owner.is_known()) else f"/#owner={link.token}"


def _invite(adapters: "list[Adapter]") -> None:
    import segno

    if not adapters:
        _say("Only this computer can reach it. For phones, add --host 0.0.0.0.")
        return
    best, *others = [f"{url} ({name})" if name else url for url, name in adapters]
    _say(f"Friends join at {best}")
    is_unicode = open_console().encoding.startswith("utf")
    segno.make_qr(adapters[0].url).terminal(compact=is_unicode, border=2)
    if others:
        _say(f"If that is not your phones' network, host from {' or '.join(others)}")


def _say(text: str, style: str | None = None) -> None:
    open_console().print(safe(text), style=style, soft_wrap=True)
