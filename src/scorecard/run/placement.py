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
    here = choose_step(planner(host), host)
    lack = _lack(here)
    if standby is None or lack is None or (isinstance(here, Step) and not may_move()):
        return Placed(here, host)
    container = standby.get()
    if isinstance(container, str):
        return Placed(_with_note(here, lack, f"The tools container cannot stand in: {container}"), host)
    there = choose_step(planner(container), container)
    if isinstance(there, Step) and (isinstance(here, Missing) or _lack(there) is None):
        return Placed(there, container)
    obstacle = _lack(there)
    return Placed(_with_note(here, lack, f"In the tools container, {obstacle.reason}.") if obstacle else here, host)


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


def _with_note(choice: Step | Missing | Nothing, lack: Missing, note: str) -> Step | Missing | Nothing:
    """Only a missing tool gets the note: no container would supply, say, a project's own dependencies."""
    if not isinstance(lack, MissingTool):
        return choice
    noted = replace(lack, fix=f"{lack.fix} ({note})")
    return replace(choice, coverage=noted) if isinstance(choice, Step) else noted
