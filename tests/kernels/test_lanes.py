import numba
import numpy as np

from sevenstud.kernels.lanes import LANES, if_above, load, store, transpose, zero_lanes


@numba.njit
def turned_and_mixed(rows, out):
    transpose(rows, 1, out, 0)
    one, other = load(rows, 0), load(rows, 1)
    store(out, LANES, if_above(one, other, 2 * one - other, (other + 1) / 4))


def test_lanes_do_what_arrays_do():
    rows, out = zero_lanes(2, LANES + 1)
    rows[:] = np.random.default_rng(1).random(rows.shape)
    turned_and_mixed(rows, out)
    one, other = rows[:2]
    assert np.array_equal(out[:LANES], rows[1:].T)
    assert np.array_equal(out[LANES], np.where(one > other, 2 * one - other, (other + 1) / 4))
    assert rows.ctypes.data % 64 == 0
