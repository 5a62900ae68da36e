"""Keeping a run's work, so that it can go on after it is stopped."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import IO

from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A run that is killed while it saves keeps the file that it had."""
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file:
        yield file
    draft.replace(path)


def claim(folder: Path, recipe: object, arrays: Iterable[Array]) -> None:
    """A run with other settings, or from other games or weights, must not pass for this one."""
    digest = sha256(b"".join([array.tobytes() for array in arrays])).hexdigest()
    path, settings = folder / "settings.txt", f"{recipe}\n{digest}\n".encode()
    folder.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        with replacing(path) as file:
            file.write(settings)
    if path.read_bytes() != settings:
        message = f"{folder} holds a run with other settings, games or weights."
        raise StudError("other_run", f"{message} Choose another folder.")
