"""The files that a match's result depends on, which a cluster's workers must have too."""

import site
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from sevenstud.arena.plan import MatchPlan
from sevenstud.bots.loading import module_at
from sevenstud.errors import StudError
from sevenstud.plumbing.sources import package_files

_NOT_IN_A_MATCH = {"cli", "client", "env", "lang", "server", "study", "wire"}


def files_of(plan: MatchPlan) -> Iterator[tuple[str, Path]]:
    """Yield our source and weights, the user's bots, and those of his modules that they import."""
    yield from package_files(without=_NOT_IN_A_MATCH)
    try:
        plan.load_bots()
    except StudError as error:
        message = f"It needs your bot, under the same name or path. {error}"
        raise StudError(error.code, message) from None
    sources = {name.rpartition(":")[0] for name in plan.names if ":" in name}
    if sources:
        files = dict(_users_modules({source.partition(".")[0] for source in sources}))
        files |= {source: Path(file) for source in sources if (file := module_at(source).__file__)}
        yield from files.items()


def _users_modules(packages: set[str]) -> Iterator[tuple[str, Path]]:
    """Those in the bots' own packages, and those that were not installed as libraries."""
    libraries = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str) or not file.endswith(".py") or not Path(file).is_file():
            continue
        is_library = any(map(Path(file).is_relative_to, libraries))
        is_ours = name.startswith(("sevenstud", "__main__", "__mp_main__"))
        if name.partition(".")[0] in packages or not (is_library or is_ours):
            yield name, Path(file)
