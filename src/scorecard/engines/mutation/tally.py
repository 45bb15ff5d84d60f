"""Turns mutants, whoever tried them, into counts, findings and effective CRAP."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from scorecard.engines.crap import Scored, with_survivor
from scorecard.engines.subject import Facts, Subject
from scorecard.facts import Function
from scorecard.formats.mutant import Mutant
from scorecard.model import Check, Finding, Mutation, Run
from scorecard.rules import finding
from scorecard.text import split_lines


@dataclass
class Trial:
    mutants: list[Mutant] = field(default_factory=list)
    """Their files are named as in the project."""
    checks: list[Check] = field(default_factory=list)
    """Why some mutants, or all, were not tried."""
    runs: list[Run] = field(default_factory=list)


class RowFinder:
    def __init__(self, rows: Sequence[Scored], parsed: Facts) -> None:
        self._parsed = parsed
        self._numbers: dict[tuple[str, int, str], int] = {}
        for number, scored in enumerate(rows):
            self._numbers.setdefault((scored.row.file, scored.row.start_line, scored.digest), number)

    def function(self, file: str, line: int, column: int | None) -> Function | None:
        """The innermost one at that place, scored or not."""
        functions = self._parsed[file].functions if file in self._parsed else ()
        if column is None:
            return next((row for row in reversed(functions) if row.start_line <= line <= row.end_line), None)
        return next((row for row in reversed(functions) if row.start <= (line, column) < row.end), None)

    def number(self, file: str, function: Function | None) -> int | None:
        """Its index among the scored rows."""
        return self._numbers.get((file, function.start_line, function.digest)) if function else None


def tally(
    trial: Trial, subject: Subject, rows: Sequence[Scored], parsed: Facts
) -> tuple[Mutation, list[Check], list[Scored]]:
    """The counts, the engine's checks, and `rows` with their effective CRAP."""
    finder, rows = RowFinder(rows, parsed), list(rows)
    statuses: Counter[str] = Counter()
    findings = []
    for mutant in trial.mutants:
        function = finder.function(mutant.file, mutant.line, mutant.column)
        number = finder.number(mutant.file, function)
        if number is None and (function or not _in_scope(mutant, subject, parsed)):
            continue
        statuses[mutant.status] += 1
        if mutant.status == "survived":
            findings.append(_survivor(mutant, function, subject))
            if number is not None:
                rows[number] = with_survivor(rows[number])
    counts = summed(statuses)
    return counts, [*trial.checks, *_verdict(counts, findings, explained=bool(trial.checks))], rows


def summed(statuses: Counter[str]) -> Mutation:
    judged = statuses["killed"] + statuses["survived"]
    if not statuses.total():
        return Mutation()
    score = round(statuses["killed"] / judged, 4) if judged else None
    return Mutation(status="partial" if statuses["left"] else "ran", score=score, **statuses)


def _in_scope(mutant: Mutant, subject: Subject, parsed: Facts) -> bool:
    """For a mutant outside every function."""
    changes = subject.scope.changes
    if mutant.file not in parsed or not subject.scope.holds(mutant.file):
        return False
    return not changes or mutant.line in changes.changed_lines(mutant.file)


def _verdict(counts: Mutation, findings: Sequence[Finding], explained: bool) -> list[Check]:
    if counts.score is not None:
        return [Check("mutation", findings=tuple(findings))]
    if explained:
        return []
    reason = f"no mutant was killed or survived: {counts.summary}" if counts.summary else "nothing to mutate"
    return [Check("mutation", "skipped", reason)]


def _survivor(mutant: Mutant, function: Function | None, subject: Subject) -> Finding:
    before = mutant.before or "".join(
        split_lines((subject.workspace.root / mutant.file).read_bytes())[mutant.line - 1 : mutant.line]
    )
    return finding(
        "mutation.survivor",
        f"No test failed on this change: {mutant.description}",
        file=mutant.file,
        line=mutant.line,
        symbol=function.symbol if function else None,
        evidence={"before": before, "after": mutant.after},
    )
