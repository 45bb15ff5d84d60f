"""`go vet`, and golangci-lint where the project configures it."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic
from scorecard.pack import Command, Install, Missing, Output, Plan, Project, Reading, Step, Tool
from scorecard_packs.go.modules import GO, Build, read_errors

_GOLANGCI = Tool(
    "golangci-lint",
    ("golangci-lint", "run", "--help"),
    "go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@latest",
)
_CONFIGS = (".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json")
_VET_DOCUMENT = re.compile(r"^\{\n.*?^\}$", re.MULTILINE | re.DOTALL)
_POSITION = re.compile(r"(.*?):(\d+)(?::\d+)?")

Places = set[tuple[str, int | None]]


class _VetFinding(msgspec.Struct, frozen=True):
    message: str
    posn: str = ""


class _Position(msgspec.Struct, frozen=True, rename="pascal"):
    filename: str
    line: int


class _Issue(msgspec.Struct, frozen=True, rename="pascal"):
    from_linter: str
    text: str
    pos: _Position


class _Report(msgspec.Struct, frozen=True, rename="pascal"):
    issues: list[_Issue] | None


def plan(project: Project, builds: Sequence[Build]) -> Plan:
    vetted: Places = set()
    vet = [build.go("vet", "-json", read=partial(_read_vet, vetted)) for build in builds]
    if not project.has(*_CONFIGS):
        return [Step([GO], vet)]
    usage = project.ask(*_GOLANGCI.probe) or ""
    golangci = [_golangci(build, usage, project.out / f"issues-{n}.json", vetted) for n, build in enumerate(builds)]
    # Without golangci-lint, vet can still fail the gate, but not pass it.
    absent = Missing("golangci-lint is configured but not installed", f"Install it: {_GOLANGCI.install}")
    return [Step([GO, _GOLANGCI], vet + golangci), Step([GO], [*vet, lambda: [] if vetted else absent])]


def installs(project: Project) -> list[Install]:
    return project.to_install(_GOLANGCI) if project.has(*_CONFIGS) and project.ask(*GO.probe) else []


def _read_vet(vetted: Places, output: Output) -> Reading:
    lines = list(output.lines())
    errors = read_errors(lines, output.exit_code)
    found = list(errors.diagnostics)
    for document in _VET_DOCUMENT.findall("\n".join(lines)):
        found += _vet_findings(document)
    vetted.update((Path(diagnostic.file or "").name, diagnostic.line) for diagnostic in found)
    return Reading(diagnostics=list(dict.fromkeys(found)), instead=errors.instead)


def _vet_findings(document: str) -> list[Diagnostic]:
    try:
        packages = msgspec.json.decode(document, type=dict[str, dict[str, list[_VetFinding]]])
    except msgspec.DecodeError as error:  # An analyzer that failed has an error in place of its findings.
        raise ReportError(f"go vet could not finish: {' '.join(document.split())[:300]}") from error
    return [
        _located(finding, analyzer)
        for analyzers in packages.values()
        for analyzer, findings in analyzers.items()
        for finding in findings
    ]


def _located(finding: _VetFinding, analyzer: str) -> Diagnostic:
    place = _POSITION.fullmatch(finding.posn)
    return Diagnostic(finding.message, place[1] if place else None, int(place[2]) if place else None, analyzer)


def _golangci(build: Build, usage: str, report: Path, vetted: Places) -> Command:
    """Versions differ in their flags, and some builds do not know their own version, so ask the usage text."""
    flags = [
        "--fix=false",
        "--issues-exit-code=1",
        "--max-issues-per-linter=0",
        "--max-same-issues=0",
        "--allow-parallel-runners",
        f"--output.json.path={report}" if "--output.json.path" in usage else f"--out-format=json:{report}",
    ]
    if "--path-mode" in usage:
        flags.append("--path-mode=abs")
    return build.command("golangci-lint", "run", *flags, read=partial(_read_golangci, report, vetted))


def _read_golangci(report: Path, vetted: Places, output: Output) -> Reading:
    if any("unsupported version of the configuration" in line for line in output.lines()):
        return Reading(instead=Missing("the golangci-lint config is for version 1", "Run: golangci-lint migrate"))
    try:
        issues = msgspec.json.decode(report.read_bytes(), type=_Report).issues or []
    except msgspec.DecodeError as error:
        raise ReportError(f"golangci-lint's report cannot be read: {error}") from error
    fresh = [issue for issue in issues if not _repeats_vet(issue, vetted)]
    return Reading(diagnostics=[_issue(issue) for issue in fresh], passed=bool(issues))


def _repeats_vet(issue: _Issue, vetted: Places) -> bool:
    return issue.from_linter == "govet" and (Path(issue.pos.filename).name, issue.pos.line) in vetted


def _issue(issue: _Issue) -> Diagnostic:
    return Diagnostic(issue.text, issue.pos.filename or None, issue.pos.line or None, issue.from_linter)
