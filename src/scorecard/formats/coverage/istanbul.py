"""Istanbul's `coverage-final.json`, as nyc, Jest, Vitest and c8 write it."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec import Raw, Struct

from scorecard.facts import Position
from scorecard.formats.coverage.packed import PackedBlocks, PackedLines
from scorecard.formats.records import Block, FileCoverage, FunctionRecord


class _Point(Struct, gc=False):
    line: int | None = None
    column: int | None = None

    @property
    def position(self) -> Position:
        return self.line or 0, max(self.column or 0, 0)


class _Range(Struct, gc=False):
    start: _Point
    end: _Point
    skip: bool | None = None


class _Place(Struct, gc=False):
    """A function or a branch."""

    name: str = ""
    decl: _Range | None = None
    loc: _Range | None = None


class _File(Struct, rename="camel"):
    statement_map: dict[str, _Range]
    s: dict[str, float | None]
    fn_map: dict[str, _Place] = {}
    f: dict[str, float | None] = {}
    branch_map: dict[str, _Place] = {}
    b: dict[str, list[float | None]] = {}


class _Wrapper(Struct):
    data: Raw = Raw()


def read(files: Mapping[str, Raw]) -> Iterator[FileCoverage]:
    for path, raw in files.items():
        # Some Jest releases nest a file's entry under "data".
        file = msgspec.json.decode(msgspec.json.decode(raw, type=_Wrapper).data or raw, type=_File)
        yield _from_v8(path, file) if _lists_physical_lines(file) else _from_statements(path, file)


def _ran(count: float | None) -> bool:
    return count is not None and count > 0


def _lists_physical_lines(file: _File) -> bool:
    """c8 and Vitest's older V8 provider call each line of text a statement, numbered by its place."""
    return all(
        span.start.column == 0 and span.start.line == span.end.line and key == str(span.start.position[0] - 1)
        for key, span in file.statement_map.items()
    )


def _from_statements(path: str, file: _File) -> FileCoverage:
    blocks, skipped = PackedBlocks(), set()
    for key, span in file.statement_map.items():
        if span.skip:
            skipped.add(span.start.position[0])
        else:
            blocks.append(Block(span.start.position, span.end.position, _ran(file.s.get(key))))
    return FileCoverage(path=path, blocks=blocks, functions=_functions(file), excluded_lines=skipped)


def _from_v8(path: str, file: _File) -> FileCoverage:
    lines = {span.start.position[0]: _ran(file.s.get(key)) for key, span in file.statement_map.items()}
    functions = _functions(file) + _anonymous_calls(file)
    return FileCoverage(path=path, lines=PackedLines(lines), functions=functions, lists_every_call=bool(lines))


def _functions(file: _File) -> list[FunctionRecord]:
    records = []
    for key, function in file.fn_map.items():
        if span := function.decl or function.loc:
            column = span.start.column
            records.append(FunctionRecord(span.start.position[0], _ran(file.f.get(key)), function.name, column))
    return records


def _anonymous_calls(file: _File) -> list[FunctionRecord]:
    """c8 lists only named functions, but every function that ran is also a branch, as is the whole script."""
    starts = [
        branch.loc.start.position
        for key, branch in file.branch_map.items()
        if branch.loc and any(map(_ran, file.b.get(key, ())))
    ]
    return [FunctionRecord(line, True, column=column) for line, column in starts if (line, column) != (1, 0)]
