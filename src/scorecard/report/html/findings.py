"""The findings that the page lists."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from scorecard.model import Finding, Scorecard
from scorecard.report.view import grouped
from scorecard.rules import rule_for
from scorecard.text import counted

_MOST_PER_RULE = 200
_MOST_IN_ALL = 1500


class Group(Struct, frozen=True):
    rule: str
    tally: str
    shown: Sequence[Finding]
    left_out: int


class Listed(Struct, frozen=True):
    leads: Sequence[Finding]
    """Why there is no coverage. The page opens with these."""
    folded: int
    groups: Sequence[Group]
    by_gate: dict[str | None, int]
    """The number of each gate's first group, from 1."""


def listed(card: Scorecard) -> Listed:
    by_rule, folded = grouped(card, known=True)
    leads = by_rule.pop("coverage.missing", [])
    most = max(1, min(_MOST_PER_RULE, _MOST_IN_ALL // (len(by_rule) or 1)))
    groups = [Group(rule, _tally(found), found[:most], len(found[most:])) for rule, found in by_rule.items()]
    gates = [rule.gate if rule else None for rule in map(rule_for, by_rule)]
    return Listed(leads, folded, groups, {gate: gates.index(gate) + 1 for gate in gates})


def _tally(findings: Sequence[Finding]) -> str:
    kinds = Counter("known" if found.known else found.severity for found in findings)
    return ", ".join(f"{count:,} known" if kind == "known" else counted(count, kind) for kind, count in kinds.items())
