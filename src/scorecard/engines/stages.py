"""Turns what the compiler, the tests and the linter said into checks."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scorecard.engines.ingest import placed_findings
from scorecard.formats.records import Diagnostic, TestResult
from scorecard.formats.scanners.alert import Alert
from scorecard.model import Check, Finding, TestCounts
from scorecard.pack import Missing
from scorecard.rules import finding, unavailable
from scorecard.run.step import Blocked, Broken, Outcome
from scorecard.text import counted
from scorecard.workspace.report_paths import PathMatcher

_LOCATED_RULE = {"compile": "compile.error", "tests": "test.failed", "lint": "lint.failed"}
_UNLOCATED_RULE = _LOCATED_RULE | {"compile": "compile.failed"}
_PLACE = re.compile(r'File "([^"\n]+)", line (\d+)|(?:^|[\s(\[\'"])((?:file://)?[^\s():\'"]{1,300}\.\w+)[:(](\d+)')
_OUTPUT_LINES = 40


def stage_check(engine: str, outcome: Outcome, paths: PathMatcher) -> Check:
    found = tuple(_findings(engine, outcome, paths))
    instead = outcome.instead
    if isinstance(instead, Missing):
        check = lacking(engine, instead)
        return replace(check, findings=found + check.findings)
    if instead:
        return Check(engine, "blocked" if isinstance(instead, Blocked) else "skipped", instead.reason)
    tests = count_tests([outcome])
    if tests.skipped and not (tests.passed or tests.failed or found):
        return Check(engine, "skipped", "every test was skipped")
    return Check(engine, reason=f"{counted(tests.failed, 'test')} failed" if tests.failed else None, findings=found)


def lacking(engine: str, missing: Missing) -> Check:
    if isinstance(missing, Broken):
        return unavailable(engine, missing.reason, missing.fix, broken=True, output=missing.output)
    return unavailable(engine, missing.reason, missing.fix)


def count_tests(outcomes: Sequence[Outcome]) -> TestCounts:
    results = [test.outcome for outcome in outcomes for test in outcome.tests]
    return TestCounts(results.count("passed"), results.count("failed"), results.count("skipped"))


def without_echoes(lint: Check, build: Check) -> Check:
    """A linter repeats the compiler's errors; each is reported once, and the lint gate does not pass on them."""
    errors = {(found.file, found.span) for found in build.findings if found.span}
    own = tuple(found for found in lint.findings if (found.file, found.span) not in errors)
    return replace(lint, findings=own) if own or not lint.findings else Check("lint", "blocked", Blocked.reason)


def _findings(engine: str, outcome: Outcome, paths: PathMatcher) -> Iterator[Finding]:
    if engine not in _LOCATED_RULE:  # an outside scanner
        yield from placed_findings((found for found in outcome.diagnostics if isinstance(found, Alert)), paths)
        return
    yield from (_diagnostic(engine, diagnostic, paths) for diagnostic in dict.fromkeys(outcome.diagnostics))
    yield from (_failed_test(test, paths) for test in outcome.tests if test.outcome == "failed")
    for failure in outcome.unexplained:
        yield finding(
            _UNLOCATED_RULE[engine],
            f"`{failure.command}` failed with exit code {failure.exit_code}",
            action="Run the command and fix what it reports.",
            evidence={"output": failure.output},
        )


def _diagnostic(engine: str, diagnostic: Diagnostic, paths: PathMatcher) -> Finding:
    evidence = {"code": diagnostic.code} if diagnostic.code else {}
    if file := diagnostic.file and paths.match(diagnostic.file):
        return finding(_LOCATED_RULE[engine], diagnostic.message, file=file, line=diagnostic.line, evidence=evidence)
    place = ":".join(str(part) for part in (diagnostic.file, diagnostic.line) if part)
    message = f"{place}: {diagnostic.message}" if place else diagnostic.message
    return finding(_UNLOCATED_RULE[engine], message, evidence=evidence)


def _failed_test(test: TestResult, paths: PathMatcher) -> Finding:
    file, line = _locate(test, paths)
    output = "\n".join(test.output.strip().split("\n")[-_OUTPUT_LINES:])
    message = test.message.strip().partition("\n")[0] or "The test failed"
    evidence = {"output": output} if output else {}
    return finding("test.failed", message, file=file, line=line, symbol=test.name, evidence=evidence)


def _locate(test: TestResult, paths: PathMatcher) -> tuple[str | None, int | None]:
    """The test's own file, with the line from its report or else from its stack trace."""
    file = paths.match(test.file) if test.file else None
    if file and test.line:
        return file, test.line
    for quoted, quoted_line, bare, bare_line in _PLACE.findall(f"{test.message}\n{test.output}"):
        mentioned = paths.match(quoted or bare)
        if mentioned and file in (None, mentioned):
            return mentioned, int(quoted_line or bare_line)
    return file, None
