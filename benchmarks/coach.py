"""Whether the coach's figures are true, as in docs/coach.md.

coach.py losses | equities | time  [high | hilo | razz] [no-limit]
"""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from time import process_time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads

from sparring import Bluffer

from sevenstud import Action, Deck, Hand, View, arena, bots
from sevenstud.bots import Bot
from sevenstud.bots.pro import Pro
from sevenstud.cards import spell
from sevenstud.engine.hand import cards_of
from sevenstud.equity import calculate
from sevenstud.intervals import Mean
from sevenstud.stakes import parse_stakes, usual_stack
from sevenstud.study.coach.advice import Coach, Effort
from sevenstud.study.coach.deals import draw_deals
from sevenstud.study.coach.grades import OFTEN
from sevenstud.study.coach.outs import showdown_shares
from sevenstud.study.coach.ranges import RangeTracker

VARIANT = sys.argv[2] if len(sys.argv) > 2 else "high"
RULES = parse_stakes(variant=VARIANT, no_limit="no-limit" in sys.argv).rules
# A sum over many hands needs few deals for each, and a fixed number adds no bias.
QUICK = Effort(deals=192, at_a_time=192)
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


def per_100(mean: Mean) -> str:
    assert mean.ci95
    return f"{100 * mean.mean:.1f} ± {100 * (mean.ci95[1] - mean.mean):.1f}"


def losses() -> None:
    """Small losses take many hands to measure, so the other games have only the caller."""
    is_usual = len(sys.argv) == 2
    matches = ("caller", 600, 20_000), ("bluffer", 2500, 100_000), ("rookie", 4000, 200_000)
    for name, hands, matched in matches if is_usual else matches[:1]:
        make = Bluffer if name == "bluffer" else lambda name=name: bots.create(name)
        won = arena.run(["pro", make], hands=matched, seed=1, rules=RULES).standings[0]
        coached = coach_hands(make(), hands)[0]
        margin = won.ci95[1] - won.big_bets_per_100
        print(
            f"{name}: coach {per_100(coached)} in {hands:,}; "
            f"arena {won.big_bets_per_100:.1f} ± {margin:.1f} in {matched:,}; "
            f"ratio {100 * coached.mean / won.big_bets_per_100:.2f}",
            flush=True,
        )
    coached, grades = coach_hands(PRO, 1500 if is_usual else 300, grading=True)
    shares = ", ".join(f"{grade} {count / grades.total():.2%}" for grade, count in grades.items())
    print(
        f"pro: coach {per_100(coached)} in {coached.count:,}; of {grades.total():,} moves: {shares}"
    )


def coach_hands(bot: Bot, hands: int, *, grading: bool = False) -> tuple[Mean, Counter[str]]:
    """With `grading`, a move that could be blamed gets the coach's usual effort."""
    loss, grades = Mean(), Counter[str]()
    for number in range(hands):
        coach, total = Coach(QUICK), 0.0
        for _, view, move in decisions([bot, PRO], number):
            chance, grade = PRO.chances(view).get(move, 0), "good"
            if chance < 1:  # The pro's only move loses nothing, by definition.
                judge = Coach() if grading and chance < OFTEN else coach
                rating = judge.advise(view, move).ratings[move]
                total, grade = total + rating.loss, rating.grade
            grades[grade] += 1
        loss.add(total)
    return loss, grades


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
    {"losses": losses, "equities": equities, "time": time}[sys.argv[1]]()
