"""Who may enter a match, and how each is made."""

from collections.abc import Callable, Sequence
from functools import partial

from sevenstud.bots import Bot
from sevenstud.bots.loading import Entrant, maker_of
from sevenstud.bots.registry import NAMES
from sevenstud.errors import StudError

BEST_RESPONSE = "lbr"


def name_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else getattr(entrant, "__name__", repr(entrant))


def is_best_response(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and entrant.strip().lower() == BEST_RESPONSE


def makers_of(entrants: Sequence[Entrant]) -> list[Callable[[], Bot]]:
    """Return a function for each entrant that makes a new one."""
    if not any(map(is_best_response, entrants)):
        return [maker_of(entrant, (*NAMES, BEST_RESPONSE)) for entrant in entrants]
    from sevenstud.arena.best_response import BestResponse

    others = [maker_of(entrant) for entrant in entrants if not is_best_response(entrant)]
    if len(entrants) != 2 or not others:
        raise StudError("bad_match", f"{BEST_RESPONSE} plays heads-up, against one other bot.")
    return [
        partial(BestResponse, others[0]) if is_best_response(e) else others[0] for e in entrants
    ]
