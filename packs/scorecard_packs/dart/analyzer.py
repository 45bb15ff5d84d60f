"""`dart analyze` serves two stages: its errors are the compiler's, and the rest is lint."""

from collections.abc import Callable
from functools import partial

from scorecard.formats.scanners.native import DartProblem, dart_problems
from scorecard.pack import Command, Nothing, Output, Plan, Project, Reading, Step
from scorecard_packs.dart.pub import DART, unresolved

_FOUND_PROBLEMS = (1, 2, 3)

Wanted = Callable[[DartProblem], bool]


def _is_error(problem: DartProblem) -> bool:
    """A project may raise a lint to the severity `error`, and its code still compiles."""
    return problem.alert.severity == "error" and problem.kind in ("SYNTACTIC_ERROR", "COMPILE_TIME_ERROR")


def _is_lint(problem: DartProblem) -> bool:
    """The lints that a project turns on are only `INFO`, as are hints that it never asked for."""
    return problem.alert.severity != "note" or problem.kind == "LINT"


def _plan(wanted: Wanted, project: Project) -> Plan:
    if not project.sources and not project.tests:
        return Nothing("there are no Dart files")
    command = Command(["dart", "analyze", "--format=machine", "."], partial(_read, wanted), found=())
    # One after the other, the second run is answered from the analyzer's cache.
    return unresolved(project) or [Step([DART], [command], build_folder="dart-analyzer")]


def _read(wanted: Wanted, output: Output) -> Reading:
    problems = dart_problems(output.lines())
    return Reading(
        diagnostics=[problem.alert for problem in problems if wanted(problem)],
        passed=bool(problems) and output.exit_code in _FOUND_PROBLEMS,
    )


plan_compile = partial(_plan, _is_error)
plan_lint = partial(_plan, _is_lint)
