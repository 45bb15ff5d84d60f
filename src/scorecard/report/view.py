"""How much of a scorecard to show, and what every report for people says about it."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from scorecard.history import Entry
from scorecard.model import EXIT_CODES, Finding, Gate, Hotspots, ProjectResult, Row, Scorecard
from scorecard.text import counted, percent, printable

T = TypeVar("T")

DEFAULT_TOP = 20
REACH_WORDS = {
    "called": "a test seems to call it",
    "reached": "a test seems to reach it through other code",
    "unreached": "no test seems to reach it",
}
_MEANINGS = {"pass": "no enforced gate failed", "fail": "an enforced gate failed", "error": "no verdict is possible"}
_SEVERITIES = ("error", "warning", "note")
_MESSAGE_LENGTH = 600
_RULE_ORDER = ("coverage.missing", "engine.unavailable", "compile.", "test.", "secrets.")


class View(Struct, frozen=True, kw_only=True):
    top: int = DEFAULT_TOP
    """0 is all."""
    minimum: float = 0
    verbose: bool = False
    width: int = 100
    color: bool = False
    most_bytes: int = 60_000
    """Of Markdown. GitHub refuses a comment of over 65,536 characters."""
    previous: Scorecard | None = None
    """The run before. It is not part of the scorecard, which depends on the tree alone."""
    history: tuple[Entry, ...] = ()
    hotspots: Hotspots | None = None
    """Found only for the HTML report, since they take a pass over the history and the whole tree."""
    root: Path | None = None
    """The analysed folder, where its files are at hand."""
    folder_in_repository: str = ""
    """The analysed folder's path from the repository's top, with a closing `/`."""

    def rows(self, card: Scorecard) -> Sequence[Row]:
        return self.first([row for row in card.crap.worst if row.effective_crap >= self.minimum])

    def first(self, items: Sequence[T]) -> Sequence[T]:
        return items[: self.top or None]


def headline(card: Scorecard) -> str:
    """What failed, and what did not run: a pass never hides a missing check."""
    enforced = [gate for gate in card.gates if gate.enforced]
    failed = [gate.id for gate in enforced if gate.status == "fail"]
    passed = counted(sum(gate.passed for gate in enforced), "enforced gate") + " passed"
    skipped = [gate.id for gate in enforced if gate.status == "skipped"]
    notices = (found for found in card.findings if found.rule == "engine.unavailable")
    lacking = dict.fromkeys(str(found.evidence.get("part", found.engine)) for found in notices)
    lists = {"failed": failed, "could not run": list(lacking), "skipped": skipped}
    lists["not tried"] = [counted(card.mutation.left, "mutant")] * bool(card.mutation.left)
    parts = [f"{label}: {', '.join(names)}" for label, names in lists.items() if names]
    return "; ".join([passed, *parts] if card.verdict == "pass" else parts)


def exit_line(card: Scorecard) -> str:
    return f"exit {EXIT_CODES[card.verdict]}: {_MEANINGS[card.verdict]}"


def context(card: Scorecard) -> list[str]:
    """The pack, the commit and the scope."""
    parts = [f"{card.pack} pack"] if card.pack else []
    if card.git:
        parts.append(f"{(card.git.head or '')[:7] or 'no commit'} {'dirty' if card.git.dirty else 'clean'}")
    files = counted(len(card.scope.paths), "file")
    scopes = {"tree": "whole tree", "paths": f"{files} listed", "diff": f"{files} changed since {card.scope.base!s:.7}"}
    return [*parts, scopes[card.scope.mode]]


def gate_detail(gate: Gate, card: Scorecard) -> str:
    if gate.id == "mutation" and gate.status in ("pass", "fail"):
        return f"score {percent(card.mutation.score)}: {card.mutation.summary}"
    return gate.reason or _passing_detail(gate, card)


def _passing_detail(gate: Gate, card: Scorecard) -> str:
    tests = card.metrics.tests
    if gate.id == "tests" and tests.passed:
        return f"{tests.passed:,} passed" + (f", {tests.skipped:,} skipped" if tests.skipped else "")
    if gate.id == "crap" and card.metrics.crap_over_threshold:
        return f"{card.metrics.crap_over_threshold:,} over the threshold, and allowed"
    return ""


def change_lines(finding: Finding, most: int | None = None) -> list[str]:
    """A surviving mutant's lines before and after, as in a diff. Nothing for another finding."""
    if finding.rule != "mutation.survivor":
        return []
    sides = {sign: textwrap.dedent(finding.evidence[side]) for sign, side in (("-", "before"), ("+", "after"))}
    return [f"{sign} {line}" for sign, code in sides.items() for line in code.split("\n")[:most] if line]


def place(finding: Finding) -> str:
    if finding.file and finding.span:
        return f"{finding.file}:{finding.span.start_line}"
    return finding.file or finding.project or ""


def troubles(project: ProjectResult) -> str:
    """The enforced gates that kept it from passing."""
    words = {"fail": "failed", "unavailable": "could not run"}
    return ", ".join(
        f"{gate.id} {words[gate.status]}" for gate in project.gates if gate.enforced and gate.status in words
    )


def grouped(card: Scorecard, *, known: bool = False) -> tuple[dict[str, list[Finding]], int]:
    """Findings by rule, causes first; and how many CRAP findings were folded into `coverage.missing`.

    Those that the baseline knows are left out unless asked for.
    """
    wanted = [found for found in card.findings if known or not found.known]
    no_coverage = {found.project for found in card.findings if found.rule == "coverage.missing"}
    shown = [found for found in wanted if not (found.project in no_coverage and _follows_from_no_coverage(found))]
    groups: dict[str, list[Finding]] = {}
    for found in sorted(shown, key=_rank):
        groups.setdefault(found.rule, []).append(found)
    for findings in groups.values():
        findings.sort(key=lambda found: (found.known, -found.evidence.get("crap", 0)))
    return groups, len(wanted) - len(shown)


def worst_first(card: Scorecard) -> list[Finding]:
    """For formats that can show only so many. Rules take turns, so that a thousand of one do not hide another."""
    turns: Counter[tuple[str, str]] = Counter()

    def order(finding: Finding) -> tuple[int, int]:
        turns[finding.severity, finding.rule] += 1
        return _SEVERITIES.index(finding.severity), turns[finding.severity, finding.rule]

    return sorted(sorted(card.findings, key=lambda found: (_rank(found), -found.evidence.get("crap", 0))), key=order)


def one_line(finding: Finding) -> str:
    """What it is about, what is wrong and what to do, where the place is shown apart."""
    label = finding.symbol or finding.evidence.get("code")
    message = f"{label}: {finding.message}" if label else finding.message
    message += "".join(f", giving `{line[2:]}`" for line in change_lines(finding, 1) if line.startswith("+"))
    return printable(f"{message[:_MESSAGE_LENGTH].rstrip('.')}. {finding.suggested_action[:_MESSAGE_LENGTH]}")


def left_out_notice(number: int) -> str:
    return f"{counted(number, 'more finding')} left out for size; the JSON report has them all."


def _rank(finding: Finding) -> int:
    return next((rank for rank, start in enumerate(_RULE_ORDER) if finding.rule.startswith(start)), len(_RULE_ORDER))


def _follows_from_no_coverage(finding: Finding) -> bool:
    evidence = finding.evidence
    if finding.engine != "crap" or evidence["basis"] != "missing":
        return False
    return finding.rule == "complexity.untested" or evidence["cc"] <= evidence["threshold"]
