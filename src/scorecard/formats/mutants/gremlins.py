"""The JSON that `gremlins unleash --output` writes."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from scorecard.formats.mutant import MutantStatus
from scorecard.formats.mutants.reported import Entries, Reported

_STATUSES: dict[str, MutantStatus] = {
    "KILLED": "killed",
    "LIVED": "survived",
    "NOT COVERED": "uncovered",
    "TIMED OUT": "timeout",
    "NOT VIABLE": "unviable",
}
_ASSIGNMENTS = ("+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "&^=")
# The report names only the kind of change, and where its operator is.
_SWAPS = {
    "ARITHMETIC_BASE": {"+": "-", "-": "+", "*": "/", "/": "*", "%": "*"},
    "CONDITIONALS_BOUNDARY": {">=": ">", ">": ">=", "<=": "<", "<": "<="},
    "CONDITIONALS_NEGATION": {"==": "!=", "!=": "==", ">=": "<", ">": "<=", "<=": ">", "<": ">="},
    "INCREMENT_DECREMENT": {"++": "--", "--": "++"},
    "INVERT_ASSIGNMENTS": {"+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=", "%=": "%="},
    "INVERT_BITWISE": {"&": "|", "|": "&", "^": "&", "&^": "&", "<<": ">>", ">>": "<<"},
    "INVERT_BWASSIGN": {"&=": "|=", "|=": "&=", "^=": "&=", "&^=": "&=", "<<=": ">>=", ">>=": "<<="},
    "INVERT_LOGICAL": {"&&": "||", "||": "&&"},
    "INVERT_LOOPCTRL": {"break": "continue", "continue": "break"},
    "INVERT_NEGATIVES": {"-": "+"},
    "REMOVE_SELF_ASSIGNMENTS": dict.fromkeys(_ASSIGNMENTS, "="),
}
_LOGGED = re.compile(rf"\s*({'|'.join(_STATUSES)}) (\w+) at (.+):(\d+):(\d+)")


class _Mutation(Struct):
    line: int
    column: int
    type: str
    status: str


class _File(Struct):
    file_name: str
    mutations: list[_Mutation]


class _Operator(Reported, frozen=True, kw_only=True):
    def changed(self, lines: Sequence[str]) -> tuple[str, str] | None:
        before, swaps = lines[self.line - 1], _SWAPS.get(self.description, {})
        head = before.encode()[: self.column].decode(errors="ignore")
        rest = before.removeprefix(head)
        if operator := max(filter(rest.startswith, swaps), key=len, default=None):
            return before, head + swaps[operator] + rest.removeprefix(operator)
        return (before, "") if not swaps or any(operator in before for operator in swaps) else None


def read(document: dict[str, Any]) -> Entries:
    for file in msgspec.convert(document["files"] or [], list[_File]):
        yield from (None if one.status == "SKIPPED" else _reported(file.file_name, one) for one in file.mutations)


def read_log_line(line: str) -> Reported | None:
    """What it prints as each mutant ends."""
    found = _LOGGED.fullmatch(line)
    return _reported(found[3], _Mutation(int(found[4]), int(found[5]), found[2], found[1])) if found else None


def _reported(file: str, mutation: _Mutation) -> Reported:
    status = _STATUSES.get(mutation.status, "left")
    return _Operator(
        file=file, line=mutation.line, column=mutation.column - 1, status=status, description=mutation.type
    )
