"""The history, laid out as small line charts."""

from collections.abc import Sequence

from msgspec import Struct

from scorecard.history import Entry, series

_MOST_RUNS = 60


class Chart(Struct, frozen=True):
    name: str
    values: Sequence[float]
    points: Sequence[tuple[float, float]]
    """In a box of 100 by 100, from its top left."""
    change: float
    better: bool


class Trend(Struct, frozen=True):
    runs: Sequence[Entry]
    total: int
    charts: Sequence[Chart]


def trend(history: Sequence[Entry]) -> Trend:
    runs = history[-_MOST_RUNS:]
    return Trend(runs, len(history), [_chart(name, values) for name, values in series(runs).items() if len(values) > 1])


def _chart(name: str, values: Sequence[float]) -> Chart:
    low, spread, step = min(values), max(values) - min(values), 100 / (len(values) - 1)
    heights = [(value - low) / spread if spread else 0.5 for value in values]
    points = [(round(number * step, 2), round(90 - 80 * height, 2)) for number, height in enumerate(heights)]
    change = round(values[-1] - values[0], 2)
    return Chart(name, values, points, change, better=(change > 0) == name.startswith("coverage"))
