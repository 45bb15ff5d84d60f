"""The mutation-testing report schema, which StrykerJS, Stryker.NET and Infection write."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from scorecard.formats.mutant import Mutant, MutantStatus

_STATUSES: dict[str, MutantStatus] = {
    "Killed": "killed",
    "Survived": "survived",
    "NoCoverage": "uncovered",
    "Timeout": "timeout",
    "CompileError": "unviable",
    "RuntimeError": "unviable",
}


class _Position(Struct):
    line: int
    column: int


class _Location(Struct):
    start: _Position
    end: _Position


class _Mutant(Struct, rename="camel"):
    mutator_name: str
    location: _Location
    status: str
    replacement: str | None = None


def read_mutant(file: str, source: str, entry: Any) -> Iterator[Mutant]:
    """Nothing for one that the project's own settings ignore. Raises `ValidationError` for a malformed entry."""
    mutant = msgspec.convert(entry, _Mutant)
    if mutant.status != "Ignored":
        before, after = _lines(source, mutant)
        yield Mutant(
            file=file,
            line=mutant.location.start.line,
            status=_STATUSES.get(mutant.status, "left"),
            description=mutant.mutator_name,
            before=before,
            after=after,
            column=mutant.location.start.column - 1,
        )


def _lines(source: str, mutant: _Mutant) -> tuple[str, str]:
    start, end = mutant.location.start, mutant.location.end
    lines = source.replace("\r\n", "\n").split("\n", end.line)[start.line - 1 : end.line]
    if not (source and lines and mutant.replacement is not None):
        return "", ""
    return "\n".join(lines), lines[0][: start.column - 1] + mutant.replacement + lines[-1][end.column - 1 :]
