"""The terminal form of `sc hotspots`."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from scorecard.model import Hotspot, Hotspots, Row
from scorecard.report.terminal import function_table, heading, indented, left_out, show, text
from scorecard.report.view import REACH_WORDS, View
from scorecard.text import counted, line_ranges, percent

_HEADER = ["Score", "Churn", "Deps", "CRAP", "Cover"]


def render(found: Hotspots, view: View) -> str:
    return show(_parts(found, view), view).lstrip("\n")


def _parts(found: Hotspots, view: View) -> Iterator[RenderableType]:
    wanted = [spot for spot in found.hotspots if spot.crap_max >= view.minimum]
    if spots := view.first(wanted):
        more = "; --top 0 lists all" if len(spots) < len(wanted) else ""
        yield heading("Hotspots", f"{len(spots):,} of {counted(len(found.hotspots), 'file')}{more}")
        yield function_table(list(map(_figures, spots)), list(map(_names, spots)), _HEADER, view)
        yield Text()
        yield indented(text(_legend(found, spots), "dim"))
        yield from _advice(spots)
    else:
        yield heading(
            "Hotspots", f"no file has a CRAP of {view.minimum:g}" if found.hotspots else "no function to rank"
        )
    if found.notes:
        yield heading("Notes")
        yield from (indented(text(note, "yellow")) for note in found.notes)
    if view.verbose:
        yield from left_out(found.left_out)


def _figures(spot: Hotspot) -> list[Text]:
    reach = spot.test_first.reach if spot.test_first else None
    cover = text(reach, "dim") if reach else text(percent(spot.coverage))
    counts = (text(f"{number:,}") for number in (spot.churn, spot.dependents))
    return [text(f"{spot.score:,.0f}", "bold"), *counts, text(f"{spot.crap_max:.1f}"), cover]


def _names(spot: Hotspot) -> tuple[str, str]:
    row = spot.test_first
    return (row.symbol, f"{spot.file}:{row.start_line}") if row else ("(all covered)", spot.file)


def _legend(found: Hotspots, spots: Sequence[Hotspot]) -> str:
    period = f"the last {counted(found.days, 'day')} of history" if found.days else "all of history"
    hinted = any(spot.test_first and spot.test_first.reach for spot in spots)
    return (
        f"Churn: commits, of {found.commits:,} in {period}. Deps: files that depend on it. Function: the one to test."
        + " A word under Cover is a guess from the call graph, not coverage." * hinted
    )


def _advice(spots: Sequence[Hotspot]) -> Iterator[RenderableType]:
    if row := next((spot.test_first for spot in spots if spot.test_first), None):
        yield heading("Test first")
        yield indented(Text.assemble(text(row.symbol, "bold"), "  ", text(f"{row.file}:{row.start_line}", "cyan")))
        yield indented(text(f"Complexity {row.cc}; {_state(row)}."))


def _state(row: Row) -> str:
    if row.reach:
        return f"coverage not measured; {REACH_WORDS[row.reach]}"
    survivor = ", but a mutant survived" if row.effective_crap > row.crap else ""
    lines = f"; uncovered lines: {line_ranges(row.uncovered_lines)}" if row.uncovered_lines else ""
    return f"{percent(row.coverage)} covered{survivor}{lines}"
