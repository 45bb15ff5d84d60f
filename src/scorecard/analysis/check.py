"""Gates CRAP on existing coverage reports. Runs no tool and needs no pack."""

from collections.abc import Sequence

from scorecard.analysis import risk
from scorecard.analysis.assemble import Results, assemble
from scorecard.analysis.examine import judge_rows, paths_to_parse, paths_to_score
from scorecard.analysis.request import Request
from scorecard.analysis.supplied import foreign, read_supplied, require_reports
from scorecard.analysis.target import git_state, open_target
from scorecard.analysis.tree import request_baseline
from scorecard.config import Config
from scorecard.engines.crap4j import reported_rows
from scorecard.engines.rows import Selection, select, syntax_check
from scorecard.engines.subject import Subject
from scorecard.errors import ScorecardError
from scorecard.formats.coverage import read_crap4j
from scorecard.formats.records import ScoredMethod
from scorecard.languages import EXTENSIONS
from scorecard.model import Check, Scorecard
from scorecard.store import LAST_SCORECARD, Store
from scorecard.syntax import parse_files
from scorecard.workspace.sources import Inventory


def check(request: Request, config: Config, max_age_seconds: float | None = None) -> Scorecard:
    results = Results()
    require_reports(request.coverage, max_age_seconds)
    scored_reports = [read_crap4j(report) for report in request.coverage]
    with open_target(request, config) as (workspace, scope):
        subject = Subject(workspace, config, Inventory(workspace, config.scope), scope, (), request_baseline(request))
        results.git = git_state(workspace)
        if all(methods is None for methods in scored_reports):
            _from_lines(request, subject, results)
        else:
            _from_crap4j(request, scored_reports, subject, results)
        judge_rows(subject, results)
        card = assemble(request, subject, results, rated=False)
    Store(request.path).remember(LAST_SCORECARD, card)
    return card


def _read_sources(subject: Subject, results: Results) -> Selection:
    paths = paths_to_score(subject, EXTENSIONS, results.left_out)
    parsed = parse_files(subject.workspace.root, paths_to_parse(subject, paths), cache=subject.workspace.store)
    results.parsed = {facts.path: facts for facts in parsed}
    selection = select([results.parsed[path] for path in paths], subject, results.left_out)
    results.files = selection.files
    results.checks.append(syntax_check(selection.files))
    return selection


def _from_lines(request: Request, subject: Subject, results: Results) -> None:
    measured = read_supplied(request.coverage, subject)
    selection = _read_sources(subject, results)
    results.rows, checks = risk.score(subject, selection, measured)
    results.checks += checks
    nothing_joined = all(scored.row.basis == "missing" for scored in results.rows)
    stale = any(found.rule == "coverage.stale" for check in checks for found in check.findings)
    if nothing_joined and selection.candidates and subject.scope.is_whole and not stale:
        raise foreign(request.coverage)


def _from_crap4j(
    request: Request, reports: Sequence[Sequence[ScoredMethod] | None], subject: Subject, results: Results
) -> None:
    if None in reports:
        raise ScorecardError("a crap4j report has no lines, so it cannot be merged with other formats. Give one kind.")
    methods = [method for report in reports for method in report or ()]
    if not methods:
        raise foreign(request.coverage)
    selection = _read_sources(subject, results)
    results.rows = reported_rows(methods, selection, subject)
    results.checks.append(Check("coverage"))
