"""`sevenstud seat`."""

import signal
import traceback
from random import Random
from typing import Annotated

import typer

from sevenstud.bots.registry import NAMES
from sevenstud.cli import flags
from sevenstud.cli.console.progress import compiling_announced
from sevenstud.cli.console.terminal import complain, print_traceback, tell
from sevenstud.cli.paths import bot_named
from sevenstud.errors import StudError


def seat(
    bot: Annotated[
        str,
        typer.Argument(metavar="BOT", help=f"file.py:Class, module:Class, {', '.join(NAMES)}."),
    ],
    link: Annotated[str, typer.Argument(metavar="LINK", help="The table's link, from Invite.")],
    name: Annotated[
        str | None, typer.Option(help="Its name at the table. Default: the class's name.")
    ] = None,
    rebuy: Annotated[
        bool, typer.Option(help="Whether it buys more chips when it has none. By default it does.")
    ] = True,
    seed: flags.Seed = None,
) -> None:
    """Seat a bot at a table, where it plays until the game ends."""
    from sevenstud.bots.loading import maker_of
    from sevenstud.client.connection import Connection
    from sevenstud.client.seated_bot import BotFailed, SeatedBot
    from sevenstud.server.limits import NAME_LENGTH

    with flags.as_usage_error():
        connection, make_bot = Connection(link), maker_of(bot_named(bot))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it gives up its seat
    try:
        with compiling_announced():
            seated = SeatedBot(connection, make_bot, Random(seed), tell, rebuys=rebuy)
            seated.play(bot.rpartition(":")[2][:NAME_LENGTH] if name is None else name)
    except KeyboardInterrupt:
        tell("Stopped.")
    except BotFailed as fault:
        print_traceback("".join(traceback.format_exception(fault.__cause__)))
        complain(f"{bot} {fault}")
        raise typer.Exit(1) from None
    except StudError as error:
        hint = " Choose another with --name." if error.code in ("name_taken", "bad_name") else ""
        raise StudError(error.code, error.message + hint) from None
