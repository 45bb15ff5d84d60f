"""Runs one step's commands, and says what came of them."""

import os.path
import shlex
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from scorecard.errors import ReportError
from scorecard.formats.records import Diagnostic, FileCoverage, TestResult
from scorecard.model import Run
from scorecard.pack import Command, Later, Missing, Nothing, Output, Reading, Step
from scorecard.run.host import NOT_FOUND
from scorecard.run.runner import Runner, tail
from scorecard.run.stop import Stop

Located = TypeVar("Located", Diagnostic, TestResult)


@dataclass(frozen=True)
class Broken(Missing):
    """The tool crashed or ran out of time."""

    output: str = ""


@dataclass(frozen=True)
class Blocked(Nothing):
    reason: str = "blocked by a failed build"


_NO_FILES = Nothing("there are no files to check")
OUT_OF_TIME = Broken("it ran out of time", "Look for a command that hangs, or raise --budget-seconds.")


@dataclass(frozen=True)
class Unexplained:
    """A command that reported problems, none of which could be read."""

    command: str
    exit_code: int
    output: str


@dataclass
class Outcome:
    instead: Missing | Nothing | None = None
    """Why the step gave no answer, or only part of one."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    tests: list[TestResult] = field(default_factory=list)
    unexplained: list[Unexplained] = field(default_factory=list)
    coverage: list[FileCoverage] = field(default_factory=list)
    no_coverage: Missing | None = None
    runs: list[Run] = field(default_factory=list)

    @property
    def found_problems(self) -> bool:
        return bool(self.diagnostics or self.unexplained) or any(test.outcome == "failed" for test in self.tests)


class StepRun:
    def __init__(self, engine: str, runner: Runner, stop: Stop) -> None:
        self._engine = engine
        self._runner = runner
        self._stop = stop

    def run(self, step: Step) -> Outcome:
        with ThreadPoolExecutor(1) as pool:
            beside = pool.submit(self._run_all, step.beside)
            outcome = self._run_all(step.commands)
        if not outcome.instead:
            self._add_coverage(outcome, step, beside.result())
        return outcome

    def _add_coverage(self, outcome: Outcome, step: Step, beside: Outcome) -> None:
        for part in (beside, self._run_all(step.collect)):
            outcome.runs += [replace(run, engine="coverage") for run in part.runs]
            outcome.coverage += part.coverage
            outcome.no_coverage = outcome.no_coverage or _coverage_fault(part)
        if outcome.no_coverage or isinstance(step.coverage, Missing):
            outcome.no_coverage = step.coverage if isinstance(step.coverage, Missing) else outcome.no_coverage
        elif step.coverage:
            try:
                outcome.coverage += step.coverage()
            except (ReportError, FileNotFoundError) as error:
                fix = getattr(error, "fix", None) or "Run the tests under coverage by hand to see why."
                outcome.no_coverage = Broken(_unreadable(error), fix)

    def _run_all(self, planned: Sequence[Command | Later]) -> Outcome:
        """One command with nothing to check does not hide what the others did."""
        outcome = Outcome()
        answers: list[Nothing | None] = []
        for command in _in_turn(planned):
            instead = self._run_batches(command, outcome) if isinstance(command, Command) else command
            if isinstance(instead, Missing | Blocked):
                outcome.instead = instead
                return outcome
            prepares = isinstance(command, Command) and command.prepares
            if prepares and outcome.found_problems:
                return outcome
            if instead or not prepares:
                answers.append(instead)
        outcome.instead = _overall(answers)
        return outcome

    def _run_batches(self, command: Command, outcome: Outcome) -> Missing | Nothing | None:
        answers: list[Nothing | None] = [_NO_FILES]
        for files in _batches(command):
            instead = self._run_one(command, files, outcome)
            if isinstance(instead, Missing | Blocked):
                return instead
            answers.append(instead)
        return _overall(answers)

    def execute(self, command: Command, files: Sequence[str] = ()) -> tuple[Output, Run]:
        """The run has no exit code if it was stopped."""
        started = time.monotonic()
        output = self._runner.run([*command.argv, *files], self._runner.root / command.cwd, command.env, self._stop)
        return output, Run(
            engine=self._engine,
            command=self._runner.without_scratch(self._shown(command, files)),
            runner=self._runner.name,
            exit_code=None if self._stop.reason else output.exit_code,
            duration_ms=round((time.monotonic() - started) * 1000),
        )

    def _run_one(self, command: Command, files: Sequence[str], outcome: Outcome) -> Missing | Nothing | None:
        output, run = self.execute(command, files)
        outcome.runs.append(run)
        if run.exit_code is None:
            blocked = self._stop.reason == "blocked"
            return Blocked() if blocked else Broken(OUT_OF_TIME.reason, OUT_OF_TIME.fix, tail(output))
        return _interpret(command, command.by_hand or run.command, output, outcome)

    def _shown(self, command: Command, files: Sequence[str]) -> str:
        argv = command.argv
        line = argv[2] if tuple(argv[:2]) == ("/bin/sh", "-c") and len(argv) == 3 else shlex.join(argv)
        return f"{line} <{len(files)} files>" if len(files) > 3 else " ".join([line, *map(shlex.quote, files)])


def _in_turn(planned: Sequence[Command | Later]) -> Iterator[Command | Missing | Nothing]:
    for each in planned:
        commands = [each] if isinstance(each, Command) else each()
        yield from [commands] if isinstance(commands, Missing | Nothing) else commands


def _overall(answers: Sequence[Nothing | None]) -> Nothing | None:
    """Why nothing was checked, or None if something was. A tool's own reason is the more telling."""
    if not answers or None in answers:
        return None
    return next((answer for answer in reversed(answers) if answer is not _NO_FILES), _NO_FILES)


