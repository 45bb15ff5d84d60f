"""cargo-mutants' `outcomes.json`, and the list that `--list --json` prints."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from scorecard.formats.mutant import MutantStatus
from scorecard.formats.mutants.reported import Entries, Reported, Splice, spliced
from scorecard.formats.source import Unreadable

_STATUSES: dict[str, MutantStatus] = {
    "CaughtMutant": "killed",
    "MissedMutant": "survived",
    "Timeout": "timeout",
    "Unviable": "unviable",
}
_PLACE = re.compile(r"^.*?:\d+:\d+: ")


class _Position(Struct):
    line: int
    column: int


class _Span(Struct):
    start: _Position
    end: _Position


class _Function(Struct):
    function_name: str


class _Mutant(Struct):
    file: str
    span: _Span
    replacement: str = ""
    function: _Function | None = None
    name: str = ""


class _Outcome(Struct):
    scenario: str | dict[str, _Mutant]
    summary: str


class _Spanned(Reported, frozen=True, kw_only=True):
    splice: Splice

    def changed(self, lines: Sequence[str]) -> tuple[str, str] | None:
        name = self.function.rpartition("::")[2]
        if not any(name in line for line in lines[: self.line]):
            return None
        return spliced(lines, self.line, self.column or 0, self.splice)


def read(document: dict[str, Any]) -> Entries:
    """The file is rewritten after each mutant, and gets its `end_time` last."""
    if document.get("end_time", "absent in older releases") is None:
        raise Unreadable("the run that wrote it did not finish")
    return read_so_far(document)


def read_so_far(document: dict[str, Any]) -> Entries:
    outcomes = document["outcomes"]
    if isinstance(outcomes, list) and "'cargo_result'" in str(outcomes[:1]) and "'summary'" not in str(outcomes[:1]):
        raise Unreadable("it is from a cargo-mutants too old to record a verdict for each mutant")
    for outcome in msgspec.convert(outcomes, list[_Outcome]):
        if isinstance(outcome.scenario, dict):
            yield from (_reported(one, _STATUSES.get(outcome.summary, "left")) for one in outcome.scenario.values())
        elif outcome.summary != "Success":
            raise Unreadable("the tests failed before any mutation")


def read_list(document: Any) -> list[Reported]:
    return [_reported(mutant, "left") for mutant in msgspec.convert(document, list[_Mutant])]


def _reported(mutant: _Mutant, status: MutantStatus) -> Reported:
    start, end = mutant.span.start, mutant.span.end
    unnamed = f"replace with {mutant.replacement}" if mutant.replacement else "delete"
    return _Spanned(
        file=mutant.file,
        line=start.line,
        column=start.column - 1,
        status=status,
        description=_PLACE.sub("", mutant.name) or unnamed,
        function=mutant.function.function_name if mutant.function else "",
        splice=Splice(mutant.replacement, end.line, end.column - 1),
    )
