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
    """Write the hands that fit as one PHH file, with their notes and marks."""
    from sevenstud import history
    from sevenstud.cli.console.hands import Hands
    from sevenstud.history.writing import write_as
    from sevenstud.study.library.hands import exported

    with Hands(None, data, filters) as hands, ProgressBar("hands") as progress:
        ids = hands.ids(player)

        def written() -> Iterator[history.Record]:
            done = 0
            for done, record in enumerate(exported(hands.db, ids), 1):
                progress(done, len(ids))
                yield record
            if not done:
                raise StudError("no_hands", "No hand fits, so nothing was written.")

        count = write_as("library export", written(), output)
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

    with Hands(None, data, filters, will_change=True) as hands:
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
    from sevenstud.study.library.selection import load

    if join and part:
        raise typer.BadParameter("--part parts them all, and takes no names.")
    with Hands(None, data, will_change=bool(join or part)) as hands:
        if join:
            for name in join:
                hands.select(name, in_rows=True)  # It suggests a name for one that is misspelt.
            known = hands.contents.unjoined
            with flags.as_usage_error():
                ids = [id for name in join for id in known.his(name)] + known.joined
            if len(set(ids)) < 2:
                raise typer.BadParameter("Give two or more names.")
            own.join(hands.db, ids)
        elif part:
            own.join(hands.db, [])
        contents = load(hands.db)
    main, *others = contents.unjoined.joined or [0]
    joined = ", ".join([contents.unjoined.labels[id] for id in others])
    for id in contents.own:
        also = f", with {joined}" if id == main and others else ""
        open_console().print(safe(contents.names[id] + also), soft_wrap=True)


def reread(data: flags.Data = None) -> None:
    """Read every hand again from its own text. After an upgrade the library does so itself."""
    from sevenstud.cli.console.importing import add_luck, bring_up_to_date, existing_library
    from sevenstud.study.library.database import opened
    from sevenstud.study.library.hands import every_id
    from sevenstud.study.library.updating import forget_readers

    with opened(existing_library(data)) as db:
        forget_readers(db)
        changed, count = bring_up_to_date(db), len(every_id(db))
        add_luck(db)
    open_console().print(f"Read {hands_counted(count)}. With another status now: {changed:,}.")
