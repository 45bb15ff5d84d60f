"""gcov's JSON: one document for each object file."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec import Raw, Struct

from scorecard.formats.coverage.tally import Tally
from scorecard.formats.records import FileCoverage, FunctionRecord


class _Line(Struct, gc=False):
    line_number: int
    count: float


class _Function(Struct, gc=False):
    execution_count: float
    start_line: int = 0
    start_column: int | None = None
    demangled_name: str = ""


class _File(Struct):
    file: str
    lines: list[_Line]
    functions: list[_Function] = []


def read(document: Mapping[str, Raw]) -> Iterator[FileCoverage]:
    folder = document.get("current_working_directory")
    roots = (msgspec.json.decode(folder, type=str),) if folder else ()
    tally = Tally()
    for raw in msgspec.json.decode(document["files"], type=list[Raw]):
        file = msgspec.json.decode(raw, type=_File)
        for line in file.lines:
            tally.line(line.line_number, line.count > 0)
        tally.functions = [_function(function) for function in file.functions]
        yield tally.take(file.file, roots)


def _function(function: _Function) -> FunctionRecord:
    column = function.start_column - 1 if function.start_column else None
    return FunctionRecord(function.start_line, function.execution_count > 0, function.demangled_name, column)
