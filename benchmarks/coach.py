"""Whether the coach's figures are true, as in docs/coach.md.

coach.py grades | equities | time  [high | hilo | razz] [no-limit]
"""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from time import process_time
from typing import get_args

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads

from sparring import Bluffer

from sevenstud import Action, Deck, Hand, View, bots
from sevenstud.bots import Bot
from sevenstud.bots.pro import Pro
from sevenstud.bots.range_tracker import RangeTracker
from sevenstud.cards import spell
from sevenstud.engine.hand import cards_of
from sevenstud.equity import calculate
from sevenstud.plumbing.intervals import Mean
from sevenstud.rules import Limit
from sevenstud.stakes import parse_stakes, usual_stack
from sevenstud.study.coach.advice import Grade
from sevenstud.study.coach.coach import Coach, Effort
from sevenstud.study.coach.deals import draw_deals
from sevenstud.study.coach.outs import showdown_shares

VARIANT = sys.argv[2] if len(sys.argv) > 2 else "high"
RULES = parse_stakes(variant=VARIANT, limit=Limit.of(no_limit="no-limit" in sys.argv)).rules
GRADES, GRADED_HANDS = get_args(Grade), 300
PRO = Pro()


def decisions(players: list[Bot], number: int) -> Iterator[tuple[Hand, View, Action]]:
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


def grades() -> None:
    """Judge the pro's own moves twice. Half of the hands are heads-up, and half six-handed."""
    given, changed, lost = Counter[str](), Counter[str](), 0.0
    for number in range(GRADED_HANDS):
        coach, again = Coach(), Coach(Effort(seed=1))
        for _, view, move in decisions([PRO] * (6 if number // 6 % 2 else 2), number):
            first, second = coach.advise(view, move), again.advise(view, move)
            given[first.ratings[move].grade] += 1
            lost += first.ratings[move].loss
            changed["best move"] += first.best != second.best
            for each in first.ratings:
                one, other = (
                    GRADES.index(advice.ratings[each].grade) for advice in (first, second)
                )
                changed["pro's grade"] += each == move and one != other
                changed["any grade"] += (one != other) / len(first.ratings)
                changed["any grade, by two or more"] += (abs(one - other) > 1) / len(first.ratings)
    moves = given.total()
    print(f"{moves:,} moves, losing {100 * lost / GRADED_HANDS:.1f} per 100 hands")
    print("graded:", ", ".join(f"{grade} {given[grade] / moves:.1%}" for grade in GRADES))
    print("changed:", ", ".join(f"{what} {count / moves:.1%}" for what, count in changed.items()))


def equities() -> None:
    """The pro is the hero. Three hands in four are heads-up, and the rest four-handed."""
    for name in ("pro", "shark", "rookie") if VARIANT == "high" else ("pro", "rookie"):
        opponent = bots.create(name)
        gaps: dict[str, dict[int, Mean]] = defaultdict(lambda: defaultdict(Mean))
        for number in range(8000 if name == "pro" else 3000):
            tracker, others = RangeTracker(PRO), 3 if number // 4 % 4 == 0 else 1
            for hand, view, _ in decisions([PRO, *[opponent] * others], number):
                deals = draw_deals(view, tracker.ranges(view), 1024)
                stated = {
                    "likely hands": float(showdown_shares(view, deals)[0].mean()),
                    "random cards": run_out(view, [seat.cards for seat in view.seats], 1024),
                }
                won = run_out(view, cards_of(hand), 100)
                for against, equity in stated.items():
                    gaps[against][min(int(10 * equity), 9)].add(won - equity)
        for against, tenths in gaps.items():
            cells = [f"{100 * tenths[n].mean:+.1f} ({tenths[n].count})" for n in range(10)]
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
    """At the coach's usual effort, for a player who sees more streets than the pro does."""
    Coach().advise(next(decisions([PRO, PRO], 1))[1])
    for players in (2, 6, 8):
        seconds = []
        for number in range(60):
            coach, began = Coach(), process_time()
            for _, view, move in decisions([Bluffer(), *[PRO] * (players - 1)], number):
                coach.advise(view, move)
            seconds.append(process_time() - began)
        print(f"{players} players: {sum(seconds) / 60:.2f} s a hand, at most {max(seconds):.1f}")


if __name__ == "__main__":
    {"grades": grades, "equities": equities, "time": time}[sys.argv[1]]()
