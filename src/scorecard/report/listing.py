"""The terminal form of `sc complexity`."""

from collections.abc import Iterator

from rich.console import RenderableType

from scorecard.model import Listing
from scorecard.report.terminal import function_table, heading, indented, left_out, show, text
from scorecard.report.view import View
from scorecard.text import counted


def render(listing: Listing, view: View) -> str:
    return show(_parts(listing, view), view).lstrip("\n")


def _parts(listing: Listing, view: View) -> Iterator[RenderableType]:
    wanted = [row for row in listing.functions if row.cc >= view.minimum]
    rows = view.first(sorted(wanted, key=lambda row: -row.cc))
    if rows:
        more = "; --top 0 lists all" if len(rows) < len(wanted) else ""
        yield heading("Most complex functions", f"{len(rows):,} of {len(listing.functions):,}{more}")
        figures = [[text(row.cc, "bold"), text(row.end_line - row.start_line + 1)] for row in rows]
        names = [(row.symbol, f"{row.file}:{row.start_line}") for row in rows]
        yield function_table(figures, names, ["CC", "Lines"], view)
    if skipped := [file for file in listing.files if file.skipped]:
        yield heading("Not parsed")
        yield from (indented(text(f"{file.file}: {file.skipped}", "yellow")) for file in skipped)
    if view.verbose:
        yield from left_out(listing.left_out)
    yield heading("Total", _totals(listing))


def _totals(listing: Listing) -> str:
    counts = {"function": len(listing.functions), "file": len(listing.files)}
    counts["line"] = sum(file.loc for file in listing.files)
    return ", ".join(counted(number, noun) for noun, number in counts.items())
