"""Compiling training's own loops, which the package's cache would not notice changing."""

from typing import cast

import numba

from sevenstud.kernels.compiling import F


def uncached_kernel(function: F) -> F:
    return cast(F, numba.njit(nogil=True, error_model="numpy")(function))
