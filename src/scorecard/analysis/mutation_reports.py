"""Matches the mutants that a tool reports with the tree's files."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from scorecard.analysis.supplied import changed_since
from scorecard.engines.mutation.tally import Trial
from scorecard.errors import ReportError, ScorecardError
from scorecard.formats.mutant import Mutant
from scorecard.formats.mutants import read_entries
from scorecard.formats.mutants.reported import Reported
from scorecard.model import Check
from scorecard.rules import unavailable
from scorecard.text import counted, split_lines
from scorecard.workspace.files import Workspace
from scorecard.workspace.report_paths import PathMatcher, without_strays

NO_MUTATE = "sc:no-mutate"

_MOST_TELLING_FIRST = ("killed", "timeout", "survived", "unviable", "uncovered", "left")
_RUN_AGAIN = "Run the mutation tool again, to its end, on this checkout."


@dataclass
class Matched:
    """What one report says of the tree."""

    mutants: list[Mutant] = field(default_factory=list)
    files: set[str] = field(default_factory=set)
    misquoted: set[str] = field(default_factory=set)
    """The files that the report quotes otherwise than they are."""
    misfits: set[str] = field(default_factory=set)
    """The files that lack what a mutant says it changed."""
    ties: dict[str, tuple[str, ...]] = field(default_factory=dict)
    unknown: set[str] = field(default_factory=set)


def match_mutants(reported: Sequence[Reported], root: Path, files: Sequence[str]) -> Matched:
    matcher, matched = PathMatcher(root, files), Matched()
    names = list(dict.fromkeys((one.file, one.roots) for one in reported))
    matches = dict(zip(names, without_strays([matcher.resolve(*name) for name in names]), strict=True))
    lines_of = cache(lambda file: split_lines((root / file).read_bytes()))
    for one in reported:
        match = matches[one.file, one.roots]
        if match.file:
            _place(one, match.file, lines_of(match.file), matched)
        elif match.files:
            matched.ties[one.file] = match.files
        elif not match.foreign:
            matched.unknown.add(one.file)
    return matched


def _place(one: Reported, file: str, lines: Sequence[str], matched: Matched) -> None:
    if one.quoted and one.before.split("\n") != lines[one.line - 1 : one.line + one.before.count("\n")]:
        matched.misquoted.add(file)
    if not 1 <= one.line <= len(lines):
        if not file.endswith(".kt"):  # Kotlin numbers the code that it inlines from past the end of the file.
            matched.misfits.add(file)
        return
    matched.files.add(file)
    if (change := one.changed(lines)) is None:
        matched.misfits.add(file)
    before, after = change or ("", "")
    if NO_MUTATE not in lines[one.line - 1]:
        bare = Mutant(file=file, line=one.line, column=one.column, status=one.status, description=one.description)
        matched.mutants.append(replace(bare, before=before, after=after))


def merged(reports: Iterable[Sequence[Mutant]]) -> list[Mutant]:
    """A mutant that is in several reports counts once, and is killed if any suite kills it."""
    best: dict[tuple[Mutant, int], Mutant] = {}
    for mutants in reports:
        alike: Counter[Mutant] = Counter()  # PIT cannot tell apart two changes of one kind on a line.
        for mutant in mutants:
            alike[change := replace(mutant, status="left")] += 1
            key = change, alike[change]
            best[key] = min(best.get(key, mutant), mutant, key=lambda one: _MOST_TELLING_FIRST.index(one.status))
    return sorted(best.values(), key=lambda one: (one.file, one.line, one.column or 0, one.description, one.after))


def notice(part: str, reason: str, fix: str, output: str = "") -> Check:
    """Says which `part` of the engine did not run, and leaves the gate to the mutants that were tried."""
    (found,) = unavailable("mutation", reason, fix, output=output).findings
    found = replace(found, message=reason, evidence=found.evidence | {"part": part})
    return Check("mutation", "skipped", reason, (found,))


class SuppliedMutants:
    """`--mutation-report`, matched once against the whole tree so that no sub-project claims a namesake."""

    def __init__(self, reports: Sequence[Path], workspace: Workspace) -> None:
        self._reports = {report: _read(report, workspace) for report in reports}
        self._mutants = merged(matched.mutants for matched in self._reports.values())
        for report, matched in self._reports.items():
            matched.misfits |= changed_since(report, matched.files, workspace)[1]

    def trial(self, prefix: str, project: Workspace) -> Trial:
        """For the project whose files start with `prefix`."""
        own = {prefix + file: file for file in project.files if project.owns(file)}
        trial = Trial([replace(one, file=own[one.file]) for one in self._mutants if one.file in own])
        if left := sum(one.status == "left" for one in trial.mutants):
            trial.checks.append(_doubt(f"the report has {counted(left, 'mutant')} with no verdict"))
        for report, matched in self._reports.items():
            trial.checks += _doubts(report, matched, own.keys())
        return trial


def _read(report: Path, workspace: Workspace) -> Matched:
    if not report.exists():
        raise ScorecardError(f"there is no mutation report {report}. Run the mutation tool first.")
    if report.is_dir():
        raise ReportError(f"{report} is a folder. Name the mutation report in it, such as outcomes.json.")
    if not (entries := read_entries(report)):
        raise ReportError(f"{report} has no mutants. {_RUN_AGAIN}")
    reported = list(filter(None, entries))
    matched = match_mutants(reported, workspace.root, workspace.files)
    if matched.misquoted:
        raise ReportError(f"{report} was made from another version of {min(matched.misquoted)}. {_RUN_AGAIN}")
    if reported and not (matched.files or matched.ties):
        raise ReportError(
            f"no mutant in {report} is in this tree (the first is at {reported[0].file}:{reported[0].line}).\n"
            "Run sc at the root of the project that the report was made from."
        )
    return matched


def _doubts(report: Path, matched: Matched, own: Iterable[str]) -> Iterable[Check]:
    """A survivor may be hidden, so the gate cannot pass."""
    own = set(own)
    if stale := matched.misfits & own:
        yield _doubt(f"{min(stale)} is not as it was when {report} was written")
    if tie := next((name for name, files in sorted(matched.ties.items()) if own.intersection(files)), None):
        reason = f"{tie} in {report} could be {' or '.join(matched.ties[tie][:3])}"
        yield _doubt(reason, "Run sc in the folder that the report was made from.")
    if matched.unknown and matched.files & own:
        absent = f"{counted(len(matched.unknown), 'file')} that this tree lacks, such as {min(matched.unknown)}"
        yield notice("some reported mutants", f"{report} has mutants in {absent}; they are not counted", _RUN_AGAIN)


def _doubt(reason: str, fix: str = _RUN_AGAIN) -> Check:
    return unavailable("mutation", reason, fix, broken=True)
