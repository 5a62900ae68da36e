"""Naming the code that worked something out, so that what other code made can be told apart."""

from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def source_files(*patterns: str) -> list[Path]:
    """Each pattern is a glob within the package."""
    return sorted({path for pattern in patterns for path in PACKAGE.glob(pattern)})


def source_digest(*patterns: str) -> str:
    contents = [
        (path.relative_to(PACKAGE).parts, path.read_bytes()) for path in source_files(*patterns)
    ]
    return sha256(repr(contents).encode()).hexdigest()[:16]
