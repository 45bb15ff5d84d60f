"""One worker's scratch copy, and the ways of running the tests in it."""

import re
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

import msgspec

from scorecard.analysis.tools import Tools, open_tools
from scorecard.engines.mutation.choose import Planned
from scorecard.engines.mutation.draft import NOT_CODE, Draft, mutated
from scorecard.engines.mutation.outcome import is_contested, may_not_have_built, passed, status_of
from scorecard.engines.subject import Subject
from scorecard.formats.mutant import MutantStatus
from scorecard.pack import Pack, Step
from scorecard.run.runaway import Leash
from scorecard.run.server import Server, serve
from scorecard.run.step import Blocked, Outcome, StepRun
from scorecard.run.stop import Stop
from scorecard.workspace.litter import Litter
from scorecard.workspace.replica import replica

_SLOWDOWN = 3
_SPARE_SECONDS = 5
_RUNS_BETWEEN_CONTROLS = 15
_ANSWERS = ("killed", "survived", "timeout", "unviable")


class Unfit(Exception):
    """The tests do not pass in the copy with no mutant."""

    def __init__(self, outcome: Outcome, any_longer: bool = False) -> None:
        self.outcome = outcome
        self.any_longer = any_longer


@dataclass
class Pace:
    """How long a healthy run of the suite takes. The workers share it."""

    cold: float = 0
    """The first in a copy, which builds everything."""
    warm: float = 0
    """The slowest with a mutant."""
    whole: bool = False
    """One of those ran every test."""

    @property
    def limit(self) -> float:
        return _SLOWDOWN * (self.warm if self.whole else max(self.cold, self.warm)) + _SPARE_SECONDS


@contextmanager
def open_bench(subject: Subject, pack: Pack, files: Sequence[str], pace: Pace, stop: Stop) -> Iterator["Bench"]:
    """`files` are those that will be mutated."""
    with (
        replica(subject.workspace) as copy,
        open_tools(replace(subject, workspace=copy), stop, fail_fast=True) as tools,
        ExitStack() as serving,
    ):
        yield Bench(tools, subject, pack, files, pace, stop, serving)


