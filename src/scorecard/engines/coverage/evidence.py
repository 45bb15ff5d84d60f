"""What one record of a report says about each row: which of its lines are executable, and which ran."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import itemgetter

from scorecard.engines.coverage.calls import called_rows
from scorecard.engines.coverage.layout import JAVASCRIPT, Layout
from scorecard.formats.records import FileCoverage

Lines = dict[int, bool]


def merged(hits: Iterable[tuple[int, bool]]) -> Lines:
    """Any hit wins."""
    lines: Lines = {}
    for line, hit in hits:
        lines[line] = hit or lines.get(line, False)
    return lines


def lines_by_row(layout: Layout, record: FileCoverage) -> list[Lines]:
    if record.marks:
        return _from_marks(layout, record)
    called = called_rows(layout, record)
    found = _from_blocks(layout, record, called) if record.blocks else _from_lines(layout, record, called)
    return [lines or _from_call(layout, index, called.get(index)) for index, lines in enumerate(found)]


def _from_marks(layout: Layout, record: FileCoverage) -> list[Lines]:
    starts = {row.start for row in layout.rows}
    found = []
    for row in layout.rows:
        hits = []
        for position in row.statements:
            # Where a statement opens with a function, the mark at that very place is about the function's calls.
            search = bisect_left if position in starts else bisect_right
            if count := search(record.marks, position, key=itemgetter(0)):
                hits.append((position[0], record.marks[count - 1][1]))
        found.append(merged(hits))
    return found


def _from_blocks(layout: Layout, record: FileCoverage, called: dict[int, bool]) -> list[Lines]:
    hits: list[list[tuple[int, bool]]] = [[] for _ in layout.rows]
    for block in record.blocks:
        if block.statements and (index := layout.body_at(block.start)) is not None:
            hits[index].append((block.start[0], block.hit and called.get(index, True)))
    return [merged(row_hits) for row_hits in hits]


def _from_lines(layout: Layout, record: FileCoverage, called: dict[int, bool]) -> list[Lines]:
    reported = dict(record.lines)
    # c8 gives every line of text a count, so its report does not tell which are executable.
    physical = layout.facts.language in JAVASCRIPT and len(reported) >= layout.facts.loc
    found = []
    for index, own in enumerate(layout.statement_lines if physical else layout.own_lines):
        lines = {line: reported[line] for line in own if line in reported}
        shared = layout.shared_lines[index]
        if called.get(index) is False:
            # Something else ran the line, such as the initializer of the field that holds a lambda.
            shared = shared | {layout.rows[index].start_line}
        found.append(_settled(lines, shared, called.get(index)))
    return found


def _settled(lines: Lines, shared: set[int], called: bool | None) -> Lines:
    """A hit on a line that other code runs too stands only if the row was called."""
    doubtful = {line for line in shared if lines.get(line)}
    sure = {line: hit for line, hit in lines.items() if line not in doubtful}
    if any(sure.values()) or called:
        return lines
    if called is None and not sure:
        return {}
    return dict.fromkeys(lines, False)


def _from_call(layout: Layout, index: int, called: bool | None) -> Lines:
    """With no lines to go by, a function record settles a row that was never called, or that has only one line."""
    lines = layout.statement_lines[index]
    if called is None or (called and len(lines) > 1):
        return {}
    return dict.fromkeys(lines, called)
