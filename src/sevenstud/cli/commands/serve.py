"""`sevenstud serve`."""

from typing import Annotated

import typer

from sevenstud.cli import flags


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
    from sevenstud.cli.console.serve import run_server

    run_server(host, port, flags.data_folder(data), public_url, opens_browser=not no_browser)
