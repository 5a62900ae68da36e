"""`sevenstud import`, and `sevenstud library`, which looks after what it has added."""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sevenstud.cli import flags
from sevenstud.cli.choosing import with_filters
from sevenstud.cli.console.progress import ProgressBar
from sevenstud.cli.console.terminal import open_console, safe

if TYPE_CHECKING:
    from sevenstud.study.library.database import Db
    from sevenstud.study.library.filters import Filters
    from sevenstud.study.library.importing import Tally

LOOK_EVERY = 1.0  # seconds

app = typer.Typer(no_args_is_help=True, help="Look after the hands that you have imported.")
Player = Annotated[str | None, typer.Option(metavar="NAME", help="Only the hands that he played.")]


def import_hands(
    paths: flags.Paths,
    data: flags.Data = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Go on, as a site writes more hands there.")
    ] = False,
) -> None:
    """Add files, folders and zip archives of hands to your library."""
    from sevenstud.cli.console.importing import add_files, add_luck, library_path
    from sevenstud.history.files import history_files
    from sevenstud.study.library.database import opened

    if missing := [path for path in paths if not path.exists()]:
        raise typer.BadParameter(safe(f"There is no {missing[0]}."))
    with opened(library_path(data)) as db:
        if watch:
            _watch(db, paths)
        tally = add_files(db, [file for path in paths for file in history_files(path)])
        _tell(db, tally)
        add_luck(db)
    if tally.statuses["disputed"] or tally.statuses["unreadable"]:
        raise typer.Exit(1)


def _tell(db: "Db", tally: "Tally") -> None:
    from sevenstud.cli.console.importing import counted
    from sevenstud.study.library.hands import count

    words = {"added": "new", "improved": "in place of a worse copy", "known": "already there"}
    parts = [f"{n:,} {words[outcome]}" for outcome, n in sorted(tally.outcomes.items()) if n]
    news = [f"Of the verified: {', '.join(parts)}."] if parts else []
    total = f"Verified hands in the library: {count(db, 'verified'):,}."
    open_console().print(counted(tally.statuses), *news, total, soft_wrap=True)


def _watch(db: "Db", paths: list[Path]) -> None:
    """A file is read once it has stood still for a moment, or has been changing for ten."""
    from sevenstud.cli.console.importing import add_files, add_luck
    from sevenstud.history.files import history_files
    from sevenstud.study.library.importing import mark_of

    read: dict[Path, str] = {}
    last: dict[Path, str] | None = None
    waits: Counter[Path] = Counter()
    told: set[str] = set()
    open_console(stderr=True).print("Watching for hands. Ctrl-C stops.")
    try:
        while True:
            found = [file for path in paths for file in history_files(path) if file.is_file()]
            marks = {file: mark_of(file) for file in found}
            changed = [file for file in found if marks[file] != read.get(file)]
            waits.update(changed)
            due = [f for f in changed if last is None or last.get(f) == marks[f] or waits[f] >= 10]
            if due:
                _tell(db, add_files(db, due, told=told))
                add_luck(db)
            for file in due:
                read[file] = marks[file]
                del waits[file]
            last = marks
            time.sleep(LOOK_EVERY)
    except KeyboardInterrupt:
        raise typer.Exit from None


@app.command()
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
    from sevenstud.errors import StudError
    from sevenstud.study.library.hands import records

    if output.exists() and output.resolve().suffix.lower() not in (".phh", ".phhs"):
        raise StudError("file_exists", f"{output} exists and is not PHH. Choose another name.")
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
    open_console().print(safe(f"Wrote {_hands(count)} to {output}."), soft_wrap=True)


@app.command()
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
            typer.confirm(f"Remove {_hands(len(ids))}{some} from the library?", abort=True)
        kept.remove(hands.db, ids)
    open_console().print(f"Removed {_hands(len(ids))}.")


@app.command()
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


@app.command()
def reread(data: flags.Data = None) -> None:
    """Read every hand again from its own text, as after an upgrade."""
    from sevenstud.cli.console.hands import Hands
    from sevenstud.cli.console.importing import add_luck
    from sevenstud.study.library.hands import read_again

    with Hands(None, data) as hands:
        with ProgressBar("hands") as progress:
            changed = read_again(hands.db, ids := hands.ids(), progress)
        add_luck(hands.db)
    open_console().print(f"Read {_hands(len(ids))}. With another status now: {changed:,}.")


def _hands(count: int) -> str:
    return f"{count:,} hand{'s' * (count != 1)}"
