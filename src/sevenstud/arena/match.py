"""Planning a match, and adding up its chunks in order."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from secrets import randbelow

from sevenstud.arena.duplicate import Plan
from sevenstud.arena.entrants import is_best_response, makers_of
from sevenstud.arena.scores import CHUNK, Score, Standing, rounded_up
from sevenstud.arena.sharing import Sharing, on_executor, on_this_computer
from sevenstud.bots.loading import Entrant, check_they_know
from sevenstud.errors import StudError
from sevenstud.history.files import AnyPath
from sevenstud.history.record import Record
from sevenstud.history.writing import write_as
from sevenstud.money import Unit
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, Chips, FixedLimit, Rules, bet_unit, whole
from sevenstud.stakes import Stakes, parse_stakes, usual_stack

MAX_JOBS = 1024
MAKER = "arena"  # of its files, whether the command or `run` wrote them


@dataclass(frozen=True, slots=True)
class Match:
    """`big_bet` is in chips; in no limit it is the bring-in. `standings` keep the bots' order."""

    hands: int
    seed: int
    big_bet: Chips
    standings: tuple[Standing, ...]


def run(
    bots: Sequence[Entrant],
    *,
    hands: int = 2000,
    seed: int | None = None,
    rules: Rules | None = None,
    stack: Chips | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
    save: AnyPath | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Match:
    """Play `hands` hands, rounded up to whole deals, between bots given by name or by class.

    `rules` name the game. More than one job means that many processes, or that many chunks at a
    time on `executor`.
    """
    rules = rules or parse_stakes().rules
    stakes = Stakes(rules, Unit(), usual_stack(rules) if stack is None else stack)
    plan = plan_match(bots, stakes, seed, records=save is not None)
    sharing = on_this_computer if executor is None else partial(on_executor, executor)
    return play_match(plan, hands, jobs=jobs, sharing=sharing, save=save, progress=progress)


def plan_match(bots: Sequence[Entrant], stakes: Stakes, seed: int | None, *, records: bool) -> Plan:
    if isinstance(bots, str) or not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        raise StudError("player_count", f"A match takes {MIN_PLAYERS} to {MAX_PLAYERS} bots.")
    if any(map(is_best_response, bots)) and not isinstance(stakes.rules, FixedLimit):
        raise StudError("bad_match", "lbr plays fixed limit only.")
    check_they_know(bots, stakes.rules.variant)
    makers_of(bots)
    return Plan(tuple(bots), stakes, randbelow(10**9) if seed is None else seed, records)


def play_match(
    plan: Plan,
    hands: int,
    *,
    jobs: int,
    sharing: Sharing,
    save: AnyPath | None,
    progress: Callable[[int, int], object] | None,
) -> Match:
    count, unit = len(plan.entrants), bet_unit(plan.stakes.rules)
    deals = rounded_up(whole(hands, "The number of hands", 1), per=count)
    jobs = min(whole(jobs, "The number of jobs", 1), MAX_JOBS, rounded_up(deals, per=CHUNK))
    total, size = deals * count, CHUNK * count
    parts = (range(first, min(first + size, total + 1)) for first in range(1, total + 1, size))
    scores = [Score(plan.stakes, deals=deals, players=count) for _ in range(count)]

    with closing(sharing(plan, parts, jobs)) as chunks:

        def scored() -> Iterator[Record]:
            played = 0
            for nets, records in chunks:
                for first in range(0, len(nets), count):
                    for bot, score in enumerate(scores):
                        score.add_deal(sum(hand[bot] for hand in nets[first : first + count]))
                played += len(nets)
                if progress:
                    progress(played, total)
                yield from records

        if save is None:
            deque(scored(), maxlen=0)
        else:
            write_as(MAKER, scored(), save)
    standings = [score.standing(name) for name, score in zip(plan.names, scores, strict=True)]
    return Match(total, plan.seed, unit, tuple(standings))
