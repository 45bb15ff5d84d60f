"""Judges again the gates that mutation shards may each pass, and yet fail together."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scorecard import scoring
from scorecard.analysis.merge import worst_gates
from scorecard.engines.crap import too_complex
from scorecard.model import Check, Finding, Gate, Limits, ProjectResult, Scorecard, Verdict


def judged_together(card: Scorecard, limits: Mapping[str, Limits]) -> Scorecard:
    """`card` is the merged one."""
    if not limits:
        return card
    if not card.projects:
        gates = _gates(card.gates, card.findings, card.metrics.loc, limits["."])
        return replace(card, gates=gates, verdict=_verdict(card.verdict, gates))
    projects = tuple(_project(one, card, limits[one.path]) if one.path in limits else one for one in card.projects)
    failing = [
        replace(g, reason=f"{one.name}: {g.reason}") for one in projects for g in one.gates if g.status == "fail"
    ]
    stale = {gate.id for gate in failing} & {"crap", "mutation", "rating"}
    gates = worst_gates([*(g for g in card.gates if g.id not in stale), *(g for g in failing if g.id in stale)])
    return replace(card, projects=projects, gates=gates, verdict=_verdict(card.verdict, failing))


def _project(project: ProjectResult, card: Scorecard, limits: Limits) -> ProjectResult:
    own = [finding for finding in card.findings if finding.project == project.path]
    gates = _gates(project.gates, own, project.metrics.loc, limits)
    return replace(project, gates=gates, verdict=_verdict(project.verdict, gates))


def _gates(gates: Sequence[Gate], findings: Sequence[Finding], loc: int, limits: Limits) -> tuple[Gate, ...]:
    enforced = [gate.id for gate in gates if gate.enforced]
    risky = tuple(finding for finding in findings if finding.engine == "crap")
    failing = len({(f.file, f.span, f.symbol, f.fingerprint) for f in risky if not f.known})
    checks = [
        too_complex(risky, failing, limits.max_violations),
        Check("mutation", findings=tuple(finding for finding in findings if finding.engine == "mutation")),
    ]
    overall = scoring.ratings(findings, loc, limits.minutes_per_line).overall
    anew = [*scoring.gates(checks, enforced), scoring.rating_gate(overall, limits.max_rating, enforced)]
    failed = {gate.id: gate for gate in anew if gate.status == "fail"}
    return tuple(failed.get(gate.id, gate) for gate in gates)


def _verdict(verdict: Verdict, gates: Sequence[Gate]) -> Verdict:
    return "fail" if verdict == "pass" and any(g.enforced and g.status == "fail" for g in gates) else verdict
