"""Digests of our own source, which tell when a stored result was made by other code."""

from collections.abc import Container, Iterator
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def source_files(*patterns: str) -> list[Path]:
    """Each pattern is a glob within the package."""
    return sorted({path for pattern in patterns for path in PACKAGE.glob(pattern)})


def package_files(without: Container[str]) -> Iterator[tuple[str, Path]]:
    """Yield our source and weights by their names, leaving out some packages."""
    for path in source_files("**/*.py", "**/*.npz"):
        if path.relative_to(PACKAGE).parts[0] not in without:
            yield path.relative_to(PACKAGE.parent).as_posix(), path


def source_digest(*patterns: str) -> str:
    contents = [
        (path.relative_to(PACKAGE).parts, path.read_bytes()) for path in source_files(*patterns)
    ]
    return sha256(repr(contents).encode()).hexdigest()[:16]
