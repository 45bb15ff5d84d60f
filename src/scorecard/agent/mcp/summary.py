"""A scorecard, cut down to what an agent needs next."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scorecard.agent.mcp.paging import ANSWER_BYTES, clipped, page, size
from scorecard.agent.mcp.tool import Answer, Record
from scorecard.model import Dimension, Disposition, Finding, Metrics, Ratings, Scorecard, Severity, Status, Verdict
from scorecard.report.view import context, headline, troubles, worst_first
from scorecard.text import counted

_MOST_RULES = 10
_MOST_NOTES = 4
_CAUSES = ("coverage.missing", "engine.unavailable")


class ShortFinding(Record, kw_only=True):
    id: str
    rule: str
    severity: Severity
    disposition: Disposition
    file: str = ""
    line: int = 0
    symbol: str = ""
    message: str
    fix: str


class ShortGate(Record, kw_only=True):
    id: str
    status: Status
    enforced: bool
    reason: str = ""


class Summary(Answer, kw_only=True):
    verdict: Verdict
    headline: str
    scope: str
    gates: tuple[ShortGate, ...]
    metrics: Metrics
    scores: dict[Dimension, float] | None = None
    ratings: Ratings | None = None
    total: int
    by_rule: dict[str, int]
    findings: tuple[ShortFinding, ...] = ()
    markdown: str = ""


def short(finding: Finding) -> ShortFinding:
    return ShortFinding(
        id=finding.id,
        rule=clipped(finding.rule, 200),
        severity=finding.severity,
        disposition=finding.disposition,
        file=finding.file or finding.project or "",
        line=finding.span.start_line if finding.span else 0,
        symbol=clipped(finding.symbol or str(finding.evidence.get("code") or ""), 150),
        message=clipped(finding.message),
        fix=clipped(finding.suggested_action),
    )


def by_rule(findings: Sequence[Finding]) -> dict[str, int]:
    """The commonest rules."""
    return dict(Counter(clipped(finding.rule, 60) for finding in findings).most_common(_MOST_RULES))


def summary(card: Scorecard, notes: Sequence[str] = ()) -> Summary:
    gates = (gate for gate in card.gates if gate.enforced or gate.status != "skipped")
    is_scored = "complexity" in card.engines_run  # or the debt ratio would be an A for want of lines
    return Summary(
        verdict=card.verdict,
        headline=headline(card),
        scope=", ".join(context(card)),
        gates=tuple(
            ShortGate(id=gate.id, status=gate.status, enforced=gate.enforced, reason=clipped(gate.reason or "", 120))
            for gate in gates
        ),
        metrics=card.metrics,
        scores=card.scores if is_scored else None,
        ratings=card.ratings if is_scored else None,
        total=len(card.findings),
        by_rule=by_rule(card.findings),
        notes=(*notes, *list(dict.fromkeys(map(clipped, _notes(card))))[:_MOST_NOTES]),
    )


def with_findings(head: Summary, card: Scorecard) -> Summary:
    """In the order of `list_findings`, so that it goes on where this stops."""
    findings, more = page(worst_first(card), short, "list_findings", room=ANSWER_BYTES - size(head) - 100)
    return replace(head, findings=findings, more=more)


def _notes(card: Scorecard) -> Iterator[str]:
    """What changes the meaning of the findings, and so must not be left for a later page."""
    if troubled := [f"{project.path} ({troubles(project)})" for project in card.projects if project.verdict != "pass"]:
        yield f"{counted(len(troubled), 'project')} did not pass: {'; '.join(troubled)}"
    for rule in _CAUSES:
        yield from (f"{f.message.rstrip('.')}. {f.suggested_action}" for f in card.findings if f.rule == rule)
    yield from _scope_notes(card)


def _scope_notes(card: Scorecard) -> Iterator[str]:
    if card.scope.mode == "diff" and not card.scope.paths:
        yield "No file differs from the base, so no change was judged."
    if card.scope.mode == "paths" and card.left_out:
        yield "Not scored: " + "; ".join(f"{len(names):,} {reason}" for reason, names in card.left_out.items())
