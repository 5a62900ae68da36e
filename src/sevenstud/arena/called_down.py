"""The share of a heads-up pot that a player gets if the hand is called down."""

from math import ceil
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from sevenstud.cards import known
from sevenstud.engine.faces import face_down_places
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.called_down import mean_shares
from sevenstud.kernels.lookups import BIT, KEY, cards_outside, key_and_mask

TRIALS = 20_000  # over all the guesses


def shares(view: View, him: int, guesses: ArrayLike, rng: Random) -> Array:
    """Return the viewer's share of the pot against each guess at his three down cards."""
    assert view.seat is not None
    down = np.asarray(guesses)[:, : len(face_down_places(view.street))]
    key, mask = key_and_mask(view.seats[him].board)
    own_key, own_mask = key_and_mask(known(view.seats[view.seat].cards))
    variant, need = variant_of(view.rules), 7 - view.street
    return mean_shares(
        own_key=own_key,
        own_mask=own_mask,
        keys=key + KEY[down].sum(axis=1),
        masks=mask + BIT[down].sum(axis=1),
        need=need,
        deck=cards_outside(key_and_mask(view.seen)[1]).astype(np.uint8),
        counts_high=variant.counts_high,
        counts_low=variant.low is not None,
        trials=ceil(TRIALS / len(down)) if need else 1,
        state=np.uint64(rng.getrandbits(64)),
    )
