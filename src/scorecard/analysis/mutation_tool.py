"""Runs a pack's own mutation tool in a scratch copy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, TypeVar

from msgspec import structs

from scorecard.analysis.mutation_bench import Pace, Unfit, isolate, open_bench
from scorecard.analysis.mutation_reports import match_mutants, merged, notice
from scorecard.analysis.tools import Tools, open_tools
from scorecard.engines.crap import Scored
from scorecard.engines.mutation.tally import RowFinder, Trial
from scorecard.engines.subject import Facts, Subject
from scorecard.errors import ReportError
from scorecard.formats.mutant import Mutant
from scorecard.formats.mutants.reported import Reported
from scorecard.pack import Job, Lines, Missing, Mutator, Pack, Project
from scorecard.progress import Progress
from scorecard.rules import unavailable
from scorecard.run.runner import tail
from scorecard.run.step import StepRun
from scorecard.run.stop import Stop
from scorecard.text import counted
from scorecard.workspace.replica import replica

Answer = TypeVar("Answer")

_USE_BUILTIN = 'set mutation.tool = "builtin"'


def find_mutator(subject: Subject, tools: Tools, pack: Pack) -> Mutator | Missing | None:
    """None if only the built-in mutator will do. A tool would run the tests its own way, not by `commands.test`."""
    config = subject.config
    if config.mutation.tool == "builtin" or config.commands.test is not None:
        return None
    return pack.mutator(tools.project(pack, (), tools.host))


class Attempt(NamedTuple):
    trial: Trial
    left_over: Sequence[Scored] | None
    """This shard's rows, if the tool failed on them. None if it took no rows, in this shard or any other."""


class _GaveUp(Exception):
    def __init__(self, reason: str, fix: str = f"Run it by hand to see why, or {_USE_BUILTIN}.", output: str = ""):
        self.reason, self.fix, self.output = reason, fix, output