class Bench:
    def __init__(
        self,
        tools: Tools,
        subject: Subject,
        pack: Pack,
        files: Sequence[str],
        pace: Pace,
        stop: Stop,
        serving: ExitStack,
    ) -> None:
        self._tools, self._pack, self._files, self._pace, self._stop = tools, pack, files, pace, stop
        self._commands = subject.config.commands
        self._draft = Draft(tools.host.root)
        self._leash = Leash(tools.scratch, tools.host.groups)
        self._serving = serving
        self._server: Server | None = None
        self.proven: set[str] = set()
        """The files that the tests have been seen to load from this copy."""
        self.contested: Outcome | None = None
        """A failure that another worker's tests may have caused."""
        self._served_kill: Planned | None = None
        self._plain_kill = False
        self._controlled = time.monotonic()
        isolate(tools, pack, (subject.workspace.original or subject.workspace).root)
        self._litter = Litter(tools.host.root, subject.workspace.files, Path(tools.host.env["TMPDIR"]))

    def prepare(self) -> None:
        """Raises `Unfit` unless the tests pass before any mutation."""
        started = time.monotonic()
        self._start_server()
        if not self._server:
            started = time.monotonic()
            self._run_unchanged()
        self._controlled = time.monotonic()
        self._pace.cold = max(self._pace.cold, self._controlled - started)
        self._litter.accept()

    def control(self, *, if_due: bool = False) -> None:
        """Raises `Unfit` if the tests have come to fail with no mutant, for then the latest kills prove nothing."""
        if if_due and time.monotonic() - self._controlled < _RUNS_BETWEEN_CONTROLS * self._pace.cold:
            return
        self._draft.restore()
        doubted = self._served_kill and self._answer(self._served_kill) != "survived"
        if (doubted or self._plain_kill) and not passed(outcome := self._run("tests", self._stop)):
            raise Unfit(outcome, any_longer=True)
        self._served_kill, self._plain_kill, self._controlled = None, False, time.monotonic()

    def try_mutant(self, planned: Planned) -> MutantStatus:
        content = mutated(self._draft.original(planned.file), planned.edit)
        if content is None:
            return "unviable"
        self._draft.write(planned.file, content)
        status = self._ask_server(planned) or self._run_suite(planned.file)
        if status == "killed":
            self.proven.add(planned.file)
        return "left" if self._stop.reason else status

    def is_loaded(self, file: str) -> bool:
        """Tests that pass with nonsense in a file do not use this copy of it."""
        self._draft.write(file, NOT_CODE)
        outcome, _ = self._guarded()
        self._litter.sweep()
        return not passed(outcome)

    def _start_server(self) -> None:
        self._serving.close()
        self._server = None
        if self._commands.test is not None or self._commands.compile:
            return
        project = self._tools.project(self._pack, self._files, self._tools.host)
        if command := self._pack.mutant_server(project):
            with self._leash.learning():
                server = self._serving.enter_context(serve(command, self._tools.host, project.out, self._stop))
                self._server = server if server.listen() == "ready" else None

    def _ask_server(self, planned: Planned) -> MutantStatus | None:
        answer = self._answer(planned)
        self._litter.sweep()
        if answer == "survived":
            self.proven.add(planned.file)
        elif answer == "killed":
            self._served_kill = planned
        return cast(MutantStatus, answer) if answer in _ANSWERS else None

    def _answer(self, planned: Planned) -> str:
        if not (server := self._server):
            return ""
        with self._leash.holding(server.stop):
            answer, _, remark = server.ask(msgspec.json.encode([planned.file, planned.edit.line])).partition(" ")
        answer = "timeout" if server.stop.reason else answer
        if (server.stop.reason or remark == "restart" or not answer) and not self._stop.reason:
            with self._draft.set_aside():
                self._start_server()
        return answer

    def _run_unchanged(self) -> None:
        with self._leash.learning():
            outcome = self._run("tests", self._stop)
        if not passed(outcome):
            raise Unfit(outcome)

    def _run_suite(self, file: str) -> MutantStatus:
        self._tools.mutated = file
        started = time.monotonic()
        outcome, stopped = self._guarded()
        self._tools.mutated = None
        self._litter.sweep()
        if stopped:
            return "timeout"
        status = status_of(outcome)
        self._pace.warm = max(self._pace.warm, time.monotonic() - started)
        self._pace.whole |= status == "survived"
        self._plain_kill = status == "killed" or (self._plain_kill and status != "survived")
        self.contested = outcome if status == "killed" and is_contested(outcome) else self.contested
        may_not_build = status == "killed" and may_not_have_built(outcome) and not self._commands.compile
        return "unviable" if may_not_build and self._run("compile", self._stop).diagnostics else status

    def _guarded(self) -> tuple[Outcome, bool]:
        """Also whether it had to be stopped."""
        with self._stop.child(self._pace.limit) as stop, self._leash.holding(stop):
            outcome, stopped = self._run("tests", stop), bool(stop.reason)
        for stream in (*self._tools.scratch.glob("*.out"), *self._tools.scratch.glob("*.err")):
            stream.unlink()
        return outcome, stopped

    def _run(self, engine: str, stop: Stop) -> Outcome:
        """A pack's tests build what they need. `commands.test` may count on `commands.compile`."""
        if engine == "tests" and self._commands.compile:
            built = self._run("compile", stop)
            if built.found_problems:
                return Outcome(Blocked(), built.diagnostics, unexplained=built.unexplained)
        step, runner, _ = self._tools.place(self._pack, engine, ())
        return StepRun(engine, runner, stop).run(step) if isinstance(step, Step) else Outcome(step)


def isolate(tools: Tools, pack: Pack, original: Path) -> None:
    """Search paths that name the project now name the copy, and no two workers share temporary files."""
    host = tools.host
    in_project = re.compile(rf"(?<![^:]){re.escape(str(original))}(?![^:/])")
    paths = {name: value for name, value in host.env.items() if name.endswith("PATH")}
    host.env = {**host.env, **{name: in_project.sub(lambda _: str(host.root), value) for name, value in paths.items()}}
    own = pack.isolation(tools.project(pack, (), host))
    host.env = {**host.env, **own, "TMPDIR": tempfile.mkdtemp(dir=tools.scratch)}
