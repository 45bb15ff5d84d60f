"""The mutation-testing report schema, which StrykerJS, Stryker.NET and Infection write."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from scorecard.formats.mutant import MutantStatus
from scorecard.formats.mutants.reported import Entries, Reported, Splice, spliced
from scorecard.formats.source import Unreadable

_STATUSES: dict[str, MutantStatus] = {
    "Killed": "killed",
    "Survived": "survived",
    "NoCoverage": "uncovered",
    "Timeout": "timeout",
    "CompileError": "unviable",
    "RuntimeError": "unviable",
}
_EMBEDDED = re.compile(r'\.report = (?=\{\s*")')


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


class _File(Struct):
    mutants: list[Any]
    source: str = ""


class _Report(Struct, rename="camel"):
    files: dict[str, _File]
    project_root: str | None = None


def read(document: Any) -> Entries:
    report = msgspec.convert(document, _Report)
    roots = (report.project_root,) if report.project_root else ()
    for name, file in report.files.items():
        yield from (next(read_mutant(name, file.source, entry, roots), None) for entry in file.mutants)


def embedded_in(page: str) -> Any:
    """The report in an HTML page. The script breaks its strings after each `<`, so that none can close it."""
    if not (assignment := _EMBEDDED.search(page)):
        raise Unreadable("it is a page with no Stryker or Infection report in it")
    return json.JSONDecoder().raw_decode(page[assignment.end() :].replace('<"+"', "<"))[0]


def read_mutant(file: str, source: str, entry: Any, roots: tuple[str, ...] = ()) -> Iterator[Reported]:
    """Nothing for one that the project's own settings ignore. Raises `ValidationError` for a malformed entry."""
    mutant = msgspec.convert(entry, _Mutant)
    if mutant.status == "Ignored":
        return
    start, end = mutant.location.start, mutant.location.end
    splice = Splice(mutant.replacement or "", end.line, end.column - 1)
    before, after = spliced(_lines(source), start.line, start.column - 1, splice, utf16=True)
    yield Reported(
        file=file,
        line=start.line,
        status=_STATUSES.get(mutant.status, "left"),
        description=mutant.mutator_name,
        before=before,
        after="" if mutant.replacement is None else after,
        column=start.column - 1,
        roots=roots,
        quoted=bool(before),
    )


@lru_cache(maxsize=1)
def _lines(source: str) -> Sequence[str]:
    return source.removeprefix("\ufeff").replace("\r\n", "\n").split("\n") if source else ()
