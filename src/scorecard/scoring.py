"""Checks in; gates, scores, ratings and the verdict out. Pure."""

from collections import Counter
from collections.abc import Collection, Sequence

from scorecard import config
from scorecard.model import Check, Dimension, Finding, Gate, Grade, Ratings, Status, Verdict
from scorecard.rules import DIMENSIONS, GATES, rule_for
from scorecard.text import counted

_COST = {"error": 0.25, "warning": 0.05, "note": 0.0}
_DEBT_GRADES: tuple[tuple[float, Grade], ...] = ((5, "A"), (10, "B"), (20, "C"), (50, "D"))
_NEEDED_FOR_A_VERDICT = ("types", "tests")


def scores(findings: Sequence[Finding]) -> dict[Dimension, float]:
    return {
        dimension: round(max(0.0, 1 - sum(_COST[f.severity] for f in findings if f.dimension == dimension)), 2)
        for dimension in DIMENSIONS
    }


def debt(minutes: float, loc: int, minutes_per_line: float) -> tuple[float, Grade]:
    """The technical debt ratio, in percent, and its rating."""
    percent = 100 * minutes / (minutes_per_line * loc) if loc else 0.0
    return round(percent, 2), next((grade for limit, grade in _DEBT_GRADES if percent <= limit), "E")


def ratings(findings: Sequence[Finding], loc: int, minutes_per_line: float) -> Ratings:
    percent, maintainability = debt(sum(finding.effort_minutes for finding in findings), loc, minutes_per_line)
    reliability, security = _grade(findings, "correctness"), _grade(findings, "security")
    return Ratings(
        maintainability=maintainability,
        reliability=reliability,
        security=security,
        overall=max(maintainability, reliability, security),
        tdr_percent=percent,
    )


def _grade(findings: Sequence[Finding], dimension: Dimension) -> Grade:
    found = Counter(finding.severity for finding in findings if finding.dimension == dimension)
    if found["error"]:
        return "E" if found["error"] >= 3 else "D"
    if found["warning"]:
        return "C"
    return "B" if found else "A"


def gates(checks: Sequence[Check], enforced: Collection[str]) -> list[Gate]:
    """One for each engine that has a check. With several packs an engine has several."""
    by_gate = {gate: [check for check in checks if check.engine == engine] for gate, engine in GATES.items()}
    return [_gate(gate, *_status(gate, own), enforced) for gate, own in by_gate.items() if own]


def rating_gate(overall: Grade, limit: Grade, enforced: Collection[str]) -> Gate:
    if overall <= limit:
        return _gate("rating", "pass", None, enforced)
    return _gate("rating", "fail", f"{overall} is worse than {limit}", enforced)


def _gate(name: str, status: Status, reason: str | None, enforced: Collection[str]) -> Gate:
    return Gate(id=name, status=status, passed=status == "pass", enforced=name in enforced, reason=reason)


def _status(gate: str, checks: Sequence[Check]) -> tuple[Status, str | None]:
    if failures := [reason for check in checks if (reason := _failure(gate, check))]:
        return "fail", "; ".join(failures)
    if lacking := _in_state(checks, "missing", "broken"):
        return "unavailable", _reasons(lacking)
    if blocked := _in_state(checks, "blocked"):
        return "skipped", _reasons(blocked)
    return ("pass", None) if _in_state(checks, "ran") else ("skipped", _reasons(checks))


def _failure(gate: str, check: Check) -> str | None:
    failing = [finding for finding in check.findings if _fails(gate, finding)]
    if not failing or check.tolerated:
        return None
    return (check.state == "ran" and check.reason) or counted(len(failing), failing[0].severity)


def _fails(gate: str, finding: Finding) -> bool:
    rule = rule_for(finding.rule)
    return finding.severity != "note" and rule is not None and rule.gate == gate


def _in_state(checks: Sequence[Check], *states: str) -> list[Check]:
    return [check for check in checks if check.state in states]


def _reasons(checks: Sequence[Check]) -> str:
    return "; ".join(dict.fromkeys(check.reason or check.state for check in checks))


def verdict(decided: Sequence[Gate], checks: Sequence[Check], settings: config.Gates) -> Verdict:
    enforced = [gate for gate in decided if gate.enforced]
    own = [(gate.id, check) for gate in enforced for check in checks if check.engine == GATES[gate.id]]
    if any(_prevents_verdict(gate, check, settings) for gate, check in own):
        return "error"
    blocked_tests = any(gate == "tests" and check.state == "blocked" for gate, check in own)
    return "fail" if blocked_tests or any(gate.status == "fail" for gate in enforced) else "pass"


def _prevents_verdict(gate: str, check: Check, settings: config.Gates) -> bool:
    if check.state not in ("missing", "broken") or (check.state, settings.missing_tools) == ("missing", "warn"):
        return False
    return gate in _NEEDED_FOR_A_VERDICT or settings.missing_tools == "strict"
