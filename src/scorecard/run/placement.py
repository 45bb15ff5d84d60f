"""Chooses the step for a stage, and where it runs: on the host if it can, else in the tools container."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from typing import NamedTuple

from scorecard.pack import Missing, MissingTool, Nothing, Plan, Step
from scorecard.run.docker_api import ContainerError
from scorecard.run.runner import Runner

Planner = Callable[[Runner], Plan]
"""Plans a stage for the place where it would run."""


class Placed(NamedTuple):
    step: Step | Missing | Nothing
    runner: Runner
    unmeasured: "Placed | None" = None
    """The host's own way to run tests that were moved only for their coverage."""


class Standby:
    """The container, started when a stage first needs it."""

    def __init__(self, start: Callable[[], AbstractContextManager[Runner]]) -> None:
        self._start = start
        self._lock = threading.Lock()
        self._stack = ExitStack()
        self._state: Runner | str | None = None

    def get(self) -> Runner | str:
        """The runner, or why there is none."""
        with self._lock:
            if self._state is None:
                try:
                    self._state = self._stack.enter_context(self._start())
                except ContainerError as error:
                    self._state = str(error)
            return self._state

    def close(self) -> None:
        with self._lock:
            self._stack.close()


def place(planner: Planner, host: Runner, standby: Standby | None, may_move: Callable[[], bool]) -> Placed:
    """`may_move` says whether tests that the host can run, but not measure, are better run in the container."""
    here = Placed(choose_step(planner(host), host), host)
    if standby is None or not _lack(here.step) or (isinstance(here.step, Step) and not may_move()):
        return here
    container = standby.get()
    if isinstance(container, str):
        return _with_note(here, f"The tools container cannot stand in: {container}")
    return _better(here, Placed(choose_step(planner(container), container), container))


def _better(here: Placed, there: Placed) -> Placed:
    if isinstance(there.step, Step) and isinstance(here.step, Missing):
        return there
    if obstacle := _lack(there.step):
        return _with_note(here, f"In the tools container, {obstacle.reason}.")
    if isinstance(there.step, Nothing):
        return here
    return there._replace(unmeasured=_with_note(here, "The tests fail in the tools container."))


def choose_step(plan: Plan, runner: Runner) -> Step | Missing | Nothing:
    """The first step whose tools all work. If there is none: what the last and least demanding one lacks."""
    if isinstance(plan, Missing | Nothing):
        return plan
    answer: Missing | Nothing = Nothing("there is nothing to run")
    for step in plan:
        lacking = next((tool for tool in step.tools if runner.ask(*tool.probe) is None), None)
        if lacking is None:
            return step
        answer = lacking.missing
    return answer


def _lack(choice: Step | Missing | Nothing) -> Missing | None:
    """What keeps a stage from running, or from measuring coverage."""
    lack = choice.coverage if isinstance(choice, Step) else choice
    return lack if isinstance(lack, Missing) else None


def _with_note(placed: Placed, note: str) -> Placed:
    """Only a missing tool gets the note: no container would supply, say, a project's own dependencies."""
    lack = _lack(placed.step)
    if not isinstance(lack, MissingTool):
        return placed
    noted = replace(lack, fix=f"{lack.fix} ({note})")
    return placed._replace(step=replace(placed.step, coverage=noted) if isinstance(placed.step, Step) else noted)
