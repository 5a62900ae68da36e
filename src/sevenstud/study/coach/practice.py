"""Dealing a decision to practise on."""

from random import Random

from sevenstud.bots.pro import Pro
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand
from sevenstud.engine.view import View
from sevenstud.plumbing.pausing import pause
from sevenstud.rules import Rules
from sevenstud.solver.position import is_solvable
from sevenstud.stakes import usual_stack

_ROUTINE_KEPT = 0.25  # of the decisions where the pro always checks, brings in or folds a start


def deal_spot(
    rules: Rules, players: int, street: int, rng: Random, *, solvable: bool = False
) -> View:
    """Let pros play until one of them has a decision on this street, and return what he sees."""
    pro = Pro()
    while True:
        pause()
        deck, spots = Deck.shuffled(rng), []
        hand = deck.deal(Hand.start(rules, [usual_stack(rules)] * players))
        while hand.to_act is not None and hand.street <= street:
            view = hand.view(hand.to_act)
            is_wanted = hand.street == street and (is_solvable(view) or not solvable)
            if is_wanted and (not _is_routine(pro, view) or rng.random() < _ROUTINE_KEPT):
                spots.append(view)
            hand = deck.deal(hand.act(pro.act(view, rng)))
        if spots:
            return rng.choice(spots)


def _is_routine(pro: Pro, view: View) -> bool:
    chances = pro.chances(view)
    usual = max(chances, key=chances.__getitem__)
    is_passive = usual.kind in ("check", "bring_in") or (usual.kind == "fold" and view.street == 3)
    return is_passive and chances[usual] >= 1
