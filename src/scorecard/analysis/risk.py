"""Joins the rows to the coverage, and says why when there is none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from scorecard.engines.coverage import Layout, join
from scorecard.engines.crap import Scored, score_rows
from scorecard.engines.rows import Selection
from scorecard.engines.stages import lacking
from scorecard.engines.subject import Subject
from scorecard.formats.records import FileCoverage
from scorecard.model import Check, Finding
from scorecard.pack import Missing
from scorecard.rules import finding
from scorecard.run.custom import NO_REPORT
from scorecard.run.step import Blocked, Outcome
from scorecard.text import counted

_CONSEQUENCES = {
    "pessimistic": "functions without it are scored as untested",
    "optimistic": "functions without it are scored as fully tested",
    "skip": "functions without it are not scored",
}


@dataclass
class Measured:
    records: list[FileCoverage] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    """Of the coverage engine: one for each source of coverage, whether it gave any or not."""
    fix: str | None = None
    """What would bring the coverage that is lacking."""


def measured_by(suites: Sequence[Outcome], wanted: bool) -> Measured:
    if not wanted:
        return Measured([], [Check("coverage", "skipped", "coverage is turned off")], "Turn the coverage engine on.")
    measured = Measured()
    for suite in suites:
        check, fix = _coverage_check(suite)
        measured.checks.append(check)
        measured.fix = measured.fix or fix
        measured.records += suite.coverage if check.state == "ran" else ()
    return measured


def _coverage_check(suite: Outcome) -> tuple[Check, str | None]:
    if isinstance(suite.instead, Blocked):
        return Check("coverage", "skipped", "the build failed, so no test ran"), "Fix the build."
    if isinstance(suite.instead, Missing):
        return Check("coverage", "skipped", f"the tests could not run: {suite.instead.reason}"), suite.instead.fix
    if suite.instead:
        return Check("coverage", "skipped", f"no test ran: {suite.instead.reason}"), None
    if suite.no_coverage is NO_REPORT:  # a choice, not a tool that failed
        return Check("coverage", "skipped", NO_REPORT.reason), NO_REPORT.fix
    if suite.no_coverage:
        return lacking("coverage", suite.no_coverage), suite.no_coverage.fix
    if not suite.coverage:
        return Check("coverage", "skipped", "the tests recorded none"), "Check that the tests load these sources."
    return Check("coverage"), None


def score(
    subject: Subject, selection: Selection, measured: Measured, ahead: Mapping[str, Layout] = {}
) -> tuple[list[Scored], list[Check]]:
    """The scored rows, and the coverage engine's checks."""
    if not selection.candidates:
        return [], [Check("coverage", "skipped", "no function to score")]
    policy = subject.config.coverage.missing
    joined = join(subject.workspace.root, subject.workspace.files, selection.files, measured.records, ahead)
    rows = score_rows(selection.candidates, joined.measures, policy)
    if any(scored.row.basis == "missing" for scored in rows):
        from scorecard.analysis.reach import scored_with_reach

        rows = scored_with_reach(rows, subject.workspace, subject.inventory.sources)
    findings = [*joined.findings, *_not_built(rows)]
    if reasons := [check.reason for check in measured.checks if check.state != "ran" and check.reason]:
        message = f"No coverage ({'; '.join(dict.fromkeys(reasons))}), so {_CONSEQUENCES[policy]}"
        findings.append(finding("coverage.missing", message, action=measured.fix))
    first, *others = measured.checks
    return rows, [replace(first, findings=(*first.findings, *findings)), *others]


def _not_built(rows: Sequence[Scored]) -> list[Finding]:
    files = [scored.row.file for scored in rows if scored.row.basis == "not_built"]
    message = f"{counted(len(files), 'function')} compiled out on this platform, and scored as fully covered"
    return [finding("coverage.not_built", message, evidence={"files": sorted(set(files))})] if files else []
