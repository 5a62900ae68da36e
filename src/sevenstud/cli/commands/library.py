"""`sevenstud library`, which looks after what `import` has added."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.choosing import with_filters
from sevenstud.cli.console.progress import ProgressBar
from sevenstud.cli.console.terminal import hands_counted, open_console, safe
from sevenstud.errors import StudError

if TYPE_CHECKING:
    from sevenstud.study.library.filters import Filters

Player = Annotated[str | None, typer.Option(metavar="NAME", help="Only the hands that he played.")]


@with_filters
def export(
    filters: "Filters",
    output: flags.Output,
    player: Player = None,
    data: flags.Data = None,
) -> None:
    """Write the hands that fit as one PHH file."""
    from sevenstud import history
    from sevenstud.cli.console.hands import Hands
    from sevenstud.history.writing import check_replaceable
    from sevenstud.study.library.hands import records

    check_replaceable(output)
    with Hands(None, data, filters) as hands, ProgressBar("hands") as progress:
        ids = hands.ids(player)

        def written() -> Iterator[history.Record]:
            found = False
            for done, record in enumerate(records(hands.db, ids)):
                progress(done, len(ids))
                if isinstance(record, history.Record):
                    found = True
                    yield record
            if not found:
                raise StudError("no_hands", "No hand fits, so nothing was written.")

        count = history.write(written(), output)
    open_console().print(safe(f"Wrote {hands_counted(count)} to {output}."), soft_wrap=True)


@with_filters
def remove(
    filters: "Filters",
    player: Player = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: flags.Data = None,
) -> None:
    """Remove the hands that fit, with their notes and grades. Your files stay."""
    from sevenstud.cli.console.hands import Hands
    from sevenstud.study.library import hands as kept

    with Hands(None, data, filters) as hands:
        ids = hands.ids(player)
        if ids and not yes:
            verified = len(set(ids) & set(kept.every_id(hands.db, "verified")))
            some = f" ({verified:,} of them verified)" if verified < len(ids) else ""
            typer.confirm(f"Remove {hands_counted(len(ids))}{some} from the library?", abort=True)
        kept.remove(hands.db, ids)
    open_console().print(f"Removed {hands_counted(len(ids))}.")


def names(
    join: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...", help="Count these, and those joined before, as the first."
        ),
    ] = None,
    part: Annotated[bool, typer.Option("--part", help="Count each name alone again.")] = False,
    data: flags.Data = None,
) -> None:
    """List the names that you play under, or join them."""
    from sevenstud.cli.console.hands import Hands
    from sevenstud.study.library import names as own
    from sevenstud.study.library.layout import OPPONENT
    from sevenstud.study.library.selection import load

    if join and part:
        raise typer.BadParameter("--part parts them all, and takes no names.")
    if join and len(join) < 2:
        raise typer.BadParameter("Give two or more names.")
    with Hands(None, data) as hands:
        if join:
            for name in join:
                if (hands.select(name)["role"] == OPPONENT).all():
                    raise typer.BadParameter(safe(f"{name} has only played against you."))
            own.join(hands.db, [*join, *own.joined(hands.db)])
        elif part:
            own.join(hands.db, [])
        main, *others = own.joined(hands.db) or [""]
        for name in load(hands.db).own_names:
            also = f", with {', '.join(others)}" if name == main else ""
            open_console().print(safe(name + also), soft_wrap=True)


def reread(data: flags.Data = None) -> None:
    """Read every hand again from its own text, as after an upgrade."""
    from sevenstud.cli.console.hands import Hands
    from sevenstud.cli.console.importing import add_luck
    from sevenstud.study.library.hands import read_again

    with Hands(None, data) as hands:
        ids = hands.ids()
        with ProgressBar("hands") as progress:
            changed = read_again(hands.db, ids, progress)
        add_luck(hands.db)
    open_console().print(f"Read {hands_counted(len(ids))}. With another status now: {changed:,}.")
