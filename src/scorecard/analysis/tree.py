"""What all the projects of a tree share, read once and handed to each in its own terms."""

import dataclasses
import os.path
import threading
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from scorecard.analysis.examine import Shared
from scorecard.analysis.request import Request
from scorecard.analysis.risk import Measured
from scorecard.analysis.supplied import read_supplied
from scorecard.baseline import FILE_NAME, Baseline, load_baseline
from scorecard.config import Config
from scorecard.discovery import Unit
from scorecard.engines import ingest, secrets
from scorecard.engines.ratchet import project_baseline
from scorecard.engines.subject import Brief, Subject
from scorecard.errors import ScorecardError
from scorecard.model import Check, Finding
from scorecard.progress import Progress
from scorecard.text import split_lines
from scorecard.workspace.files import Workspace
from scorecard.workspace.scope import Scope
from scorecard.workspace.sources import Inventory


def request_baseline(request: Request) -> Baseline | None:
    baseline = load_baseline(request.baseline_path)
    if baseline is None and request.baseline:
        raise ScorecardError(f"--baseline: there is no file {request.baseline}. Write it with `sc baseline`.")
    return baseline


def unit_subject(unit: Unit, scope: Scope, baseline: Baseline | None = None) -> Subject:
    scripts_ship = any(pack.scripts_ship for pack in unit.packs)
    inventory = Inventory(unit.workspace, unit.config.scope, scripts_ship=scripts_ship)
    return Subject(unit.workspace, unit.config, inventory, scope, unit.packs, baseline, unit.delegated)


class Tree:
    def __init__(
        self,
        request: Request,
        workspace: Workspace,
        scope: Scope,
        config: Config,
        units: Sequence[Unit],
        progress: Progress,
    ) -> None:
        self.request = request
        self.scope = scope
        self.config = config
        self.baseline = request_baseline(request)
        self._workspace = workspace
        self._progress = progress
        self._brief = _read_brief(request, workspace)
        self._ingested = ingest.still_true(request.path, workspace.root)
        self._supplied = None
        if request.coverage:
            whole = Subject(workspace, config, Inventory(workspace, config.scope), scope, ())
            self._supplied = read_supplied(request.coverage, whole)
        self._mutants = None
        if request.mutation_reports:
            from scorecard.analysis.mutation_reports import SuppliedMutants

            self._mutants = SuppliedMutants(request.mutation_reports, workspace)
        self._scan: secrets.Scan | None = None
        self._scanning = threading.Lock()
        self._integrity = None
        if scope.changes:
            from scorecard.engines.integrity.engine import Integrity

            self._integrity = Integrity(workspace, scope.changes, {unit.prefix: unit.packs for unit in units})

    def subject(self, unit: Unit) -> Subject:
        if self._integrity:
            unit = dataclasses.replace(unit, config=self._integrity.held_to_the_base(unit.config, unit.prefix))
        brief = dataclasses.replace(self._brief, spec_file=None, checked_here=False) if unit.prefix else self._brief
        return dataclasses.replace(self._subject(unit), brief=brief, tree=self._workspace, shard=self.request.shard)

    def _subject(self, unit: Unit) -> Subject:
        if not (unit.prefix or unit.workspace.nested):
            return unit_subject(unit, self.scope, self.baseline)
        baseline: Baseline | None
        if self.baseline:
            baseline = project_baseline(self.baseline, unit.prefix, unit.workspace, self._workspace)
        else:
            baseline = load_baseline(self.request.path / unit.path / FILE_NAME)
        return unit_subject(unit, self.scope.for_project(unit.workspace, unit.config, unit.prefix), baseline)

    def shared(self, unit: Unit) -> Shared:
        coverage = self._supplied and _coverage_of(self._supplied, unit)
        ingested = list(_within(self._ingested, unit))
        mutants = self._mutants.trial(unit.prefix, unit.workspace) if self._mutants else None
        return Shared(
            lambda: self._secrets_in(unit),
            coverage,
            lambda subject: self._integrity_of(subject, unit),
            ingested,
            mutants,
        )

    def _integrity_of(self, subject: Subject, unit: Unit) -> Check:
        if self._integrity is None:
            return Check("integrity", "skipped", "needs --diff")
        with self._progress("integrity"):
            return self._integrity.check(subject, unit.prefix)

    def _secrets_in(self, unit: Unit) -> secrets.Scan:
        """All of the tree is scanned, whatever the scope and even with the engine off: a tool may print any secret."""
        with self._scanning:
            if self._scan is None:
                with self._progress("secrets"):
                    self._scan = secrets.scan(self._workspace.root, self._workspace.files)
        return replace(self._scan, findings=list(_within(self._scan.findings, unit)))


def _read_brief(request: Request, workspace: Workspace) -> Brief:
    if request.spec is None:
        return Brief(intent=request.intent)
    text = "\n".join(split_lines(request.spec.read_bytes())) if request.spec.exists() else ""
    if not text.strip():
        raise ScorecardError(f"--spec: {request.spec} is empty or does not exist. Check the path.")
    name = os.path.relpath(request.spec.resolve(), request.path.resolve())
    return Brief(text, name if name in workspace.files else None, request.intent)


def _coverage_of(supplied: Measured, unit: Unit) -> Measured:
    folder = f"{unit.workspace.root}/"
    records = [record for record in supplied.records if not unit.prefix or record.path.startswith(folder)]
    return Measured(
        records, [replace(check, findings=tuple(_within(check.findings, unit))) for check in supplied.checks]
    )


def _within(findings: Iterable[Finding], unit: Unit) -> Iterable[Finding]:
    for finding in findings:
        if finding.file and finding.file.startswith(unit.prefix):
            yield replace(finding, file=finding.file.removeprefix(unit.prefix))
