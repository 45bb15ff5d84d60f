"""What a run of the tests says about a mutant."""

import re

from scorecard.formats.mutant import MutantStatus
from scorecard.pack import Missing
from scorecard.run.step import Broken, Outcome
from scorecard.text import without_colour

_BUILD_ERROR = re.compile(
    r"""\.(c|cc|cpp|cxx|h|hpp|java|swift):\d+(:\d+)?:\ (fatal\ )?error:
    | \berror\ (CS|TS)\d{4} | \bTSError\b | \berror:\ could\ not\ compile | \[(build|setup)\ failed\]
    | COMPILATION\ ERROR | \bCompilation\ (failed|error) | Failed\ to\ load\ "[^"]+":\s+\S+\.dart:\d+:\d+:\ Error""",
    re.VERBOSE,
)
_NOT_PARSED = re.compile(r"\b(SyntaxError|IndentationError|ParseError|Parse error|syntax error)\b")
_IN_USE = re.compile(
    r"(?i)address already in use|EADDRINUSE|database is locked|accessed by other users|database \S+ already exists"
)


def passed(outcome: Outcome) -> bool:
    return not (outcome.instead or outcome.found_problems)


def status_of(outcome: Outcome) -> MutantStatus:
    """Of a run that was not stopped. A crash is a kill."""
    if passed(outcome):
        return "survived"
    if outcome.diagnostics or (outcome.instead and not isinstance(outcome.instead, Broken)):
        return "unviable"
    return "unviable" if _BUILD_ERROR.search(without_colour(failure_output(outcome))) else "killed"


def is_contested(outcome: Outcome) -> bool:
    """Whether the tests found a port or a database taken."""
    return bool(_IN_USE.search(failure_output(outcome)))


def may_not_have_built(outcome: Outcome) -> bool:
    """Whether only the compiler can say why the tests failed."""
    named = any(test.outcome == "failed" for test in outcome.tests)
    return not named or bool(_NOT_PARSED.search(failure_output(outcome)))


def failure_output(outcome: Outcome) -> str:
    said = [f"{test.name}: {test.message}\n{test.output}" for test in outcome.tests if test.outcome == "failed"]
    said += [failure.output for failure in outcome.unexplained]
    said += [f"{found.file}: {found.message}" for found in outcome.diagnostics]
    if isinstance(outcome.instead, Missing):
        said.append(outcome.instead.output if isinstance(outcome.instead, Broken) else outcome.instead.reason)
    return "\n".join(said).strip()
