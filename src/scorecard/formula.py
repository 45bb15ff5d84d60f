"""CRAP, and what follows from it."""

import math

from scorecard.model import Band

_EPSILON = 1e-9


def crap(cc: int, coverage: float) -> float:
    return cc**2 * (1 - coverage) ** 3 + cc


def is_over(score: float, threshold: float) -> bool:
    """Equal passes, whatever floating point makes of it."""
    return score > threshold + _EPSILON


def percent_needed(cc: int, threshold: float) -> int | None:
    """The least whole percentage of coverage that passes; None if even full coverage would not."""
    if cc > threshold:
        return None
    return max(0, math.ceil(100 * (1 - math.cbrt((threshold - cc) / cc**2)) - _EPSILON))


def band(score: float) -> Band:
    if score <= 30:
        return "low" if score <= 10 else "moderate"
    if score < 100:
        return "high" if score < 50 else "severe"
    return "critical"
