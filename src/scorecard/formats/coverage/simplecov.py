"""SimpleCov's `.resultset.json` and `coverage.json`."""

from collections.abc import Iterator, Mapping
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from scorecard.formats.coverage.packed import PackedLines
from scorecard.formats.records import FileCoverage, FunctionRecord

_Count = int | Literal["ignored"] | None


class _Method(Struct):
    start_line: int
    coverage: _Count
    name: str = ""


class _File(Struct):
    lines: list[_Count]
    methods: list[_Method] | dict[str, int] = []
    """A result set keys each count by `[Class, :name, line, column, end line, end column]`."""


class _Suite(Struct):
    coverage: Raw


def read_result_set(suites: Mapping[str, Raw]) -> Iterator[FileCoverage]:
    for suite in suites.values():
        yield from read(msgspec.json.decode(suite, type=_Suite).coverage)


def read(files: Raw) -> Iterator[FileCoverage]:
    for path, raw in msgspec.json.decode(files, type=dict[str, Raw]).items():
        entry = msgspec.json.decode(raw, type=_File | list[_Count])
        file = entry if isinstance(entry, _File) else _File(entry)
        yield FileCoverage(
            path=path,
            lines=PackedLines({line: count > 0 for line, count in enumerate(file.lines, 1) if isinstance(count, int)}),
            excluded_lines={line for line, count in enumerate(file.lines, 1) if count == "ignored"},
            functions=_functions(file.methods),
        )


def _functions(methods: list[_Method] | dict[str, int]) -> list[FunctionRecord]:
    if isinstance(methods, dict):
        return [_keyed_function(key, count) for key, count in methods.items()]
    return [FunctionRecord(m.start_line, m.coverage > 0, m.name) for m in methods if isinstance(m.coverage, int)]


def _keyed_function(key: str, count: int) -> FunctionRecord:
    _, name, line, column, _, _ = key.rsplit(",", 5)
    return FunctionRecord(int(line), count > 0, name.strip(' :"'), int(column))
