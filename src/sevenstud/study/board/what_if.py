"""Supposing that an opponent holds other hands, or plays them otherwise than the solver does."""

from collections.abc import Iterator

import numpy as np

from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.engine.actions import Action
from sevenstud.engine.faces import BOARD, face_down_places
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View
from sevenstud.equity.ranges import weights_in
from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.plumbing.pausing import pause
from sevenstud.rules import Seat
from sevenstud.solver import Lock, SolvedDecision
from sevenstud.solver.tree import Line
from sevenstud.study.board.answers import RangeEdit, WhatIf
from sevenstud.study.board.pictures import Groups
from sevenstud.study.coach.solving import LEAST_CHANCE, Ranges, SolvedTurn
from sevenstud.study.hand_classes import classes_of

_NEVER = 1e-4  # A habit that leaves a move less than this share of its frequency rules it out.
_TRIES = 4000  # at dealing the edited ranges together


def edited(view: View, ranges: Ranges, edits: list[RangeEdit]) -> Ranges:
    """An edit is ignored if its player has no range here, or no known up card."""
    changed = {
        edit.player: _edited(view, ranges[edit.player], edit)
        for edit in edits
        if edit.player in ranges and view.seats[edit.player].board
    }
    if len(changed) > 1:
        rng = np.random.default_rng(0)
        dealt = [rng.choice(held.cards, _TRIES, p=held.weights) for held in changed.values()]
        if not np.diff(np.sort(np.hstack(dealt)), axis=1).all(axis=1).any():
            raise StudError("impossible_ranges", "These ranges need the same cards.")
    return ranges | changed


def _edited(view: View, held: WeightedHoldings, edit: RangeEdit) -> WeightedHoldings:
    player, weights = view.seats[edit.player], held.weights
    if edit.text.strip():
        hands = np.empty((len(held.cards), len(player.cards)), np.uint8)
        hands[:, BOARD], hands[:, face_down_places(len(player.cards))] = player.board, held.cards
        weights = weights_in(edit.text, hands, frozenset(view.dead), variant_of(view.rules))
    if edit.factors:
        weights = weights * Groups(view, edit.player).factors_for(held.cards, edit.factors)
    is_possible = ~np.isin(held.cards, view.seen).any(axis=1)
    if not (weights * is_possible).any():
        raise StudError("empty_range", "No hand is left in that range.")
    return WeightedHoldings(held.cards, weights / weights.sum())


def range_with_habits(turn: SolvedTurn, seat: Seat, what_if: WhatIf) -> WeightedHoldings:
    """Return what he holds now, if he has played this street so far with those habits."""
    held = turn.ranges[seat]
    for decision, move, _ in turn.earlier:
        if decision.seat == seat and decision.view.street == turn.decision.view.street:
            new, old = _with_habits(decision, what_if)[move], decision.chances[move]
            ratios = (new + LEAST_CHANCE) / (old + LEAST_CHANCE)
            if decision.weights @ new < _NEVER * decision.frequencies[move]:
                raise StudError(
                    "not_his_play", "With that habit he would not have played as he did."
                )
            held = held.times(ratios[decision.rows_of(held.cards)])
    return held


def locks_from(
    decision: SolvedDecision, seat: Seat, what_if: WhatIf, line: Line = ()
) -> Iterator[Lock]:
    """Fix all of his later play. Were any left free, he would find new hands to bluff with."""
    pause()
    if decision.seat == seat:
        yield Lock(line, _with_habits(decision, what_if), decision.holdings)
    for move in decision.moves:
        if after := decision.after(move):
            yield from locks_from(after, seat, what_if, (*line, move))


def _with_habits(decision: SolvedDecision, what_if: WhatIf) -> dict[Action, Array]:
    chances = {move: each.astype(float) for move, each in decision.chances.items()}
    if what_if.bluffs:
        bluffs = {bet: chances[bet] * decision.is_bluff(bet) for bet in chances if bet.to}
        (_drop_bluffs if what_if.bluffs == "never" else _double_bluffs)(decision, chances, bluffs)
    if what_if.never_folds and Action.fold() in chances:
        kinds, numbers = classes_of(decision.view, decision.seat, decision.holdings)
        calls = chances[Action.fold()] * np.array([kind.is_made for kind in kinds])[numbers]
        chances[Action.fold()] -= calls
        chances[Action.call()] += calls
    whole = sum(chances.values())
    return {move: each / whole for move, each in chances.items()}


def _drop_bluffs(
    decision: SolvedDecision, chances: dict[Action, Array], bluffs: dict[Action, Array]
) -> None:
    """He makes the best of his other moves instead."""
    others = [move for move in chances if not move.to]
    best = np.nan_to_num([decision.values[move] for move in others]).argmax(axis=0)
    for bet, dropped in bluffs.items():
        chances[bet] -= dropped
        for number, move in enumerate(others):
            chances[move] += dropped * (best == number)


def _double_bluffs(
    decision: SolvedDecision, chances: dict[Action, Array], bluffs: dict[Action, Array]
) -> None:
    """The new bluffs are the weakest of the hands that would not have bet."""
    others = [move for move in chances if not move.to]
    _, levels = np.unique(decision.equities.round(3), return_inverse=True)
    for bet, made in bluffs.items():
        is_weak = decision.is_bluff(bet)
        room = np.bincount(levels, decision.weights * is_weak * sum(chances[m] for m in others))
        wanted = decision.weights @ made - (room.cumsum() - room)
        shares = (wanted / room.clip(1e-300)).clip(0, 1)[levels] * is_weak
        for move in others:
            chances[bet] += chances[move] * shares
            chances[move] *= 1 - shares
