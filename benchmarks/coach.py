"""How far the coach's figures can be trusted, and how long they take.

coach.py estimates | solved | equities | time  [high | hilo | razz] [no-limit]

The pro plays the hands, and the coach judges its moves. The pro is not perfect, so some deserve
blame. docs/players/coach.md has the results of `estimates` and `solved` for stud high.
"""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import mean, median
from time import process_time
from typing import get_args

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads

from sevenstud import Action, Deck, Hand, View, bots
from sevenstud.bots import Bot
from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.cards import spell
from sevenstud.engine.hand import cards_of
from sevenstud.equity import calculate
from sevenstud.plumbing.intervals import Mean
from sevenstud.rules import Limit
from sevenstud.solver.position import is_solvable
from sevenstud.stakes import parse_stakes, usual_stack
from sevenstud.study import Advice
from sevenstud.study.coach.advice import Grade
from sevenstud.study.coach.coach import Coach, Effort
from sevenstud.study.coach.deals import draw_deals
from sevenstud.study.coach.outs import showdown_shares

VARIANT = sys.argv[2] if len(sys.argv) > 2 else "high"
RULES = parse_stakes(variant=VARIANT, limit=Limit.of(no_limit="no-limit" in sys.argv)).rules
GRADES, PRO = get_args(Grade), Pro()
ESTIMATED_HANDS, SOLVED_HANDS, EQUITY_HANDS, TIMED_HANDS = 120, 60, 1200, 60

Decision = tuple[Hand, View, Action]


def decisions(players: list[Bot], number: int) -> Iterator[Decision]:
    """Play one hand, and yield the first player's decisions. He takes each seat in turn."""
    rng, seat = Random(number), number % len(players)
    deck = Deck.shuffled(rng)
    hand = deck.deal(Hand.start(RULES, [usual_stack(RULES)] * len(players)))
    while hand.to_act is not None:
        view = hand.view(hand.to_act)
        move = players[(hand.to_act - seat) % len(players)].act(view, rng)
        if hand.to_act == seat:
            yield hand, view, move
        hand = deck.deal(hand.act(move))


def among_pros(number: int) -> list[Decision]:
    """Half of the hands are heads-up, and half six-handed."""
    return list(decisions([PRO] * (6 if number // 6 % 2 else 2), number))


def compare(pairs: list[tuple[Advice, Advice, Action]]) -> None:
    """Print how the first verdicts grade the pro's moves, and how the second ones differ."""
    given = Counter([first.ratings[move].grade for first, _, move in pairs])
    steps = [
        abs(GRADES.index(rating.grade) - GRADES.index(second.ratings[move].grade))
        for first, second, _ in pairs
        for move, rating in first.ratings.items()
    ]
    doubted = [second.ratings[first.best].grade for first, second, _ in pairs]
    print(
        f"{len(pairs)} decisions; the pro's move:",
        ", ".join([f"{grade} {given[grade] / len(pairs):.1%}" for grade in GRADES[1:]]),
        f"; a grade changes {mean([step > 0 for step in steps]):.1%},",
        f"by two steps {mean([step > 1 for step in steps]):.1%};",
        f"the best move becomes a mistake {mean([grade in GRADES[2:] for grade in doubted]):.1%}",
        flush=True,
    )


def estimates() -> None:
    """Judge each decision that cannot be solved twice, with different luck."""
    pairs = []
    for number in range(ESTIMATED_HANDS):
        coach, again = Coach(), Coach(Effort(seed=1))
        for _, view, move in among_pros(number):
            if not is_solvable(view):
                pairs.append((coach.advise(view, move), again.advise(view, move), move))
    compare(pairs)


def solved() -> None:
    """Set each solved verdict beside one from solutions that are five times as exact."""
    late = ([each for each in among_pros(number) if is_solvable(each[1])] for number in count())
    pairs, gaps, usual = [], [], Effort()
    exact = Effort(target=usual.target / 5, updates=5 * usual.updates)
    for hand in islice(filter(None, late), SOLVED_HANDS):
        coach, again, tracker = Coach(), Coach(exact), RangeTracker(PRO, exact=True)
        for _, view, move in hand:
            advice = coach.advise(view, move)
            pairs.append((advice, again.advise(view, move), move))
            shares, _ = showdown_shares(view, draw_deals(view, tracker.ranges(view), 8192))
            gaps.append(100 * (float(shares.mean()) - advice.equity))
    compare(pairs)
    print(
        f"exploitability {median([first.exploitability for first, _, _ in pairs]):.2%},",
        f"at most {max([first.exploitability for first, _, _ in pairs]):.2%};",
        f"true equity against the pro less the stated: {mean(gaps):+.1f},",
        f"and {mean(map(abs, gaps)):.1f} either way",
    )


def equities() -> None:
    """Print the share that the real cards win, less the equity that an estimate states, in points.

    The pro's decisions are put in three groups by the stated equity. Three hands in four are
    heads-up, and the rest four-handed.
    """
    for name in ("pro", "rookie"):
        opponent = bots.create(name)
        gaps: dict[str, dict[int, Mean]] = defaultdict(lambda: defaultdict(Mean))
        for number in range(EQUITY_HANDS):
            tracker, others = RangeTracker(PRO), 3 if number // 4 % 4 == 0 else 1
            for hand, view, _ in decisions([PRO, *[opponent] * others], number):
                if is_solvable(view):
                    break
                deals = draw_deals(view, tracker.ranges(view), 1024)
                stated = {
                    "likely hands": float(showdown_shares(view, deals)[0].mean()),
                    "random cards": run_out(view, [seat.cards for seat in view.seats], 1024),
                }
                won = run_out(view, cards_of(hand), 100)
                for against, equity in stated.items():
                    gaps[against][min(int(3 * equity), 2)].add(won - equity)
        for against, thirds in gaps.items():
            cells = [f"{100 * thirds[n].mean:+.1f} ({thirds[n].count})" for n in range(3)]
            print(f"{name}, won less stated against {against}:", *cells, flush=True)


def run_out(view: View, cards: list, trials: int) -> float:
    """Return the viewer's share when these cards are dealt out at random."""
    live = sorted(view.live, key=lambda seat: seat != view.seat)
    dead = [card for seat, own in enumerate(cards) if seat not in live for card in own]
    hands = [spell(cards[seat]) for seat in live]
    odds = calculate(
        hands, dead=spell(dead), variant=VARIANT, trials=trials, seed=view.pot, threads=1
    )
    return odds.players[0].equity


def time() -> None:
    """Time whole hands, beside a coach that only estimates. A hint starts with nothing solved."""

    def seconds(coach: Coach, some: list[Decision]) -> float:
        began = process_time()
        for _, view, move in some:
            coach.advise(view, move)
        return process_time() - began

    hands = [among_pros(number) for number in range(TIMED_HANDS)]
    late = [[each] for hand in hands for each in hand if is_solvable(each[1])]
    seconds(Coach(), max(hands, key=len))  # to load the kernels
    both = [(seconds(Coach(), hand), seconds(Coach(Effort(updates=0)), hand)) for hand in hands]
    ours, estimating = map(mean, zip(*both, strict=True))
    hints = [seconds(Coach(), each) for each in late]
    print(f"{ours:.2f} s a hand, {ours / estimating:.2f} times that of estimates alone")
    print(f"{len(hints)} solved hints: {median(hints):.2f} s, at most {max(hints):.2f}")


if __name__ == "__main__":
    {each.__name__: each for each in (estimates, solved, equities, time)}[sys.argv[1]]()
