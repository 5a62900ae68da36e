"""Who plays a match, and on what terms: all that a worker needs to know."""

from collections.abc import Iterable, Sequence
from secrets import randbelow

from sevenstud.bots.loading import Entrant, check_they_know, maker_of, name_of
from sevenstud.bots.registry import NAMES, Bot
from sevenstud.errors import StudError
from sevenstud.money import Unit
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, Chips, FixedLimit, Rules, whole

BEST_RESPONSE = "lbr"


class MatchPlan:
    """A stack goes with its seat, as the cards do."""

    def __init__(
        self,
        bots: Sequence[Entrant],
        rules: Rules,
        unit: Unit,
        stack: Chips | Sequence[Chips],
        seed: int | None,
        session: int,
    ) -> None:
        if isinstance(bots, str) or not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
            raise StudError("player_count", f"A match takes {MIN_PLAYERS} to {MAX_PLAYERS} bots.")
        if best_responses := sum(map(_is_best_response, bots)):
            if not isinstance(rules, FixedLimit):
                raise StudError("bad_match", "lbr plays fixed limit only.")
            if len(bots) != 2 or best_responses > 1:
                raise StudError("bad_match", "lbr plays heads-up, against one other bot.")
        stacks: list[object] = [stack] * len(bots)
        if isinstance(stack, Iterable) and not isinstance(stack, str):
            stacks = list(stack)
        if len(stacks) != len(bots):
            raise StudError("bad_match", f"Give one stack, or one for each of {len(bots)} seats.")
        check_they_know(bots, rules.variant)
        self.entrants, self.rules, self.unit = tuple(bots), rules, unit
        self.names = [name_of(bot) for bot in bots]
        self.stacks = [whole(each, "A stack", 1) for each in stacks]
        self.seed = randbelow(10**9) if seed is None else seed
        self.session = whole(session, "The number of deals in a session", 1)
        self.load_bots()

    def load_bots(self) -> None:
        for entrant in self.entrants:
            if not _is_best_response(entrant):
                maker_of(entrant, (*NAMES, BEST_RESPONSE))

    def new_bot(self, place: int) -> Bot:
        if not _is_best_response(self.entrants[place]):
            return maker_of(self.entrants[place])()
        from sevenstud.arena.best_response import BestResponse  # It loads Numba.

        return BestResponse(maker_of(self.entrants[1 - place])())


def _is_best_response(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and entrant.strip().lower() == BEST_RESPONSE
