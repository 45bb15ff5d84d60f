"""coverage.py's JSON report."""

from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct

from scorecard.formats.coverage.packed import PackedLines
from scorecard.formats.records import FileCoverage, FunctionRecord


class _File(Struct):
    executed_lines: list[int]
    missing_lines: list[int]
    excluded_lines: set[int] = set()
    executed_branches: list[tuple[int, int]] = []
    missing_branches: list[tuple[int, int]] = []


def read(files: Raw) -> Iterator[FileCoverage]:
    for path, raw in msgspec.json.decode(files, type=dict[str, Raw]).items():
        file = msgspec.json.decode(raw, type=_File)
        lines = dict.fromkeys(file.missing_lines, False) | dict.fromkeys(file.executed_lines, True)
        calls = _calls(file.executed_branches, hit=True) + _calls(file.missing_branches, hit=False)
        yield FileCoverage(path=path, lines=PackedLines(lines), functions=calls, excluded_lines=file.excluded_lines)


def _calls(branches: list[tuple[int, int]], *, hit: bool) -> list[FunctionRecord]:
    """The report's own function records call `def f(): return 1` executed once it is defined.

    A branch from a line to its own negative is the return from the function that starts there. On line 1, so is the
    end of the module.
    """
    return [FunctionRecord(line, hit) for line, target in branches if target == -line and not (hit and line == 1)]
