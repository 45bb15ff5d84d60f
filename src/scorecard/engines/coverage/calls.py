"""Pairs a report's function records with rows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorecard.engines.coverage.layout import Layout
from scorecard.formats.records import FileCoverage, FunctionRecord

_NAME = re.compile(r"[\w$]+")


def called_rows(layout: Layout, record: FileCoverage) -> dict[int, bool]:
    """Whether each row was called, for the rows where the record can tell."""
    called = dict.fromkeys(range(len(layout.rows)), False) if record.lists_every_call else {}
    for index, hit in _pairs(layout, record.functions):
        called[index] = hit or called.get(index, False)
    return called


def _pairs(layout: Layout, functions: Sequence[FunctionRecord]) -> Iterator[tuple[int, bool]]:
    placed = set()
    by_line = defaultdict(list)
    for function in functions:
        if function.column is None:
            by_line[function.line].append(function)
        elif (index := layout.signature_at((function.line, function.column))) is not None:
            placed.add(index)
            yield index, function.hit
        elif function.name:
            # A source map can shift a column out of the signature.
            by_line[function.line].append(function)
    for line, records in by_line.items():
        rows = [index for index in layout.signatures_on.get(line, ()) if index not in placed]
        yield from _pairs_on_line(layout, rows, records)


def _pairs_on_line(layout: Layout, rows: list[int], records: list[FunctionRecord]) -> Iterator[tuple[int, bool]]:
    """By name, and then by order."""
    unnamed, spare = [], records
    for index in rows:
        if named := _named(layout, index, rows, records):
            spare = [record for record in spare if record not in named]
            yield index, any(record.hit for record in named)
        else:
            unnamed.append(index)
    hits = [record.hit for record in spare]
    if len(hits) == len(unnamed):
        yield from zip(unnamed, hits, strict=True)
    elif len(hits) > len(unnamed) == 1:
        # A generic function has a record for each instantiation.
        yield unnamed[0], any(hits)


def _named(layout: Layout, index: int, rows: list[int], records: list[FunctionRecord]) -> list[FunctionRecord]:
    name = _last_name(layout.rows[index].symbol)
    if sum(_last_name(layout.rows[other].symbol) == name for other in rows) > 1:
        return []
    return [record for record in records if _last_name(record.name) == name]


def _last_name(symbol: str) -> str:
    """`size`, for `Box.size`, `Box#size` and `demo::Box::size(int)`."""
    return "".join(_NAME.findall(symbol.partition("(")[0])[-1:])
