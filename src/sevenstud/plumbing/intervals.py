"""A mean and its 95% interval, kept in constant memory."""

from dataclasses import dataclass
from math import hypot, sqrt

_Z = 1.959964


@dataclass(slots=True)
class Mean:
    """Welford's running mean and variance."""

    count: int = 0
    mean: float = 0.0
    _squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        step = value - self.mean
        self.mean += step / self.count
        self._squares += step * (value - self.mean)

    @property
    def variance(self) -> float:
        return self._squares / (self.count - 1)

    @property
    def margin(self) -> float | None:
        """Half of Student's interval, or None for a single value."""
        if self.count < 2:
            return None
        return _t95(self.count - 1) * sqrt(self.variance / self.count)

    def ci95_within(
        self, least: float, most: float, margin: float | None = None
    ) -> tuple[float, float] | None:
        """Student's interval, or that of another `margin`, allowing for rare values that have not
        come up yet, as low as `least` and as high as `most`."""
        if (margin := margin or self.margin) is None:
            return None
        below, above = (_widened(margin, abs(size), self.count) for size in (least, most))
        return self.mean - below, self.mean + above


def allowance(largest: float, count: int) -> float:
    """Return how far a mean may be out because a rare value of this size never came up."""
    return _Z**2 * largest / count


def _widened(margin: float, largest: float, count: int) -> float:
    """Widen a margin for rare values of this size, as Wilson's interval does for a rare event.

    If the truth is further out by `d` through such values, the variance is greater by
    `d * largest`. This solves for the `d` that is just at the edge of its own margin.
    """
    half = allowance(largest, count) / 2
    return half + hypot(half, margin)


def _t95(freedom: int) -> float:
    """Fisher's expansion of the t quantile, which is within about 0.1% from five degrees up."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
