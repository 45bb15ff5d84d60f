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
    gates = _with_failures_of(projects, card.gates)
    return replace(card, projects=projects, gates=gates, verdict=_verdict(card.verdict, gates))


def _with_failures_of(projects: Sequence[ProjectResult], gates: Sequence[Gate]) -> tuple[Gate, ...]:
    own = [replace(gate, reason=f"{one.name}: {gate.reason}") for one in projects for gate in one.gates]
    failing = [gate for gate in own if gate.status == "fail" and gate.id in ("crap", "mutation", "rating")]
    stale = {gate.id for gate in failing}
    return worst_gates([*failing, *(gate for gate in gates if gate.id not in stale)])


def _project(project: ProjectResult, card: Scorecard, limits: Limits) -> ProjectResult:
    own = [finding for finding in card.findings if finding.project == project.path]
    gates = _gates(project.gates, own, project.metrics.loc, limits)
    return replace(project, gates=gates, verdict=_verdict(project.verdict, gates))


def _gates(gates: Sequence[Gate], findings: Sequence[Finding], loc: int, limits: Limits) -> tuple[Gate, ...]:
    enforced = [gate.id for gate in gates if gate.enforced]
    overall = scoring.ratings(findings, loc, limits.minutes_per_line).overall
    anew = [
        *scoring.gates(_checks(findings, limits), enforced),
        scoring.rating_gate(overall, limits.max_rating, enforced),
    ]
    failed = {gate.id: gate for gate in anew if gate.status == "fail"}
    return tuple(failed.get(gate.id, gate) for gate in gates)


def _checks(findings: Sequence[Finding], limits: Limits) -> list[Check]:
    risky, survivors = (tuple(f for f in findings if f.engine == engine) for engine in ("crap", "mutation"))
    failing = len({(f.file, f.span, f.symbol, f.fingerprint) for f in risky if not f.known})
    return [too_complex(risky, failing, limits.max_violations), Check("mutation", findings=survivors)]


def _verdict(verdict: Verdict, gates: Sequence[Gate]) -> Verdict:
    return "fail" if verdict == "pass" and any(g.enforced and g.status == "fail" for g in gates) else verdict
