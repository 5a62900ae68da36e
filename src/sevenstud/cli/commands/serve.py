"""`sevenstud serve`."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.terminal import open_console, safe
from sevenstud.errors import StudError

if TYPE_CHECKING:
    from sevenstud.server.addresses import Adapter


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
    import asyncio
    import logging
    import threading
    import webbrowser
    from importlib.metadata import version

    from sevenstud.server import addresses
    from sevenstud.server.app import create_app
    from sevenstud.server.log import logging_to
    from sevenstud.server.people.owner import owners_link
    from sevenstud.server.serving import Server, allow_open_files, listen
    from sevenstud.server.storage.database import Database

    with flags.as_usage_error():
        public_url = addresses.origin_of(public_url) if public_url else None
    folder, log = flags.data_folder(data), logging.getLogger("sevenstud")
    with listen(host, port) as listener, Database(folder) as database, logging_to(folder):
        here, nearby = addresses.url_here(listener), addresses.urls_nearby(listener)
        app = create_app(database, addresses.Urls(public_url, nearby[0].url if nearby else None))
        server, owner = Server(app, warm_up=True), app.state.parts.owner
        server.stop_on_signals()
        with suppress(StudError):  # On a full disk the games can still be read.
            asyncio.run(owner.note_address(public_url or here))
        _say(f"Seven Card Stud is at {here}", style="bold")
        _invite([addresses.Adapter(public_url, "")] if public_url else nearby)
        # Anything but a terminal is likely to be a log, which must hold no token.
        if sys.stdout.isatty():
            _say(f"The owner's link, for you alone: {owners_link(public_url or here, owner.token)}")
        else:
            _say("For the owner's link, run `sevenstud owner`.")
        if database.old_copy:
            _say(f"The data has been upgraded. A copy of the old is in {database.old_copy}.")
        _say(f"Tables and the log are kept in {folder}. Ctrl-C stops.")
        log.info("Version %s has started.", version("sevenstud"))
        allow_open_files()
        if not no_browser:
            as_owner = f"{here}/#owner={owner.token}"
            threading.Thread(target=webbrowser.open, args=[as_owner], daemon=True).start()
        sys.stdout.flush()
        server.run([listener])
        log.info("It has stopped.")
    # All is stored and closed. Python would wait for a thread that is compiling, or crash in it.
    os._exit(0)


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
