"""A mean and its 95% interval, kept in constant memory."""

from dataclasses import dataclass
from math import sqrt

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
    def ci95(self) -> tuple[float, float] | None:
        """Student's interval, or None for a single value."""
        if self.count < 2:
            return None
        freedom = self.count - 1
        margin = _t95(freedom) * sqrt(self._squares / freedom / self.count)
        return self.mean - margin, self.mean + margin


def _t95(freedom: int) -> float:
    """Fisher's expansion of the t quantile, which is within 0.1% from five degrees up."""
    if freedom < 5:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
