"""Has each pack plan its stages, and runs them."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path

from scorecard.engines.subject import Subject
from scorecard.errors import ReportError
from scorecard.pack import Folder, Missing, Nothing, Pack, Plan, Project
from scorecard.progress import Progress
from scorecard.run.container import open_container
from scorecard.run.custom import custom_plan, fresh_reports
from scorecard.run.host import HostRunner
from scorecard.run.kept import KeptFolders
from scorecard.run.placement import Placed, Standby, place
from scorecard.run.runner import Runner
from scorecard.run.scanners import configured_scanners
from scorecard.run.stages import run_stages
from scorecard.run.step import Outcome
from scorecard.run.stop import Stop
from scorecard.store import Store
from scorecard.workspace.git import without_repository
from scorecard.workspace.layout import Role
from scorecard.workspace.leftovers import not_leaving
from scorecard.workspace.reach import folders_in_reach
from scorecard.workspace.scratch import private_folder

COMMAND_KEYS = {"compile": "compile", "tests": "test", "lint": "lint"}
"""Each stage's engine, in order, with its key under `[commands]`."""

Outcomes = dict[str, Outcome]
"""One pack's, by engine."""


@contextmanager
def open_tools(subject: Subject, stop: Stop, *, fail_fast: bool = False) -> Iterator["Tools"]:
    with private_folder() as scratch:
        host = HostRunner(subject.workspace.root, scratch, stop, _project_environment())
        kept = KeptFolders(Store(subject.workspace.root), scratch)
        with closing(kept), closing(host), closing(Standby(partial(_container, subject, scratch, stop))) as standby:
            yield Tools(
                subject, host, standby if subject.config.container.enabled else None, scratch, kept, stop, fail_fast
            )


def _project_environment() -> dict[str, str]:
    """pre-commit activates the environment that it made for sc, which has none of the project's packages."""
    env = without_repository(os.environ)
    active = Path(env.get("VIRTUAL_ENV", ""))
    if env.get("PRE_COMMIT") and active.name.startswith("py_env-"):
        del env["VIRTUAL_ENV"]
        env["PATH"] = env.get("PATH", "").removeprefix(f"{active / 'bin'}{os.pathsep}")
    return env


def _container(subject: Subject, scratch: Path, stop: Stop) -> AbstractContextManager[Runner]:
    workspace = subject.workspace
    return open_container(workspace.root, scratch, stop, subject.config.container, folders_in_reach(workspace))


class Tools:
    def __init__(
        self,
        subject: Subject,
        host: HostRunner,
        standby: Standby | None,
        scratch: Path,
        kept: KeptFolders,
        stop: Stop,
        fail_fast: bool,
    ) -> None:
        self._subject = subject
        self._kept = kept
        self.host = host
        self._standby = standby
        self.scratch = scratch
        self._fail_fast = fail_fast
        self.mutated: str | None = None
        self._stop = stop

    def run(self, scored: Sequence[str], progress: Progress) -> list[Outcomes]:
        """`scored` are the files whose coverage is wanted."""
        pattern = self._subject.config.commands.coverage
        read_named_report = (
            fresh_reports(self._subject.workspace.root, pattern) if pattern and self._subject.packs else None
        )
        results = [self._run_pack(pack, scored, progress) for pack in self._subject.packs]
        if read_named_report and not (tests := results[0]["tests"]).instead:
            try:
                tests.coverage, tests.no_coverage = read_named_report(), None
            except ReportError as error:
                tests.no_coverage = Missing(str(error), "Make the test command write that report.")
        return results

    def place(self, pack: Pack, engine: str, scored: Sequence[str]) -> Placed:
        """The step that would run for a stage, and where."""
        planner = partial(self.plan, pack, engine, scored)
        return place(planner, self.host, self._standby, partial(self._tests_may_move, pack, scored))

    def _tests_may_move(self, pack: Pack, scored: Sequence[str]) -> bool:
        commands = self._subject.config.commands
        project = self.project(pack, scored, self.host)
        pack_measures = commands.test is None and not commands.coverage
        return pack_measures and bool(project.scored) and not pack.dependencies_on_host(project)

    def plan(self, pack: Pack, engine: str, scored: Sequence[str], runner: Runner) -> Plan:
        config = self._subject.config
        if not config.runs(engine):
            return Nothing("turned off")
        line = getattr(config.commands, COMMAND_KEYS[engine])
        if line is None and engine in self._subject.delegated:
            return Nothing("it only calls the members, which are run themselves")
        if line is None:
            project = self.project(pack, scored, runner)
            plan: Plan = getattr(pack, engine)(project)
            runner.adopt(project.out)
            return plan
        # With several packs, a shell line stands for that stage in all of them.
        return custom_plan(COMMAND_KEYS[engine], line if pack is self._subject.packs[0] else "")

    def _run_pack(self, pack: Pack, scored: Sequence[str], progress: Progress) -> Outcomes:
        placers = {engine: partial(self.place, pack, engine, scored) for engine in COMMAND_KEYS}
        if pack is self._subject.packs[0] and self._subject.config.runs("lint"):
            scanners = configured_scanners(Folder(self._subject.workspace.root, self._subject.inventory.own_files))
            placers |= {name: partial(self._place_scanner, pack, planner) for name, planner in scanners.items()}
        with not_leaving(self._subject.workspace, pack.leaves):
            return run_stages(placers, self._stop, progress)

    def _place_scanner(self, pack: Pack, planner: Callable[[Project], Plan]) -> Placed:
        return place(lambda runner: planner(self.project(pack, [], runner)), self.host, None, lambda: False)

    def project(self, pack: Pack, scored: Sequence[str], runner: Runner) -> Project:
        inventory, original = self._subject.inventory, self._subject.workspace.original
        sources = inventory.paths(Role.SHIPPED, pack.languages)
        store = Store(self._subject.workspace.root)
        return Project(
            root=self._subject.workspace.root,
            files=inventory.own_files,
            sources=sources,
            tests=inventory.paths(Role.TEST, pack.languages),
            scored=sorted(set(sources).intersection(scored)),
            out=Path(tempfile.mkdtemp(dir=self.scratch)),
            env=runner.env,
            ask=runner.ask,
            which=runner.which,
            remember=store.remember,
            recall=store.load,
            fail_fast=self._fail_fast,
            mutated=self.mutated,
            original=(original.original or original).root if original else None,
            kept_folder=lambda name, key: self._kept.folder(f"{name}-{runner.name}", key),
        )