def _batches(command: Command) -> Iterator[Sequence[str]]:
    if command.files is None:
        yield ()
        return
    files = [f"./{name}" if name.startswith("-") else name for name in command.files]  # or it would be an option
    for start in range(0, len(files), command.files_per_run):
        yield files[start : start + command.files_per_run]


def _interpret(command: Command, shown: str, output: Output, outcome: Outcome) -> Missing | Nothing | None:
    try:
        reading = command.read(output)
    except (ReportError, FileNotFoundError) as error:
        if output.exit_code == 0:
            return Broken(_unreadable(error), f"Run `{shown}` by hand to see why.", tail(output))
        reading = Reading()
    if reading.instead:
        return reading.instead
    outcome.diagnostics += _from_folder(command.cwd, reading.diagnostics)
    outcome.tests += _from_folder(command.cwd, reading.tests)
    outcome.coverage += reading.coverage
    explained = reading.passed or reading.diagnostics or any(test.outcome == "failed" for test in reading.tests)
    if output.exit_code == 0 or explained:
        return None
    return _unexplained(command, Unexplained(shown, output.exit_code, tail(output)), outcome)


def _unexplained(command: Command, failure: Unexplained, outcome: Outcome) -> Missing | None:
    if failure.exit_code in command.found:
        outcome.unexplained.append(failure)
        return None
    if failure.exit_code == NOT_FOUND:
        last_line = failure.output.rpartition("\n")[2]
        return Missing(f"a program is missing ({last_line})", "Install it, or put it on PATH.")
    ending = f"exit code {failure.exit_code}" if failure.exit_code > 0 else f"signal {-failure.exit_code}"
    return Broken(f"the tool crashed with {ending}", f"Run `{failure.command}` by hand to see why.", failure.output)


def _coverage_fault(part: Outcome) -> Missing | None:
    if isinstance(part.instead, Missing):
        return part.instead
    for failure in part.unexplained:
        return Broken("the coverage tool failed", f"Run `{failure.command}` by hand to see why.", failure.output)
    return None


def _unreadable(error: Exception) -> str:
    return "the tool wrote no report" if isinstance(error, FileNotFoundError) else str(error)


def _from_folder(cwd: str, records: Sequence[Located]) -> Sequence[Located]:
    if cwd == ".":
        return records
    return [
        replace(record, file=record.file and os.path.normpath(os.path.join(cwd, record.file))) for record in records
    ]
