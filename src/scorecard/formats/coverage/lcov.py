"""LCOV tracefiles, with function records in the old form (FN, FNDA) and that of LCOV 2.2 (FNL, FNA)."""

import re
from collections.abc import Iterator

from scorecard.formats.coverage.tally import Tally, ran
from scorecard.formats.records import FileCoverage, FunctionRecord
from scorecard.formats.source import Source, Unreadable

SIGNATURE = re.compile(r"^(?:TN|SF):", re.MULTILINE)
_END_LINE = re.compile(r"^\d+,")
_PYTHON_RETURN = re.compile(r"(\d+),\d+,return from function '(.*)',([^,]*)")


def read(source: Source) -> Iterator[FileCoverage]:
    lines = source.lines()
    for line in lines:
        if line.startswith("SF:"):
            yield _record(line[3:], lines)
        elif line.startswith(("DA:", "end_of_record")):
            raise Unreadable("it has LCOV data with no SF line before it")
        elif line in ("S", "SF"):
            raise Unreadable("it is cut off in an SF line")


def _record(path: str, lines: Iterator[str]) -> FileCoverage:
    tally = Tally()
    functions = _PythonFunctions() if path.endswith(".py") else _Functions()
    for line in lines:
        key, _, value = line.partition(":")
        if key == "DA":
            number, count, *_ = value.split(",")
            tally.line(int(number), ran(count))
        elif key == "end_of_record":
            tally.functions = functions.records()
            return tally.take(path)
        elif key == "SF":
            break
        else:
            functions.note(key, value)
            if key == "BRDA":
                _credit_branch(tally, value)
    raise Unreadable(f"it is cut off: the LCOV record of {path[:200]} has no end_of_record")


def _credit_branch(tally: Tally, branch: str) -> None:
    """A line ran if one of its branches was taken."""
    line, taken = int(branch.partition(",")[0]), branch.rpartition(",")[2]
    if line in tally.lines and taken != "-":
        tally.line(line, ran(taken))


class _Functions:
    def __init__(self) -> None:
        self.declared: list[tuple[int, str]] = []
        self.calls: dict[str, list[bool]] = {}
        self.indexed_lines: dict[str, int] = {}

    def note(self, key: str, value: str) -> None:
        first, _, rest = value.partition(",")
        if key == "FN":
            self.declared.append((int(first), _END_LINE.sub("", rest)))
        elif key == "FNDA":
            self.calls.setdefault(rest, []).append(ran(first))
        elif key == "FNL":
            self.indexed_lines[first] = int(rest.partition(",")[0])
        elif key == "FNA" and first in self.indexed_lines:
            self.declared.append((self.indexed_lines[first], rest.partition(",")[2]))
            self.note("FNDA", rest)

    def records(self) -> list[FunctionRecord]:
        # Namesakes, such as two classes' `run`, have their counts in the order of their declarations.
        calls = {name: iter(hits) for name, hits in self.calls.items()}
        return [FunctionRecord(line, next(calls[name], False), name) for line, name in self.declared if name in calls]


class _PythonFunctions(_Functions):
    """coverage.py calls `def f(): return 1` executed once it is defined. Only a branch that returns shows a call."""

    def note(self, key: str, value: str) -> None:
        if key == "BRDA" and (branch := _PYTHON_RETURN.fullmatch(value)):
            line, name, taken = branch.groups()
            self.declared.append((int(line), name))
            self.calls.setdefault(name, []).append(taken != "-" and ran(taken))
