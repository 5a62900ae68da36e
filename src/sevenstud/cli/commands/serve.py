"""`sevenstud serve`."""

from typing import Annotated

import typer

from sevenstud.cli import flags
from sevenstud.plumbing.tunnel_programs import PROGRAMS


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 7777,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets phones on your network join.")
    ] = "127.0.0.1",
    data: flags.Data = None,
    share: Annotated[
        bool, typer.Option("--share", help="Give friends anywhere a link, through a tunnel.")
    ] = False,
    tunnel: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(PROGRAMS),
            help="Share with this program. Default: the first of them that is installed.",
        ),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of your HTTPS proxy or tunnel.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open one.")] = False,
) -> None:
    """Host tables that friends join in a browser."""
    if tunnel not in (None, *PROGRAMS):
        raise typer.BadParameter(f"--tunnel takes {' or '.join(PROGRAMS)}.")
    share = share or tunnel is not None
    if share and public_url is not None:
        raise typer.BadParameter("--share finds its own address, so leave out --public-url.")

    from sevenstud.cli.console.serve import run_server
    from sevenstud.cli.console.sharing import find_tunnel_program

    sharing = find_tunnel_program(tunnel) if share else None
    folder = flags.data_folder(data)
    run_server(host, port, folder, public_url, sharing, opens_browser=not no_browser)
