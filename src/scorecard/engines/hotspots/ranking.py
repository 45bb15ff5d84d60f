"""Scores one file as a hotspot."""

import math
from collections.abc import Sequence

from scorecard.model import Hotspot, Row

_INDIRECT_WEIGHT = 0.1
"""In a project that is one big import cycle, every file depends on every other."""


def hotspot(rows: Sequence[Row], churn: int, dependents: int, direct_dependents: int) -> Hotspot:
    """`rows` are those of one file. Churn and dependents are damped, so that neither outweighs a lack of tests."""
    worst = max(row.effective_crap for row in rows)
    first = max(rows, key=_gain)
    influence = direct_dependents + (dependents - direct_dependents) * _INDIRECT_WEIGHT
    return Hotspot(
        file=rows[0].file,
        churn=churn,
        dependents=dependents,
        direct_dependents=direct_dependents,
        coverage=_coverage(rows),
        crap_max=worst,
        score=round(worst * math.sqrt(1 + churn) * (1 + math.log10(1 + influence)), 1),
        test_first=first if _gain(first) > 0 else None,
    )


def _gain(row: Row) -> float:
    """How far tests alone could lower its CRAP. Uncovered lines break ties, and count where CRAP rounds to CC."""
    return row.effective_crap - row.cc + len(row.uncovered_lines) / 1e6


def _coverage(rows: Sequence[Row]) -> float | None:
    executable = sum(row.executable_lines for row in rows if row.basis == "measured")
    if not executable or any(row.basis == "missing" for row in rows):
        return None
    return round(sum((row.coverage or 0) * row.executable_lines for row in rows) / executable, 4)
