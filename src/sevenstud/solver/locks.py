"""Fixing what a player does at a decision, so that the rest is solved around it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from sevenstud.engine.actions import Action
from sevenstud.errors import StudError
from sevenstud.kernels.arrays import Array
from sevenstud.solver.card_sets import CardSets
from sevenstud.solver.position import Position
from sevenstud.solver.ranges import in_text, listed
from sevenstud.solver.tree import Line, Node, checked_line, find_decision, told

# A move that is locked at 0 keeps this chance, so that the answer to it is solved too.
SLIP = 1e-9
FREE = -1.0  # in place of a chance
_ROUNDING = 1e-6

LockedChances = dict[Node, Array]  # by move and set of cards, with FREE where none is locked


@dataclass(frozen=True, slots=True)
class Lock:
    """After these moves, the player to act makes each move in `chances` that often.

    What is left is solved among his other moves, so a chance of 0 only forbids one. `holdings` is a
    range's text or a list of down cards, and with None the lock is for all. With a list, a chance
    may be an array, which has one for each. On seventh street a lock is for three cards in any
    order.
    """

    after: Sequence[Action]
    chances: Mapping[Action, ArrayLike]
    holdings: str | Sequence[Sequence[int]] | Array | None = None


def checked_locks(locks: Iterable[Lock] | None) -> tuple[Lock, ...]:
    given = tuple(locks) if isinstance(locks, Iterable) else () if locks is None else (None,)
    if not all(isinstance(lock, Lock) and isinstance(lock.chances, Mapping) for lock in given):
        message = "Give a list of locks, such as [Lock([Action.check()], {Action.check(): 1})]."
        raise StudError("bad_lock", message)
    return given


def lines_of(locks: Iterable[Lock]) -> list[Line]:
    """Return the lines that a tree must have for these locks."""
    return [
        (*checked_line(lock.after), move) for lock in locks for move in checked_line(lock.chances)
    ]


def locked_chances(position: Position, root: Node, locks: Iterable[Lock]) -> LockedChances:
    """Where two locks fix the same move of the same holding, the later one counts."""
    locked: LockedChances = {}
    for lock in locks:
        node = find_decision(root, lock.after)
        sets = CardSets(position.unseen, position.down_cards(node.hand.street))
        chances = locked.setdefault(node, np.full((len(node.moves), len(sets)), FREE))
        holdings, rows, count = _chosen(position, node, sets, lock)
        for move, given in lock.chances.items():
            cells = list(node.moves).index(move), sets.numbers(holdings)
            chances[cells] = wanted = _checked(given, count)[rows]
            if (chances[cells] != wanted).any():
                raise StudError(
                    "bad_lock",
                    "A lock gives the same cards two chances. On seventh street two pairs can "
                    "make the same three cards, so list all three.",
                )
    return {node: _completed(node, chances) for node, chances in locked.items()}


def _chosen(position: Position, node: Node, sets: CardSets, lock: Lock) -> tuple[Array, Array, int]:
    """Return a lock's holdings, the place of each one's chance, and how many chances there are."""
    seat, street, given = node.hand.to_act, node.hand.street, lock.holdings
    assert seat is not None
    if given is None or isinstance(given, str):
        holdings = sets.cards if given is None else in_text(position, seat, street, given)[0]
        rows, count = np.zeros(len(holdings), int), 1
    else:
        given = given.tolist() if isinstance(given, np.ndarray) else list(given)
        (holdings, rows), count = listed(position, street, given), len(given)
    if not len(holdings):
        message = f"The lock after {told(node.line)} is for no holding that seat {seat} can have."
        raise StudError("bad_lock", message)
    return holdings, rows, count


def _checked(given: ArrayLike, count: int) -> Array:
    try:
        chances = np.broadcast_to(np.asarray(given, float), count)
    except (TypeError, ValueError):
        chances = np.array([np.nan])
    if not ((chances >= 0) & (chances <= 1 + _ROUNDING)).all():
        message = "A locked chance is a number from 0 to 1, or one for each listed holding."
        raise StudError("bad_lock", message)
    return chances


def _completed(node: Node, chances: Array) -> Array:
    is_free = chances == FREE
    total = chances.clip(0).sum(axis=0)
    is_full = total >= 1 - _ROUNDING
    if (total > 1 + _ROUNDING).any() or not (is_full | is_free.any(axis=0)).all():
        raise StudError(
            "bad_lock",
            f"The chances that are locked after {told(node.line)} must add up to 1, "
            "or to less with a move left free.",
        )
    return np.where(is_free & ~is_full, FREE, chances.clip(SLIP))
