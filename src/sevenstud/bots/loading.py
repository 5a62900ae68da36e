"""From a bot's name, or its file and class, to a way of making it."""

import importlib.util
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from inspect import getmembers, getmodule, isclass
from pathlib import Path
from types import ModuleType

from sevenstud.bots.registry import KINDS, NAMES, Bot, create, knows
from sevenstud.engine.variants import VARIANTS
from sevenstud.errors import StudError, quote
from sevenstud.rules import VariantName

Entrant = str | Callable[[], Bot]


def name_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else getattr(entrant, "__name__", repr(entrant))


def told_apart(names: Sequence[str]) -> list[str]:
    """Number the players who share a name."""
    return [f"{name} #{n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def check_they_know(entrants: Sequence[Entrant], game: VariantName) -> None:
    """Refuse one of our bots in a variant that it does not know, which the rookie would play."""
    named = {entrant.strip().lower() for entrant in entrants if isinstance(entrant, str)}
    for name, kind in KINDS.items():
        if name in named and not knows(name, game):
            able = ", ".join(other for other in NAMES if knows(other, game))
            raise StudError(
                "bad_match",
                f"{name} cannot play {VARIANTS[game].title}: it knows only "
                f"{' and '.join(kind.games)}. Choose {able} or a bot of your own.",
            )


def maker_of(entrant: Entrant, choices: Sequence[str] = NAMES) -> Callable[[], Bot]:
    """`choices` are the names to offer in place of one that is not known."""
    if not isinstance(entrant, str):
        if not callable(entrant):
            raise StudError("no_such_bot", f"Give a bot's name or class, not {quote(entrant)}.")
        return entrant
    source, colon, name = entrant.rpartition(":")
    if not colon:
        if (kind := entrant.strip().lower()) in KINDS:
            return partial(create, kind)
        raise StudError(
            "no_such_bot",
            f"{quote(entrant)} is not a bot. Choose {', '.join(choices)}. "
            "Name your own as file.py:Class or module:Class.",
        )
    try:
        module = module_at(source)
        maker: Callable[[], Bot] | None = getattr(module, name, None)
    except (Exception, SystemExit) as error:
        message = f"Cannot load {quote(entrant)}: {type(error).__name__}: {error}"
        raise StudError("no_such_bot", message) from error
    if maker is None:
        own = [name for name, each in getmembers(module, isclass) if getmodule(each) is module]
        hint = f"Its classes: {', '.join(own)}." if own else "It defines no class."
        message = f"Cannot load {quote(entrant)}: {source} has no {quote(name)}. {hint}"
        raise StudError("no_such_bot", message)
    return maker


def module_at(source: str) -> ModuleType:
    """Load a `file.py` or a `module`, once."""
    if source.endswith(".py"):
        return _load_file(Path(source).resolve())
    _look_in(Path.cwd())
    return importlib.import_module(source)


@cache
def _load_file(path: Path) -> ModuleType:
    _look_in(path.parent)
    # Its own name might be taken: a bot in random.py must not replace the real one.
    spec = importlib.util.spec_from_file_location(f"sevenstud_bot_{len(sys.modules)}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _look_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
