"""Telling whether two processes would play a match alike."""

import site
import sys
import sysconfig
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from sevenstud.arena.duplicate import BotFault, Plan, play_hands
from sevenstud.arena.entrants import makers_of
from sevenstud.bots.loading import module_at
from sevenstud.rules import Chips

TRIAL_DEALS = 10

Fingerprints = dict[str, str]  # by a name for the file that is the same on every computer
Trial = list[list[Chips]] | None

_PACKAGE = Path(__file__).parents[1]
_NOT_IN_A_MATCH = {"cli", "env", "server", "study"}


def our_files() -> dict[str, Path]:
    """Return the source and the weights that a match may depend on."""
    return {
        path.relative_to(_PACKAGE.parent).as_posix(): path
        for path in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.npz")])
        if path.relative_to(_PACKAGE).parts[0] not in _NOT_IN_A_MATCH
    }


def bots_files(plan: Plan) -> dict[str, Path]:
    """Load the user's bots. Return their files, and those of his modules that they import."""
    makers_of(plan.entrants)
    sources = [name.rpartition(":")[0] for name in plan.names if ":" in name]
    if not sources:
        return {}
    modules = dict(_users_modules({source.partition(".")[0] for source in sources}))
    modules |= {source: module_at(source) for source in sources}
    return {name: Path(module.__file__) for name, module in modules.items() if module.__file__}


def _users_modules(packages: set[str]) -> Iterator[tuple[str, ModuleType]]:
    """Those in the bots' own packages, and those that were not installed as libraries."""
    libraries = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str) or not file.endswith(".py") or not Path(file).is_file():
            continue
        is_library = any(map(Path(file).is_relative_to, libraries))
        is_ours = name.startswith(("sevenstud", "__main__", "__mp_main__"))
        if name.partition(".")[0] in packages or not (is_library or is_ours):
            yield name, module


def fingerprints(files: dict[str, Path]) -> Fingerprints:
    return {name: fingerprint(path) for name, path in files.items()}


def fingerprint(path: Path) -> str:
    # Git changes the ends of lines on Windows.
    return sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def trial(plan: Plan) -> Trial:
    """Play the first deals, which shows what files cannot, such as other data for a bot."""
    try:
        nets, _ = play_hands(plan, range(1, TRIAL_DEALS * len(plan.entrants) + 1))
    except BotFault:
        return None  # The match itself will tell of it.
    return nets
