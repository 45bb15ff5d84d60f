"""Puts the scorecard together."""

import os
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from scorecard import __version__, scoring
from scorecard.analysis.identify import fingerprinted, identified
from scorecard.analysis.request import Request
from scorecard.config import Config
from scorecard.engines import ratchet
from scorecard.engines.crap import Scored, is_over, thresholds
from scorecard.engines.secrets import Masker
from scorecard.engines.subject import Facts, Subject
from scorecard.facts import FileFacts
from scorecard.model import (
    Check,
    CrapTable,
    Finding,
    GitState,
    Limits,
    Metrics,
    Mutation,
    Part,
    Row,
    Run,
    Scorecard,
    TestCounts,
)
from scorecard.pack import Pack
from scorecard.rules import DEFAULT_GATES, ENGINES
from scorecard.workspace.sources import LeftOut


@dataclass
class Results:
    """What the engines have found so far."""

    started: float = field(default_factory=time.monotonic)
    git: GitState | None = None
    checks: list[Check] = field(default_factory=list)
    parsed: Facts = field(default_factory=dict)
    files: Sequence[FileFacts] = ()
    """Those of `parsed` that are scored."""
    rows: Sequence[Scored] = ()
    tests: TestCounts = field(default_factory=TestCounts)
    mutation: Mutation = field(default_factory=Mutation)
    runs: list[Run] = field(default_factory=list)
    secrets: Collection[str] = ()
    left_out: LeftOut = field(default_factory=LeftOut)


def assemble(request: Request, subject: Subject, results: Results, *, rated: bool = True) -> Scorecard:
    """Everything in the result has been masked."""
    config, baseline, masker = subject.config, subject.baseline, Masker(results.secrets, os.environ)
    checks = _as_judged(results.checks, subject, masker)
    findings = identified(_with_changed_line(found, subject) for check in checks for found in check.findings)
    metrics = _metrics(results, config)
    ratings = scoring.ratings(findings, metrics.loc, config.ratings.minutes_per_line)
    enforced = enforced_gates(request, config, subject.packs)
    gates = scoring.gates(checks, enforced)
    if rated:
        gates.append(scoring.rating_gate(ratings.overall, config.ratings.max, enforced))
    ran, skipped = ran_and_skipped({check.engine for check in checks if check.state == "ran"})
    card = Scorecard(
        version=__version__,
        repo=str(request.path),
        pack=",".join(pack.name for pack in subject.packs) or None,
        intent=request.intent,
        git=results.git,
        scope=subject.scope.summary(),
        verdict=scoring.verdict(gates, checks, config.gates),
        gates=tuple(gates),
        scores=scoring.scores(findings),
        ratings=ratings,
        metrics=metrics,
        crap=_crap_table(results, config),
        mutation=results.mutation,
        findings=findings,
        engines_run=ran,
        engines_skipped=skipped,
        duration_ms=round((time.monotonic() - results.started) * 1000),
        runs=tuple(results.runs),
        part=_part(subject),
        left_out=results.left_out.by_reason(),
    )
    if baseline:
        card = replace(card, baseline=ratchet.progress(baseline, card, config, subject.scope.is_whole))
    return masker.deep(card)


def _part(subject: Subject) -> Part | None:
    config = subject.config
    limits = Limits(config.gates.max_violations, config.ratings.max, config.ratings.minutes_per_line)
    return Part((), *subject.shard, {".": limits}) if subject.shard != (1, 1) else None


def _as_judged(checks: Sequence[Check], subject: Subject, masker: Masker) -> list[Check]:
    """The baseline comes before the scope, so that a finding out of scope still claims its own entry."""
    checks = fingerprinted(checks, subject.workspace.root, masker)
    if subject.baseline:
        checks = ratchet.with_known_findings(checks, subject.baseline)
    return [replace(check, findings=tuple(filter(subject.scope.keeps, check.findings))) for check in checks]


def _with_changed_line(finding: Finding, subject: Subject) -> Finding:
    """Where a pull request can show a finding about a whole function."""
    line = subject.scope.first_changed_line(finding) if finding.engine == "crap" else None
    return replace(finding, evidence=finding.evidence | {"changed_line": line}) if line else finding


def enforced_gates(request: Request, config: Config, packs: Sequence[Pack]) -> Collection[str]:
    if request.fail_on is not None:
        return request.fail_on
    listed = set(DEFAULT_GATES if config.gates.fail_on is None else config.gates.fail_on)
    if listed == set(DEFAULT_GATES):
        declined = {"html"} if config.html.enforce == "off" else set()
        listed |= {gate for pack in packs for gate in pack.enforces} - declined
    asked_for = {
        "spec": request.spec is not None,
        "mutation": config.mutation.mode != "off" or bool(request.mutation_reports),
        "html": config.html.enforce == "on",
        "links": config.links.enforce,
        "a11y": config.a11y.enforce,
    }
    return listed.union(request.also_enforce, (gate for gate, asked in asked_for.items() if asked))


def ran_and_skipped(ran: Collection[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(name for name in ENGINES if name in ran), tuple(name for name in ENGINES if name not in ran)


def riskiest_first(rows: Sequence[Row]) -> tuple[Row, ...]:
    return tuple(sorted(rows, key=lambda row: (-row.effective_crap, row.file, row.start_line)))


def _crap_table(results: Results, config: Config) -> CrapTable:
    rows = [scored.row for scored in results.rows]
    scored_files = {row.file for row in rows}
    digests = {facts.path: facts.digest for facts in results.files if facts.path in scored_files}
    return CrapTable(config.gates.crap_threshold, riskiest_first(rows), digests)


def _metrics(results: Results, config: Config) -> Metrics:
    measures = [scored.measure for scored in results.rows if scored.measure.basis == "measured"]
    covered, executable = sum(measure.covered for measure in measures), sum(m.executable for m in measures)
    threshold_for = thresholds(config)
    return Metrics(
        files=len(results.files),
        loc=sum(facts.loc for facts in results.files),
        functions=len(results.rows),
        coverage=round(covered / executable, 4) if executable else None,
        lines_covered=covered,
        lines_executable=executable,
        crap_max=max((scored.row.effective_crap for scored in results.rows), default=0.0),
        crap_over_threshold=sum(is_over(scored, threshold_for(scored.row.file)) for scored in results.rows),
        tests=results.tests,
    )
