"""`sevenstud owner`."""

import sys

from sevenstud.cli import flags


def owner(data: flags.Data = None) -> None:
    """Print a link that makes a browser the server's owner. It works for 10 minutes."""
    from sevenstud.server.people.owner import new_link

    print(new_link(flags.data_folder(data)))
    print("Whoever opens it within 10 minutes becomes the owner.", file=sys.stderr)
