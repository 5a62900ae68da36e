"""The batch itself. The kernels check nothing, so every value is checked here."""

from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sevenstud.batch.observations import observe_states
from sevenstud.cards import DECK
from sevenstud.encoding.moves import action_count
from sevenstud.encoding.states import setup_of
from sevenstud.engine.deck import Deck
from sevenstud.engine.hand import Hand, starting_stacks_of
from sevenstud.errors import IllegalAction, StudError, quote
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.simulator import steps
from sevenstud.kernels.simulator.state import STATE, pick
from sevenstud.rules import Chips, Rules, whole

MAX_SIZE = 1_000_000  # tables, at about 1.2 kB each


class Batch:
    """`size` tables that play hand after hand by `rules`, each hand from the same `stacks`.

    A table's cards depend on the seed, its number and how many hands it has played, and not on
    the moves. Each array that it hands out is the caller's own.
    """

    def __init__(
        self, rules: Rules, *, stacks: Iterable[Chips], size: int, seed: int | None = None
    ) -> None:
        if not isinstance(stacks, Iterable):
            raise StudError("bad_amount", "stacks takes one for each player, as in [800, 800].")
        starting = starting_stacks_of(Hand.start(rules, stacks))
        if sum([stack > rules.ante for stack in starting]) < 2:
            raise StudError(
                "no_decisions",
                f"Nobody would ever move: give two players more than the ante, {rules.ante}.",
            )
        if (size := whole(size, "The size", 1)) > MAX_SIZE:
            raise StudError("bad_amount", f"A batch has at most {MAX_SIZE:,} tables, not {size:,}.")
        self._players, self._actions = len(starting), action_count(rules)
        self._setups = np.repeat(setup_of(rules, starting), size)
        self._states = np.zeros(size, STATE)
        self._states["seed"] = np.frombuffer(_generator(seed).randbytes(8 * size), "<u8")
        steps.deal_hands(self._states, self._setups)
        self._done = np.zeros(size, np.bool_)
        self._read_turns()

    @property
    def to_act(self) -> NDArray[np.int64]:
        """The seat whose turn it is at each table."""
        return self._to_act.copy()

    @property
    def mask(self) -> NDArray[np.bool_]:
        """Which actions are legal at each table, numbered as in `stud_v0`."""
        return self._mask.copy()

    @property
    def done(self) -> NDArray[np.bool_]:
        """Where the last step ended a hand. Those tables have been dealt again."""
        return self._done.copy()

    def step(self, actions: ArrayLike) -> NDArray[np.int64]:
        """Make one move at each table. Return each seat's net, which is 0 except where `done`."""
        size, numbers = len(self._states), self._checked(actions)
        totals = np.empty(size, np.int64)
        if (table := steps.find_totals(self._states, numbers, self._actions, totals)) >= 0:
            allowed = ", ".join(map(str, np.flatnonzero(self._mask[table])))
            raise IllegalAction(
                "bad_action",
                f"The mask does not allow action {numbers[table]} at table {table}, only "
                f"{allowed}. No table has moved.",
            )
        nets, self._done = np.zeros((size, self._players), np.int64), np.empty(size, np.bool_)
        steps.step(self._states, self._setups, numbers, totals, nets, self._done)
        self._read_turns()
        return nets

    def observe(self) -> NDArray[np.float32]:
        """Return a row for each table, of what the seat `to_act` knows. `parts` names them."""
        return observe_states(self._states, self._players)

    def deck(self, i: int) -> Deck:
        """Return the deck of table `i`'s present hand, with which `Hand` can play it again."""
        size = len(self._states)
        if not isinstance(i, int | np.integer) or not 0 <= i < size:
            raise StudError("no_such_table", f"The tables are 0 to {size - 1}, not {quote(i)}.")
        copy = self._states[[int(i)]]
        steps.finish_shuffles(copy)
        return Deck([DECK[card] for card in copy["deck"][0]])

    def __repr__(self) -> str:
        return f"<Batch size={len(self._states)} players={self._players}>"

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        wanted = f"step takes one action for each table, in shape {self._states.shape}"
        try:
            numbers = np.asarray(actions)
        except ValueError:
            raise StudError("bad_shape", f"{wanted}, not uneven rows.") from None
        if numbers.shape != self._states.shape:
            raise StudError("bad_shape", f"{wanted}, not {numbers.shape}.")
        if numbers.dtype.kind not in "iu":
            raise IllegalAction("bad_action", f"Actions are whole numbers, not {numbers.dtype}.")
        return numbers.astype(np.int64)

    def _read_turns(self) -> None:
        size = len(self._states)
        self._to_act = np.empty(size, np.int64)
        self._mask = np.empty((size, self._actions), np.bool_)
        steps.read_turns(self._states, self._to_act, self._mask)


def states_of(batch: Batch, where: ArrayLike | None = None) -> Array:
    """Return the tables' states, or those that `where` picks. They hold every hidden card."""
    if not isinstance(batch, Batch):
        raise StudError("not_a_batch", f"This takes a Batch, not a {type(batch).__name__}.")
    if where is None:
        return batch._states
    chosen = np.asarray(where)
    if chosen.dtype != np.bool_ or chosen.shape != batch._states.shape:
        message = "where takes True or False for each table, such as batch.to_act != 0."
        raise StudError("bad_shape", message)
    return pick(batch._states, chosen)


def _generator(seed: int | None) -> Random:
    if seed is not None and not isinstance(seed, int | np.integer):
        raise StudError("bad_amount", f"The seed must be a whole number, not {quote(seed)}.")
    return Random(None if seed is None else int(seed))
