"""Planning a match, and adding up its chunks in order."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from sevenstud.arena.duplicate import play_deals
from sevenstud.arena.match_files import files_of
from sevenstud.arena.plan import MatchPlan
from sevenstud.arena.scores import SESSION, Scorecard, Standing, rounded_up
from sevenstud.bots.loading import Entrant
from sevenstud.history.files import AnyPath
from sevenstud.history.record import Record
from sevenstud.history.writing import write_as
from sevenstud.money import Unit
from sevenstud.plumbing.tasks import MAX_JOBS, Cluster, Work, run_tasks
from sevenstud.rules import Chips, Rules, bet_unit, whole
from sevenstud.stakes import parse_stakes, usual_stack

MAKER = "arena"  # of its files, whether the command or `run` wrote them
CHUNK_DEALS = 25  # A job takes this many at a time, rounded up to whole sessions.
TRIAL_DEALS = 10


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
    stack: Chips | Sequence[Chips] | None = None,
    session: int = SESSION,
    jobs: int = 1,
    executor: Executor | None = None,
    save: AnyPath | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Match:
    """Play `hands` hands, rounded up to whole deals, between bots given by name or by class.

    `rules` name the game, and `stack` may give one for each seat. An instance of a bot lives for
    `session` deals. More than one job means that many processes, or that many chunks at a time
    on `executor`.
    """
    rules = rules or parse_stakes().rules
    stack = usual_stack(rules) if stack is None else stack
    plan = MatchPlan(bots, rules, Unit(), stack, seed, session)
    return play_match(plan, hands, jobs=jobs, on=executor, save=save, progress=progress)


def play_match(
    plan: MatchPlan,
    hands: int,
    *,
    jobs: int,
    on: Executor | Cluster | None,
    save: AnyPath | None,
    progress: Callable[[int, int], object] | None,
) -> Match:
    count = len(plan.entrants)
    deals = rounded_up(whole(hands, "The number of hands", 1), per=count)
    size = rounded_up(CHUNK_DEALS, per=plan.session) * plan.session
    jobs = min(whole(jobs, "The number of jobs", 1), MAX_JOBS, rounded_up(deals, per=size))
    parts = (range(deals)[first : first + size] for first in range(0, deals, size))
    scorecards = [Scorecard(plan, deals) for _ in range(count)]
    play = partial(play_deals, plan, records=save is not None)
    trial = partial(play, range(deals)[:TRIAL_DEALS], records=False)

    with closing(run_tasks(Work(play, partial(files_of, plan), trial), parts, jobs, on)) as chunks:

        def scored() -> Iterator[Record]:
            for done, (nets, records) in enumerate(chunks, 1):
                for deal in nets:
                    for scorecard, won in zip(scorecards, deal, strict=True):
                        scorecard.add_deal(won)
                if progress:
                    progress(min(done * size, deals) * count, deals * count)
                yield from records

        if save is None:
            deque(scored(), maxlen=0)
        else:
            write_as(MAKER, scored(), save)
    standings = map(Scorecard.standing, scorecards, plan.names)
    return Match(deals * count, plan.seed, bet_unit(plan.rules), tuple(standings))
