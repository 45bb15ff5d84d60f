"""Turns all the records of one file into a measure for each of its rows."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from scorecard.engines.coverage.evidence import Lines, lines_by_row, merged
from scorecard.engines.coverage.layout import Layout
from scorecard.engines.coverage.pragmas import Pragmas
from scorecard.facts import Function, Position
from scorecard.formats.records import Block, FileCoverage
from scorecard.model import Basis


class Measure(Struct, frozen=True):
    basis: Basis
    covered: int = 0
    executable: int = 0
    """Lines, or statements in Go. Above 0 exactly when the basis is `measured`."""
    uncovered_lines: tuple[int, ...] = ()


MISSING = Measure("missing")
EXCLUDED = Measure("excluded")
NOT_BUILT = Measure("not_built")


def measure_file(layout: Layout, records: Sequence[FileCoverage]) -> list[Measure]:
    """Records that measured the file outrank those that only give its state."""
    states = {record.state for record in records}
    if "measured" not in states and states != {"unloaded"}:
        return [EXCLUDED if "omitted" in states else NOT_BUILT] * len(layout.rows)
    excluded = set[int]().union(*(record.excluded_lines for record in records))
    return _measure_rows(layout, [record for record in records if record.state == "measured"], excluded)


def _measure_rows(layout: Layout, measured: Sequence[FileCoverage], excluded: set[int]) -> list[Measure]:
    pragmas = Pragmas(layout)
    excluded = excluded | pragmas.lines
    found = _measured(layout, measured, excluded) if measured else _unloaded(layout, excluded)
    if any(record.omits_unused for record in measured):
        found = _with_unused(layout, found, excluded)
    return [
        EXCLUDED if _is_raw(measured) and pragmas.name(row) else measure or _absent(row, excluded, pragmas)
        for row, measure in zip(layout.rows, found, strict=True)
    ]


def _is_raw(measured: Sequence[FileCoverage]) -> bool:
    """No tool has read the source. One that has, and still lists a row, was told to disregard its pragma."""
    return all(record.marks for record in measured) or any(record.omits_unused for record in measured)


def measure_unreported(layout: Layout, *, neighbours_reported: bool) -> list[Measure]:
    """For a file with no record. If its folder was measured, its conditional rows were left out of the build."""
    if Pragmas(layout).name_the_file:
        return [EXCLUDED] * len(layout.rows)
    return [NOT_BUILT if row.conditional and neighbours_reported else MISSING for row in layout.rows]


def _absent(row: Function, excluded: set[int], pragmas: Pragmas) -> Measure:
    """Why a file's records have no line of this row. The source, not the report, says whether it has any."""
    if all(line in excluded for line, _ in row.statements) or pragmas.name(row) or pragmas.open_the_body_of(row):
        return EXCLUDED
    return NOT_BUILT if row.conditional else MISSING


def _unloaded(layout: Layout, excluded: set[int]) -> list[Measure | None]:
    return [_by_lines(dict.fromkeys(lines, False), excluded) for lines in layout.statement_lines]


def _with_unused(layout: Layout, found: Sequence[Measure | None], excluded: set[int]) -> list[Measure | None]:
    rows = zip(layout.rows, found, _unloaded(layout, excluded), strict=True)
    return [measure or (None if row.conditional else unused) for row, measure, unused in rows]


def _measured(layout: Layout, records: Sequence[FileCoverage], excluded: set[int]) -> list[Measure | None]:
    if all(record.count_statements for record in records):
        blocks = _blocks_by_row(layout, (block for record in records for block in record.blocks))
        return [_by_statements(row, own) for row, own in zip(layout.rows, blocks, strict=True)]
    by_record = [lines_by_row(layout, record) for record in records]
    by_row = zip(*by_record, strict=True)
    return [_by_lines(merged(hit for lines in found for hit in lines.items()), excluded) for found in by_row]


def _by_lines(lines: Lines, excluded: set[int]) -> Measure | None:
    counted = lines.keys() - excluded
    uncovered = tuple(sorted(line for line in counted if not lines[line]))
    return Measure("measured", len(counted) - len(uncovered), len(counted), uncovered) if counted else None


def _blocks_by_row(layout: Layout, blocks: Iterable[Block]) -> list[list[Block]]:
    distinct: dict[tuple[Position, Position, int], Block] = {}
    for block in blocks:
        key = block.start, block.end, block.statements
        if block.hit or key not in distinct:
            distinct[key] = block
    owned: list[list[Block]] = [[] for _ in layout.rows]
    for block in distinct.values():
        if block.statements and (index := layout.body_at(block.start)) is not None:
            owned[index].append(block)
    return owned


def _by_statements(row: Function, blocks: Sequence[Block]) -> Measure | None:
    if not blocks:
        return None
    uncovered = {line for block in blocks if not block.hit for line in _lines_of(block, row)}
    covered = sum(block.statements for block in blocks if block.hit)
    return Measure("measured", covered, sum(block.statements for block in blocks), tuple(sorted(uncovered)))


def _lines_of(block: Block, row: Function) -> list[int]:
    """A block starts at its opening brace, often on a line that did run."""
    return [position[0] for position in row.statements if block.start <= position < block.end] or [block.start[0]]
