"""The findings that the page lists."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from msgspec import Struct

from scorecard.model import Finding, Scorecard
from scorecard.report.view import grouped
from scorecard.rules import rule_for
from scorecard.text import counted

_MOST_PER_RULE = 200
_MOST_IN_ALL = 1500
_TOKEN = re.compile(r"\w+|[-+*/%<>=!&|]+|.", re.DOTALL)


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


class Change(Struct, frozen=True):
    """A mutant's text, cut around the part that differs."""

    head: str
    old: str
    new: str
    tail: str


def change_in(finding: Finding) -> Change | None:
    """Some mutation tools describe the change and do not give its text."""
    if finding.rule != "mutation.survivor" or not finding.evidence["after"]:
        return None
    before, after = (_TOKEN.findall(finding.evidence[side].strip()) for side in ("before", "after"))
    start = _alike(before, after)
    shared = _alike(before[start:][::-1], after[start:][::-1])
    end = len(before) - shared
    return Change(*map("".join, (before[:start], before[start:end], after[start : len(after) - shared], before[end:])))


def _alike(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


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
