"""Solving a recorded hand, and summing up each decision by class of hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sevenstud.cards import Card, known
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.faces import dealt_by, down_cards
from sevenstud.engine.hand import Hand, cards_of
from sevenstud.engine.streets import STREETS
from sevenstud.errors import StudError
from sevenstud.history import Replay
from sevenstud.history.judge import moves_in
from sevenstud.rules import Seat
from sevenstud.solver import SolvedDecision
from sevenstud.solver.position import check_solvable, is_solvable
from sevenstud.study.hand_classes import classes_of
from sevenstud.study.review import followed_to

LEAST_SHARE = 0.0005  # of a range, for a class to be listed


@dataclass(frozen=True, slots=True)
class ClassPlay:
    """How a part of a range plays."""

    name: str
    share: float
    equity: float
    mix: dict[Action, float]


@dataclass(frozen=True, slots=True)
class OwnPlay:
    """`values` are in chips. They and the equity are None if he blocks the whole other range."""

    cards: tuple[Card, ...]
    equity: float | None
    mix: dict[Action, float]
    values: dict[Action, float] | None


def start_of(replay: Replay, street: int | None) -> tuple[Hand, list[Action]]:
    """Return the decision to solve from, and the moves that were made from there.

    That is the first that can be solved on the `street`. With none named it is where the record
    stops, or in a finished hand the first on either street.
    """
    last = followed_to(replay)
    if last.street == 6 and last.cards_due and len(last.live) == 2 and not last.betting_is_over:
        last = last.deal([None] * last.cards_due)
    turns: list[tuple[Hand, Moved | None]] = [*moves_in(replay)]
    if last.options:
        turns = [(last, None)] if street is None else [*turns, (last, None)]
    wanted = [
        hand for hand, _ in turns if hand.street == street or (not street and hand.street > 5)
    ]
    start = next((hand for hand in wanted if is_solvable(hand.view(None))), None)
    if start is None:
        if wanted or (last.options and street is None):
            check_solvable((wanted or [last])[-1].view(None))
        raise StudError("nobody_to_act", _no_decision(replay, street))
    later = [move for hand, move in turns if move and len(hand.events) >= len(start.events)]
    return start, [move.action for move in later]


def _no_decision(replay: Replay, street: int | None) -> str:
    last, where = replay.hands[-1], STREETS[street] if street else "sixth or seventh"
    if len(last.live) == 1:
        cause = f"The hand ended on {STREETS[last.street]} street."
    else:
        cause = "A player was all-in by then." if last.betting_is_over else replay.reason or ""
    needs = "The solver needs a record that reaches a player's turn there, with both boards known."
    return f"Nobody has a decision on {where} street. {cause} {needs}"


def play_by_class(decision: SolvedDecision) -> list[ClassPlay]:
    """The whole range comes last."""
    kinds, classes = classes_of(decision.view, decision.seat, decision.holdings)
    names = [each.in_english for each in kinds]

    def play(name: str, weights: np.ndarray) -> ClassPlay:
        share = float(weights.sum())
        mix = {move: float(weights @ each / share) for move, each in decision.chances.items()}
        return ClassPlay(
            name, share, float(weights @ np.nan_to_num(decision.equities) / share), mix
        )

    parts = [(name, decision.weights * (classes == number)) for number, name in enumerate(names)]
    parts.append(("All hands", decision.weights))
    return [play(name, weights) for name, weights in parts if weights.sum() >= LEAST_SHARE]


def own_play(decision: SolvedDecision, replay: Replay) -> OwnPlay | None:
    """Return the play of the cards that he really held, if the record tells them."""
    cards = _held_on(decision.view.street, decision.seat, replay.hands)
    if len(cards) < decision.holdings.shape[1]:
        return None
    (row,) = decision.rows_of(np.array([cards]))
    mix = {move: float(each[row]) for move, each in decision.chances.items()}
    if np.isnan(equity := float(decision.equities[row])):
        return OwnPlay(cards, None, mix, None)
    values = {move: float(each[row]) for move, each in decision.values.items()}
    return OwnPlay(cards, equity, mix, values)


def _held_on(street: int, seat: Seat, hands: Sequence[Hand]) -> tuple[Card, ...]:
    """Sites list a shown hand in any order, so that tells only what he held on the last street."""
    then = next((hand for hand in hands if hand.street == street < 7), hands[-1])
    return known(down_cards(dealt_by(street, cards_of(then)[seat])))
