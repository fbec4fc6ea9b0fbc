"""The 95% interval for a mean, from exact totals."""

import math

# Student's t at 97.5%, where the series below is too coarse.
_FEW_DEGREES = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}
_NORMAL = 1.959963984540054


def student_t(degrees: int) -> float:
    """The 97.5% point of Student's t, to 0.001, by the Cornish-Fisher series."""
    z = _NORMAL
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return _FEW_DEGREES.get(degrees, sum(t / degrees**i for i, t in enumerate(terms)))


def mean_interval(count: int, total: int, squares: int, unit: int) -> tuple[float, float]:
    """The interval for the mean of whole results, each to be divided by `unit`."""
    if count < 2:
        return -math.inf, math.inf
    mean = total / (count * unit)
    variance = (count * squares - total**2) / ((count * unit) ** 2 * (count - 1))
    reach = student_t(count - 1) * math.sqrt(variance)
    return mean - reach, mean + reach


def share_interval(count: int, total: int, squares: int, unit: int) -> tuple[float, float]:
    """The same for results from 0 to `unit`.

    One of each extreme is added, or a short winning streak would claim certainty.
    """
    low, high = mean_interval(count + 2, total + unit, squares + unit**2, unit)
    return max(low, 0.0), min(high, 1.0)
