"""Outside scanners' findings. They count in scores and ratings, and in no other gate."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from scorecard.formats.scanners.alert import Alert
from scorecard.model import Check, Dimension, Finding, Span
from scorecard.rules import EFFORT_MINUTES, disposition
from scorecard.store import Store
from scorecard.workspace.report_paths import PathMatcher

ENGINE = "ingest"
STORED = "ingested.json"


class Kept(Struct, frozen=True):
    finding: Finding
    content: str
    """A hash of its file when it was ingested."""


class Stored(Struct, frozen=True):
    findings: tuple[Kept, ...]
    version: int = 1


def placed_findings(alerts: Iterable[Alert], paths: PathMatcher) -> Iterator[Finding]:
    """Those that name no file of the project are passed over."""
    for alert in alerts:
        if file := alert.file and paths.match(alert.file):
            yield _finding(alert, file)


def distinct(findings: Iterable[Finding]) -> list[Finding]:
    """By rule and place; the last wins."""
    return list({_identity(finding): finding for finding in findings}.values())


def never_milder(earlier: Iterable[Finding], later: Iterable[Finding]) -> list[Finding]:
    """By rule and place too, but the first stays, and all that another can do is raise its severity."""
    kept = {_identity(finding): finding for finding in earlier}
    for finding in later:
        first = kept.setdefault(_identity(finding), finding)
        if EFFORT_MINUTES[finding.severity] > EFFORT_MINUTES[first.severity]:
            effort = max(first.effort_minutes, finding.effort_minutes)
            kept[_identity(first)] = replace(finding, dimension=first.dimension, effort_minutes=effort)
    return list(kept.values())


def check(ingested: Iterable[Finding], others: Iterable[Check]) -> Check:
    """Without what a scanner has reported again in this run."""
    fresh = {_identity(finding) for other in others for finding in other.findings}
    return Check(ENGINE, findings=tuple(finding for finding in ingested if _identity(finding) not in fresh))


def _identity(finding: Finding) -> tuple[str, str | None, int | None]:
    return finding.rule, finding.file, finding.span.start_line if finding.span else None


def still_true(folder: Path, root: Path) -> list[Finding]:
    """What was ingested in `folder`, for files that are still the same in `root`."""
    stored = Store(folder).load(STORED, Stored) or Stored(())
    content = cache(lambda file: _content_hash(root / file))
    return [kept.finding for kept in stored.findings if content(kept.finding.file or "") == kept.content]


def to_store(findings: Iterable[Finding], root: Path) -> Stored:
    content = cache(lambda file: _content_hash(root / file))
    return Stored(tuple(Kept(finding, content(finding.file) or "") for finding in findings))


def _content_hash(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _finding(alert: Alert, file: str) -> Finding:
    tool = "-".join(re.findall(r"\w+", alert.tool.lower())).removesuffix("-oss") or "scanner"
    dimension: Dimension = "security" if alert.security else "correctness"
    line = max(alert.line or 0, 0)
    found = Finding(
        rule=f"{tool}.{alert.code or 'error'}",
        engine=ENGINE,
        severity=alert.severity,
        disposition=disposition(alert.severity, dimension),
        dimension=dimension,
        effort_minutes=EFFORT_MINUTES[alert.severity],
        file=file,
        span=Span(line, max(line, alert.end_line or 0)) if line else None,
        symbol=None,
        message=alert.message.strip() or f"{alert.tool} gave no message",
        suggested_action=f"Fix what {alert.tool} reports.",
        evidence={},
    )
    return (
        found
        if alert.effort_minutes is None
        else replace(found, effort_minutes=min(max(alert.effort_minutes, 0), 10**6))
    )
