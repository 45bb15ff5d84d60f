"""Which mutants to try, and in what order."""

import os
from bisect import bisect_right
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from scorecard.engines.crap import Scored
from scorecard.engines.mutation.tally import RowFinder
from scorecard.engines.rows import Candidate, changed_rows
from scorecard.engines.subject import Facts, Subject
from scorecard.errors import ScorecardError
from scorecard.facts import Edit, Function
from scorecard.formats.mutant import Mutant, MutantStatus
from scorecard.syntax import parse_files
from scorecard.workspace.base import find_base
from scorecard.workspace.changes import Changes


class Planned(NamedTuple):
    file: str
    edit: Edit
    covered: bool
    """A test is known to run it. Otherwise no coverage was measured."""

    def ended(self, status: MutantStatus) -> Mutant:
        edit = self.edit
        return Mutant(
            file=self.file,
            line=edit.line,
            column=edit.column,
            status=status,
            description=edit.description,
            before=edit.before,
            after=edit.after.rstrip("\n"),
        )


def changes_to_mutate(subject: Subject) -> Changes | None:
    """None in `full` mode. Without `--diff`, the base is found as a bare `--diff` would find it."""
    if subject.config.mutation.mode != "diff" or subject.scope.changes:
        return subject.scope.changes
    if not (git := subject.workspace.git):
        raise ScorecardError("--mutation diff needs git, and this folder is not in a repository. Use --mutation full.")
    return Changes(git, find_base(git, "", "HEAD", os.environ))


def rows_to_mutate(subject: Subject, rows: Sequence[Scored], parsed: Facts) -> list[Scored]:
    """Riskiest first."""
    changes = changes_to_mutate(subject)
    if changes and not subject.scope.changes:
        edited = [facts for facts in parsed.values() if facts.path in changes.edited]
        present = [Candidate(facts.path, *entry) for facts in edited for entry in enumerate(facts.functions)]
        finder = RowFinder(rows, parsed)
        numbers = {finder.number(row.file, row.function) for row in changed_rows(present, changes)}
        rows = [scored for number, scored in enumerate(rows) if number in numbers]
    return sorted(rows, key=lambda scored: (-scored.row.crap, scored.row.file, scored.row.start_line))


def plan_mutants(subject: Subject, rows: Sequence[Scored], measured: bool) -> list[Planned]:
    """In the order of `rows`. Where coverage was `measured`, only on the lines that ran."""
    rows = [scored for scored in rows if _may_have_run(scored, measured)]
    files = sorted({scored.row.file for scored in rows})
    parsed = dict(zip(files, parse_files(subject.workspace.root, files, {"mutations"}), strict=True))
    finder = RowFinder(rows, parsed)
    by_row: list[list[Planned]] = [[] for _ in rows]
    for file, facts in parsed.items():
        for edit in facts.mutations:
            number = finder.number(file, function := facts.functions[edit.row])
            if number is not None and not _never_ran(edit, function, rows[number]):
                by_row[number].append(Planned(file, edit, rows[number].row.basis == "measured"))
    return list(chain.from_iterable(by_row))


def _may_have_run(scored: Scored, measured: bool) -> bool:
    return bool(scored.measure.covered) or (scored.row.basis == "missing" and not measured)


def _never_ran(edit: Edit, function: Function, scored: Scored) -> bool:
    """Most tools report only the first line of a statement."""
    started = function.statements[: bisect_right(function.statements, (edit.line, edit.column))]
    return not {edit.line, *(line for line, _ in started[-1:])}.isdisjoint(scored.row.uncovered_lines)
