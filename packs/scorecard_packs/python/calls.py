"""Settles the functions whose line runs whether or not they are called: one-line `def`s, and lambdas outside any."""

import re
from collections import defaultdict
from collections.abc import Sequence

import msgspec

from scorecard.facts import Position
from scorecard.formats.records import FunctionRecord
from scorecard.pack import Project
from scorecard_packs.python.helpers import install_helper

_INLINE_BODY = re.compile(r"\)(?: *->[^:\n]+)?:[ \t]*(?!\.\.\.)[^\s#]")
_ONE_LINE_DEF = re.compile(rf"^[ \t]*(?:(?:async +)?def .*)?{_INLINE_BODY.pattern}", re.MULTILINE)
_DEF_BLOCK = re.compile(r"^([ \t]*)(?:async +)?def .*\n(?:(?:\1[ \t)].*|[ \t\r]*)\n)*", re.MULTILINE)
_LAMBDA = re.compile(r"^[^#\n]*\blambda\b", re.MULTILINE)

Entry = tuple[int, str, Position | None]
"""A function that was entered: its first line, its name, and a position in its body."""


class Inline(msgspec.Struct, frozen=True):
    """One such function, as `sc_lines.py` found it."""

    first_line: int
    name: str
    start: Position
    end: Position
    has_namesake: bool
    """Another function has the same first line and name, as two lambdas on a line do."""


def watch_calls(project: Project) -> set[str]:
    """Has the suite record calls in the files that look as if they hold such a function. With none, it does not."""
    if watched := {file for file in project.scored if _may_hold(project.text(file))}:
        install_helper(project, "sc_calls.py")
        (project.out / "calls").mkdir(exist_ok=True)
        paths = [str((project.root / file).resolve()) for file in watched]
        (project.out / "watched.json").write_bytes(msgspec.json.encode(paths))
    return watched


def _may_hold(text: str) -> bool:
    """The tests wait for this, so a quick search comes before each slow one."""
    has_short_def = _INLINE_BODY.search(text) and _ONE_LINE_DEF.search(text)
    return bool(has_short_def or ("lambda" in text and _LAMBDA.search(_DEF_BLOCK.sub("", text))))


def read_calls(project: Project) -> dict[str, set[Entry]]:
    """What was entered in each watched file, by its real path."""
    calls: dict[str, set[Entry]] = defaultdict(set)
    for record in project.out.glob("calls/*.json"):
        try:
            found = msgspec.json.decode(record.read_bytes(), type=dict[str, set[Entry]])
        except msgspec.DecodeError:
            continue  # The process was killed while it wrote.
        for path, entries in found.items():
            calls[path] |= entries
    return calls


def function_records(functions: Sequence[Inline], entries: set[Entry]) -> list[FunctionRecord]:
    places = defaultdict(list)
    for line, name, place in entries:
        places[line, name].append(place)
    verdicts = ((function, _was_called(function, places[function.first_line, function.name])) for function in functions)
    return [FunctionRecord(each.start[0], hit, column=each.start[1]) for each, hit in verdicts if hit is not None]


def _was_called(function: Inline, places: Sequence[Position | None]) -> bool | None:
    if not function.has_namesake:
        return bool(places)
    if any(place and function.start <= place < function.end for place in places):
        return True
    return None if None in places else False
