"""`sevenstud serve`."""

import os
from typing import Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.terminal import open_console, safe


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
    import threading
    import webbrowser

    import segno

    from sevenstud.server import addresses
    from sevenstud.server.app import create_app
    from sevenstud.server.serving import Server, listen
    from sevenstud.server.storage.database import Database

    with flags.as_usage_error():
        public_url = public_url and addresses.origin_of(public_url)
    folder = flags.data_folder(data)
    console = open_console()
    with listen(host, port) as listener, Database(folder) as database:
        here, *others = addresses.urls_of(listener)
        shared = [public_url] if public_url else others
        app = create_app(database, shared[0] if shared else None)
        server = Server(app, warm_up=True)
        server.stop_on_signals()
        console.print(f"Seven Card Stud is at {here}", style="bold", soft_wrap=True)
        if shared:
            console.print(f"Friends join at {' or '.join(shared)}", soft_wrap=True)
            segno.make_qr(shared[0]).terminal(compact=console.encoding.startswith("utf"), border=2)
        else:
            console.print("Only this computer can reach it. For phones, add --host 0.0.0.0.")
        token = app.state.parts.profiles.owner_token
        owners = f"{public_url or here}/owner#token={token}"
        console.print(f"The owner's link, for you alone: {owners}", soft_wrap=True)
        console.print(safe(f"Tables are kept in {folder}. Ctrl-C stops."), soft_wrap=True)
        if not no_browser:
            as_owner = f"{here}/#owner={token}"
            threading.Thread(target=webbrowser.open, args=[as_owner], daemon=True).start()
        server.run([listener])
    # All is stored and closed. Python would wait for a thread that is compiling, or crash in it.
    os._exit(0)