class ToolRun:
    def __init__(self, subject: Subject, pack: Pack, mutator: Mutator, parsed: Facts, stop: Stop) -> None:
        self._subject, self._pack, self._mutator, self._parsed, self._stop = subject, pack, mutator, parsed, stop
        self._trial = Trial()

    def attempt(self, rows: Sequence[Scored], progress: Progress) -> Attempt:
        """Every shard counts all the mutants, so that all choose the same mutator."""
        name, share = self._mutator.name, None
        try:
            with self._copy() as (tools, project):
                with progress(f"{name}: counting mutants"):
                    count = self._count(tools, project, rows)
                share = self._share(rows)
                if count and share:
                    with progress(f"{name}: {counted(count, 'mutant')}"):
                        self._trial.mutants = self._try(tools, project, share)
        except _GaveUp as failure:
            if not self._stop.reason:
                reason = f"{name} {failure.reason}, so the built-in mutator was used"
                self._trial.checks.append(notice(name, reason, failure.fix, failure.output))
                return Attempt(self._trial, share)
            fix = f"Raise mutation.budget_seconds, or {_USE_BUILTIN}."
            self._trial.checks.append(unavailable("mutation", f"{name} ran out of time", fix, broken=True))
        return Attempt(self._trial, ())

    @contextmanager
    def _copy(self) -> Iterator[tuple[Tools, Project]]:
        workspace = self._subject.workspace
        with replica(workspace) as copy, open_tools(replace(self._subject, workspace=copy), self._stop) as tools:
            isolate(tools, self._pack, workspace.root)
            yield (
                tools,
                replace(tools.project(self._pack, (), tools.host), workers=self._subject.config.mutation.workers),
            )

    def _count(self, tools: Tools, project: Project, rows: Sequence[Scored]) -> int:
        count = sum(self._answer(tools, job) for job in self._mutator.count(project, _lines(rows)))
        if count > (most := self._subject.config.mutation.max_mutants):
            fix = f"Raise mutation.max_mutants to {count}, or {_USE_BUILTIN}."
            raise _GaveUp(f"would try {count:,} mutants, over the limit of {most:,}", fix)
        return count

    def _share(self, rows: Sequence[Scored]) -> Sequence[Scored]:
        index, count = self._subject.shard
        if not self._mutator.whole_files:
            return rows[index - 1 :: count]
        files = set(sorted({scored.row.file for scored in rows})[index - 1 :: count])
        return [scored for scored in rows if scored.row.file in files]

    def _try(self, tools: Tools, project: Project, rows: Sequence[Scored]) -> list[Mutant]:
        reports = [self._answer(tools, job, partial_will_do=True) for job in self._mutator.run(project, _lines(rows))]
        finder = RowFinder(rows, self._parsed)
        mutants, on_lines_that_ran = [], False
        for one in merged(self._placed(report, project) for report in reports):
            if (number := finder.number(one.file, finder.function(one.file, one.line, one.column))) is not None:
                mutants.append(one)
                on_lines_that_ran |= _ran(rows[number], one.line)
        self._check(mutants, on_lines_that_ran)
        return mutants

    def _placed(self, report: Sequence[Reported], project: Project) -> list[Mutant]:
        matched = match_mutants(report, project.root, self._subject.workspace.files)
        if matched.ties or matched.misfits or matched.misquoted or (report and not matched.files):
            raise _GaveUp("reported mutants that do not match the project's files")
        return matched.mutants

    def _check(self, mutants: Sequence[Mutant], on_lines_that_ran: bool) -> None:
        """A run that killed nothing may never have reached the code."""
        statuses = {one.status for one in mutants}
        if self._stop.reason and statuses <= {"left", "uncovered"}:
            raise _GaveUp("ran out of time")
        if statuses == {"uncovered"} and on_lines_that_ran:
            raise _GaveUp("found no test for code that the tests run")
        if self._mutator.may_miss_the_copy and "survived" in statuses and "killed" not in statuses:
            self._prove_loaded(mutants)

    def _prove_loaded(self, mutants: Sequence[Mutant]) -> None:
        files = sorted({one.file for one in mutants if one.status == "survived"})
        try:
            with open_bench(self._subject, self._pack, files, Pace(), self._stop) as bench:
                bench.prepare()
                loaded = any(map(bench.is_loaded, files))
        except Unfit:
            loaded = False
        if self._stop.reason or not loaded:
            raise _GaveUp(f"killed nothing, and the tests were not seen to load {files[0]} from a copy")

    def _answer(self, tools: Tools, job: Job[Answer], partial_will_do: bool = False) -> Answer:
        output, run = StepRun("mutation", tools.host, self._stop).execute(job.command)
        self._trial.runs.append(structs.replace(run, command=_as_if_in_place(run.command, tools)))
        if self._stop.reason and not partial_will_do:
            raise _GaveUp("ran out of time")
        said = _as_if_in_place(tail(output), tools)
        if run.exit_code not in (None, 0, *job.command.found):
            raise _GaveUp(f"failed with exit code {run.exit_code}", output=said)
        try:
            return job.read(output)
        except FileNotFoundError:
            raise _GaveUp("wrote no report", output=said) from None
        except ReportError as error:
            raise _GaveUp("gave an answer that cannot be read", output=f"{said}\n{error}") from None


def _as_if_in_place(text: str, tools: Tools) -> str:
    """The copy has a random name, which would make equal runs report differently."""
    return tools.host.without_scratch(text).replace(str(tools.host.root), ".")


def _ran(scored: Scored, line: int) -> bool:
    return bool(scored.measure.covered) and line not in scored.row.uncovered_lines


def _lines(rows: Sequence[Scored]) -> Lines:
    lines: dict[str, list[range]] = defaultdict(list)
    for file, start, end in sorted((one.row.file, one.row.start_line, one.row.end_line) for one in rows):
        spans = lines[file]
        if spans and start < spans[-1].stop:
            start, end = spans[-1].start, max(end, spans.pop().stop - 1)
        spans.append(range(start, end + 1))
    return dict(lines)
