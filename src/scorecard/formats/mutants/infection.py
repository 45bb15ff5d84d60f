"""The report that Infection's `logs.json` setting names."""

from typing import Any

import msgspec
from msgspec import Struct

from scorecard.formats.mutant import MutantStatus
from scorecard.formats.mutants.reported import Entries, Reported
from scorecard.formats.source import Unreadable

_LISTS: dict[str, MutantStatus] = {
    "killed": "killed",
    "killedByStaticAnalysis": "killed",
    "escaped": "survived",
    "uncovered": "uncovered",
    "timeouted": "timeout",
    "errored": "unviable",
    "syntaxErrors": "unviable",
}


class _Mutator(Struct, rename="camel"):
    mutator_name: str
    original_file_path: str
    original_start_line: int


class _Entry(Struct):
    mutator: _Mutator
    diff: str = ""


def read(document: dict[str, Any]) -> Entries:
    if document.keys().isdisjoint(_LISTS):
        raise Unreadable("it is Infection's summary, which lists no mutant; `logs.json` names the full report")
    for name, status in _LISTS.items():
        for entry in msgspec.convert(document.get(name, []), list[_Entry]):
            yield Reported(
                file=entry.mutator.original_file_path,
                line=entry.mutator.original_start_line,
                status=status,
                description=entry.mutator.mutator_name,
                before=_side(entry.diff, "-"),
                after=_side(entry.diff, "+"),
            )
    yield from (None for _ in msgspec.convert(document.get("ignored", []), list[Any]))


def _side(diff: str, sign: str) -> str:
    hunks = diff.replace("\r\n", "\n").split("@@\n", 1)[-1]
    return "\n".join(line[1:] for line in hunks.split("\n") if line.startswith(sign))
