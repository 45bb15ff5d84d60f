"""Has mutants tried, and records what came of them."""

from collections.abc import Sequence
from dataclasses import replace

from scorecard.analysis.assemble import Results
from scorecard.analysis.mutation_run import run_builtin
from scorecard.analysis.mutation_tool import ToolRun, find_mutator
from scorecard.analysis.tools import open_tools
from scorecard.engines.crap import Scored
from scorecard.engines.mutation.choose import plan_mutants, rows_to_mutate
from scorecard.engines.mutation.tally import RowFinder, Trial, tally
from scorecard.engines.subject import Subject
from scorecard.model import Check
from scorecard.pack import Mutator, Pack
from scorecard.progress import Progress
from scorecard.rules import unavailable
from scorecard.run.stop import Stop


def try_mutants(subject: Subject, results: Results, stop: Stop, progress: Progress) -> Trial:
    rows = rows_to_mutate(subject, results.rows, results.parsed)
    if not rows:
        changed = "changed " if subject.config.mutation.mode == "diff" else ""
        return Trial(checks=[Check("mutation", "skipped", f"no {changed}function to mutate")])
    if obstacle := _obstacle([check for check in results.checks if check.engine == "tests"]):
        return Trial(checks=[obstacle])
    with stop.child(subject.config.mutation.budget_seconds) as budget:
        return _with_each_mutator(subject, results, rows, budget, progress)


def _with_each_mutator(
    subject: Subject, results: Results, rows: Sequence[Scored], stop: Stop, progress: Progress
) -> Trial:
    """The built-in mutator gets the rows that no pack's own tool takes."""
    with open_tools(subject, stop) as tools:
        mutators = {pack.name: find_mutator(subject, tools, pack) for pack in subject.packs}
    parts: list[Trial] = []
    for pack in subject.packs:
        own, others = _split(rows, pack, subject, results)
        if own and isinstance(mutator := mutators[pack.name], Mutator):
            trial, left_over = ToolRun(subject, pack, mutator, results.parsed, stop).attempt(own, progress)
            parts.append(trial)
            if left_over is not None:
                rows = others
                parts.append(_builtin(replace(subject, shard=(1, 1)), results, left_over, stop, progress))
    return _joined([*parts, _builtin(subject, results, rows, stop, progress)])


def _split(rows: Sequence[Scored], pack: Pack, subject: Subject, results: Results) -> tuple[list[Scored], list[Scored]]:
    """The rows that this pack tests, and the rest."""
    files = {file for file in {scored.row.file for scored in rows} if _tester(file, subject, results) is pack}
    return [one for one in rows if one.row.file in files], [one for one in rows if one.row.file not in files]


def _joined(parts: Sequence[Trial]) -> Trial:
    trial = Trial()
    for part in parts:
        trial.mutants += part.mutants
        trial.checks += part.checks
        trial.runs += part.runs
    return trial


def in_chosen_rows(supplied: Trial, subject: Subject, results: Results) -> Trial:
    """A report may hold more than `--mutation diff` asks about."""
    if subject.config.mutation.mode != "diff":
        return supplied
    finder = RowFinder(rows_to_mutate(subject, results.rows, results.parsed), results.parsed)
    places = ((one, finder.function(one.file, one.line, one.column)) for one in supplied.mutants)
    return Trial([one for one, row in places if finder.number(one.file, row) is not None], supplied.checks)


def record_trial(trial: Trial, subject: Subject, results: Results) -> None:
    results.mutation, checks, results.rows = tally(trial, subject, results.rows, results.parsed)
    results.checks += checks
    results.runs += trial.runs


def _obstacle(suites: Sequence[Check]) -> Check | None:
    """Tests that fail anyway would seem to kill every mutant."""
    for suite in suites:
        if suite.state == "blocked":
            return Check("mutation", "blocked", suite.reason)
        if suite.findings:
            reason = "the tests fail before any mutation" if suite.state == "ran" else "the tests could not run"
            return unavailable("mutation", reason, "Make the tests pass first.", broken=True)
    if not any(suite.state == "ran" for suite in suites):
        return Check("mutation", "skipped", f"no test ran: {suites[0].reason}")
    return None


def _builtin(subject: Subject, results: Results, rows: Sequence[Scored], stop: Stop, progress: Progress) -> Trial:
    """The cap comes before the split into shards, so that together they try what a single run would."""
    settings, (index, count) = subject.config.mutation, subject.shard
    measured = ("coverage", "ran") in {(check.engine, check.state) for check in results.checks}
    planned = plan_mutants(subject, rows, measured)
    chosen = planned[: settings.max_mutants][index - 1 :: count]
    trial = Trial([one.ended("left") for one in planned[index - 1 :: count][len(chosen) :]])
    for pack in subject.packs:
        if own := [one for one in chosen if _tester(one.file, subject, results) is pack]:
            trial = _joined([trial, run_builtin(subject, pack, own, stop, progress)])
    was_tried = any(mutant.status != "left" for mutant in trial.mutants)
    return trial if was_tried or not trial.checks else Trial(checks=trial.checks)


def _tester(file: str, subject: Subject, results: Results) -> Pack:
    """A shell line runs as the first pack's tests."""
    if subject.config.commands.test is not None:
        return subject.packs[0]
    language = results.parsed[file].language
    return next((pack for pack in subject.packs if language in pack.languages), subject.packs[0])
