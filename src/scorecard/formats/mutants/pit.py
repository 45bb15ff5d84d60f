"""PIT's `mutations.xml`. A path is the class's package and the file's name, with no source folder."""

from collections.abc import Iterable

from scorecard.formats.mutant import MutantStatus
from scorecard.formats.mutants.reported import Entries, Reported
from scorecard.formats.source import Unreadable
from scorecard.formats.xml_stream import Element

ROOT = "mutations"

_STATUSES: dict[str, MutantStatus] = {
    "KILLED": "killed",
    "SURVIVED": "survived",
    "NO_COVERAGE": "uncovered",
    "TIMED_OUT": "timeout",
    "NON_VIABLE": "unviable",
    "MEMORY_ERROR": "unviable",
    "RUN_ERROR": "unviable",
}


def read(elements: Iterable[Element]) -> Entries:
    fields: dict[str, str] = {}
    for element in elements:
        if element.is_in("mutation"):
            fields[element.tag] = element.text.strip()
        elif element.tag == "mutation":
            yield None if element["status"] == "EQUIVALENT" else _reported(element["status"], fields)
            fields = {}


def _reported(status: str, fields: dict[str, str]) -> Reported:
    if absent := [name for name in ("sourceFile", "mutatedClass", "lineNumber") if not fields.get(name)]:
        raise Unreadable(f"a <mutation> has no <{absent[0]}>")
    return Reported(
        file="/".join([*fields["mutatedClass"].split(".")[:-1], fields["sourceFile"]]),
        line=int(fields["lineNumber"]),
        status=_STATUSES.get(status, "left"),
        description=fields.get("description") or fields.get("mutator", "").rpartition(".")[2],
        function=fields.get("mutatedMethod", ""),
    )
