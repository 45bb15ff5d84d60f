"""`dart analyze` serves two stages: its errors are the compiler's, and the rest is lint."""

import re
from collections.abc import Callable
from functools import partial

from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step
from scorecard_packs.dart.pub import DART, unresolved

_FIELD = r"(?:[^|\\]|\\.)*"
_PROBLEM = re.compile(
    rf"(?P<severity>ERROR|WARNING|INFO)\|(?P<type>\w+)\|(?P<code>\w+)\|(?P<file>{_FIELD})\|(?P<line>\d+)\|\d+\|\d+\|(?P<message>.*)"
)
_ESCAPED = re.compile(r"\\([|\\])")
_FOUND_PROBLEMS = (1, 2, 3)

Wanted = Callable[[re.Match[str]], bool]


def _is_error(problem: re.Match[str]) -> bool:
    """A project may raise a lint to the severity `error`, and its code still compiles."""
    return problem["severity"] == "ERROR" and problem["type"] in ("SYNTACTIC_ERROR", "COMPILE_TIME_ERROR")


def _is_lint(problem: re.Match[str]) -> bool:
    """The lints that a project turns on are only `INFO`, as are hints that it never asked for."""
    return problem["severity"] != "INFO" or problem["type"] == "LINT"


def _plan(wanted: Wanted, project: Project) -> Plan:
    if not project.sources and not project.tests:
        return Nothing("there are no Dart files")
    command = Command(["dart", "analyze", "--format=machine", "."], partial(_read, wanted), found=())
    # One after the other, the second run is answered from the analyzer's cache.
    return unresolved(project) or [Step([DART], [command], build_folder="dart-analyzer")]


def _read(wanted: Wanted, output: Output) -> Reading:
    problems = list(filter(None, map(_PROBLEM.fullmatch, output.lines())))
    found = [
        Diagnostic(_plain(problem["message"]), _plain(problem["file"]), int(problem["line"]), problem["code"].lower())
        for problem in filter(wanted, problems)
    ]
    return Reading(diagnostics=found, passed=bool(problems) and output.exit_code in _FOUND_PROBLEMS)


def _plain(field: str) -> str:
    return _ESCAPED.sub(r"\1", field)


plan_compile = partial(_plan, _is_error)
plan_lint = partial(_plan, _is_lint)
