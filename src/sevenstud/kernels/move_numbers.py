"""The moves as numbers. The environments use these too, so this loads no Numba."""

FOLD, STAY, RAISE, BIG_RAISE, ALL_IN = 0, 1, 2, 3, 6
POT_SIZES = (0.5, 1.0, 2.0)  # the raises between RAISE and ALL_IN, in no limit
MOVES = ALL_IN + 1
