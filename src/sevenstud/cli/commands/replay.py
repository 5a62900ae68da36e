"""`sevenstud replay`."""

from typing import TYPE_CHECKING

from sevenstud.cli import flags
from sevenstud.cli.filter_flags import Sources, with_filters

if TYPE_CHECKING:
    from sevenstud.study.library.filters import Filters


@with_filters
def replay(
    filters: "Filters", paths: Sources = None, as_json: flags.Json = False, data: flags.Data = None
) -> None:
    """Replay recorded hands through the rules, and check their payouts."""
    from sevenstud.cli.console.replays import print_replays

    print_replays(paths, data, filters, as_json=as_json)
