"""Coverage reports that the user supplies, rather than this run's own."""

import os
import time
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from scorecard.analysis.risk import Measured
from scorecard.engines.subject import Subject
from scorecard.errors import ReportError, ScorecardError
from scorecard.formats.coverage import read_coverage
from scorecard.formats.records import FileCoverage
from scorecard.model import Check, Finding
from scorecard.rules import finding
from scorecard.text import counted
from scorecard.workspace.files import Workspace
from scorecard.workspace.git import split_names
from scorecard.workspace.report_paths import PathMatcher

_CLOCK_SLACK_SECONDS = 2


class ReportAbsent(ScorecardError):
    pass


class ReportForeign(ScorecardError):
    """Nothing in the report is about this tree."""


class ReportTooOld(ScorecardError):
    pass


def require_reports(reports: Sequence[Path], max_age_seconds: float | None = None) -> None:
    for report in reports:
        if not report.exists():
            raise ReportAbsent(f"there is no coverage report {report}. Run the tests with coverage first.")
        if report.is_dir():
            raise ReportError(f"{report} is a folder. Name the coverage report in it.")
        age = time.time() - report.stat().st_mtime
        if max_age_seconds is not None and age > max_age_seconds:
            raise ReportTooOld(f"{report} is {age / 60:,.0f} minutes old, over --max-age. Run the tests again.")


def read_supplied(reports: Sequence[Path], subject: Subject) -> Measured:
    require_reports(reports)
    workspace = subject.workspace
    root = workspace.root
    matcher = PathMatcher(workspace.root, workspace.files)
    sources = {source.path for source in subject.inventory.sources}
    measured, newer, outdated, matched = Measured(), set[str](), set[str](), False
    for report in reports:
        placed = [(matcher.match(r.path, r.roots, r.import_path), r) for r in read_coverage(report)]
        files = {file for file, _ in placed if file in sources and file}
        touched, changed = changed_since(report, files, workspace)
        measured.records += [_anchored(record, root, file) for file, record in placed if file not in changed]
        newer, outdated, matched = newer | touched, outdated | changed, matched or bool(files)
    if not matched:
        raise foreign(reports, measured.records)
    measured.checks.append(Check("coverage", findings=tuple(_stale(newer, outdated, subject))))
    return measured


def _anchored(record: FileCoverage, root: Path, file: str | None) -> FileCoverage:
    """Matched once against the whole tree, so that no sub-project takes a record for its own namesake."""
    return replace(record, path=str(root / file), roots=(), import_path=False) if file else record


def foreign(reports: Sequence[Path], records: Sequence[FileCoverage] = ()) -> ReportForeign:
    example = f" (it names {records[0].path})" if records else ""
    return ReportForeign(
        f"no function here matches anything in {', '.join(map(str, reports))}{example}.\n"
        "Run sc at the root of the project that the report was made from, and check that the report is not empty."
    )


def changed_since(report: Path, files: set[str], workspace: Workspace) -> tuple[set[str], set[str]]:
    """The files that are newer than the report, and those of them that git cannot vouch for."""
    written = report.stat().st_mtime + _CLOCK_SLACK_SECONDS
    touched = {file for file in files if os.path.getmtime(workspace.root / file) > written}
    return touched, touched - _unchanged_since(written, touched, workspace)


def _unchanged_since(moment: float, files: set[str], workspace: Workspace) -> set[str]:
    """A fresh checkout makes every file look new. Git can vouch for those that no commit or edit has touched since."""
    git = workspace.git
    if not (files and git and git.commit("HEAD")):
        return set()
    listing = ("-z", "--name-only", "--relative", "--no-renames")
    committed = git.run("log", f"--since=@{moment:.0f} +0000", "--format=", "--diff-merges=first-parent", *listing)
    touched = split_names(committed) + split_names(git.run("diff", *listing, "HEAD")) + git.untracked()
    return files.difference(touched)


def _stale(newer: Collection[str], outdated: Collection[str], subject: Subject) -> list[Finding]:
    files = sorted(filter(subject.scope.holds, newer), key=lambda file: (file not in outdated, file))
    if not files:
        return []
    dropped = sum(file in outdated for file in files)
    effect = f"the coverage of {counted(dropped, 'file')} is not used" if dropped else "git shows no change since"
    others = f" and {len(files) - 1:,} more are" if len(files) > 1 else " is"
    message = f"{files[0]}{others} newer than the report; {effect}"
    return [finding("coverage.stale", message, file=files[0], evidence={"files": files})]
