"""The terminal form of `sc trend`."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from scorecard.history import Entry, series
from scorecard.report.terminal import columns, heading, show, text
from scorecard.report.view import View
from scorecard.text import counted

_LEVELS = "▁▂▃▄▅▆▇█"
_HEADER = ["When (UTC)", "Commit", "Verdict", "Rating", "Cover", "Worst", "Over", "Errors"]


def render(runs: Sequence[Entry], view: View) -> str:
    if not runs:
        return "No run is recorded yet. Each `sc analyze` of the whole tree adds one.\n"
    return show(_parts(runs, view), view).lstrip("\n")


def _parts(runs: Sequence[Entry], view: View) -> Iterator[RenderableType]:
    yield heading("Trend", counted(len(runs), "run"))
    yield columns((_line(name, values) for name, values in series(runs).items() if values), "<~<")
    yield Text()
    yield columns(map(_row, runs), "<<<<>>>>", _HEADER)


def _line(name: str, values: Sequence[float]) -> list[Text]:
    low, spread = min(values), max(values) - min(values) or 1
    bars = "".join(_LEVELS[round((value - low) / spread * (len(_LEVELS) - 1))] for value in values)
    return [text(name), text(bars, "cyan"), text(f"{values[0]:g} → {values[-1]:g}")]


def _row(run: Entry) -> list[Text]:
    coverage = "--" if run.coverage is None else f"{run.coverage:.1%}"
    return [
        text(run.time[:16].replace("T", " ")),
        text((run.head or "")[:7], "dim"),
        text(run.verdict.upper(), "green" if run.verdict == "pass" else "red"),
        *map(text, (run.rating, coverage, f"{run.crap_max:.1f}", run.crap_over_threshold, run.errors)),
    ]
