"""`sevenstud convert`."""

from collections.abc import Iterator

import typer

from sevenstud.cli import flags
from sevenstud.cli.console.terminal import hands_counted
from sevenstud.errors import StudError


def convert(paths: flags.Paths, output: flags.Output) -> None:
    """Write the stud hands in site or PHH files as one PHH file."""
    from sevenstud import history
    from sevenstud.cli.console.hands import StatusSummary, replay_files
    from sevenstud.history.writing import write_as
    from sevenstud.study.library.importing import files_in

    files, summary = files_in(paths), StatusSummary(of_files=True)
    if output.exists() and any(file.exists() and output.samefile(file) for file in files):
        raise StudError("file_exists", f"{output} is one of the inputs. Choose another name.")

    def records() -> Iterator[history.Record]:
        found = False
        for replay in replay_files(files, summary):
            if isinstance(replay.record, history.Record):
                found = True
                yield replay.record
        if not found:
            summary.finish("Nothing was written.")
            raise typer.Exit(1)

    count = write_as("convert", records(), output)
    summary.finish(f"Wrote {hands_counted(count)} to {output}.")
